//! Makes a launch fit a kernel, as a start for someone who has only the module.

use crate::{
    Argument, Buffer, Bytes, Element, Fill, Launch, by_value,
    kernel::{is_kernel, slot},
    limits::PARAMETER_BYTES,
    properties::Properties,
    tensor_map::{ENCODED_BYTES, TensorMap},
};
use llvm_ir_parser::{
    Layout, Type,
    tree::{Function, Module, Parameter},
};
use serde::{Deserialize, Serialize};

/// The side of a new tensor, whose square is the count of every new buffer.
const SIDE: u64 = 32;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fitted {
    pub name: String,
    /// As the module has them.
    pub parameters: Vec<String>,
    pub launch: Launch,
}

impl Launch {
    /// For each kernel of a module: this launch, with whatever does not fit it replaced.
    pub fn fitted(&self, ir: &str) -> Vec<Fitted> {
        let (module, _) = llvm_ir_parser::parse(ir);
        let kernels = module.functions.iter().filter(|function| is_kernel(&module, function));
        kernels.map(|function| self.fitted_to(&module, function)).collect()
    }

    fn fitted_to(&self, module: &Module<'_>, function: &Function<'_>) -> Fitted {
        let (name, layout) = (String::from(function.name.key()), Layout::of(module));
        let own = Properties::new(module, function, None).demands();
        let is_allowed = |block: &_| {
            own.largest_block.is_none_or(|most| most.count() >= crate::Shape::count(*block))
        };
        let mut launch = Self {
            kernel: Some(name.clone()),
            block: own.block.or(self.block.filter(is_allowed)).or(own.largest_block),
            cluster: own.cluster.or(self.cluster),
            args: Vec::new(),
            ..self.clone()
        };
        for (blocks, side) in launch.grid.0.iter_mut().zip(own.cluster.map_or([1; 3], |it| it.0)) {
            *blocks = blocks.checked_next_multiple_of(side).unwrap_or(side);
        }
        for (at, parameter) in function.parameters.iter().enumerate() {
            let old = self.args.get(at).filter(|old| slot(&layout, parameter).takes(old)).cloned();
            let argument = old.unwrap_or_else(|| launch.new_argument(&layout, parameter, at));
            launch.args.push(argument);
        }
        let passed = launch.leaves().filter_map(|leaf| Some(leaf.argument.target()?.0.to_owned()));
        let passed: Vec<_> = passed.collect();
        launch.buffers.retain(|name, _| passed.contains(name));
        let parameters = function.parameters.iter().map(|one| one.text.into()).collect();
        Fitted { name, parameters, launch }
    }

    /// Adds the buffer that it needs, named after the parameter.
    fn new_argument(
        &mut self,
        layout: &Layout<'_, '_>,
        parameter: &Parameter<'_>,
        at: usize,
    ) -> Argument {
        let passed = by_value(parameter).unwrap_or_else(|| parameter.ty.ty.clone());
        let size = layout.size(&passed).unwrap_or(0).min(PARAMETER_BYTES) as usize;
        let named = parameter.text.rsplit_once(" %").map(|(_, name)| name.trim_matches('"'));
        let named = named.filter(|name| name.starts_with(|c: char| !c.is_ascii_digit()));
        let name = named.map_or(format!("arg{at}"), str::to_owned);
        let mut buffer = || {
            let fill = Fill::Ramp { start: 0.into(), step: 1.into() };
            let new = Buffer { element: Element::U32, count: Some(SIDE * SIDE), fill };
            self.buffers.entry(name.clone()).or_insert(new);
            name.clone()
        };
        let element = match (&passed, size) {
            (Type::Ptr(_), 8) => return Argument::Buffer { name: buffer(), offset: 0 },
            (_, ENCODED_BYTES) => {
                let (buffer, dims, box_dims) = (Some(buffer()), vec![SIDE; 2], vec![SIDE, 8]);
                let map = TensorMap { buffer, dims, box_dims, ..TensorMap::default() };
                return Argument::TensorMap(Box::new(map));
            }
            (Type::Half, _) => Element::F16,
            (Type::BFloat, _) => Element::Bf16,
            (Type::Float, _) => Element::F32,
            (Type::Double, _) => Element::F64,
            (Type::Int(_), 1) => Element::U8,
            (Type::Int(_), 2) => Element::I16,
            (Type::Int(_), 4) => Element::I32,
            (Type::Int(_), 8) => Element::I64,
            _ => return Argument::Bytes(Bytes(vec![0; size])),
        };
        Argument::Scalar(element, 1.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_fitted_launch_keeps_what_fits_and_binds() {
        let ir = r#"define ptx_kernel void @k(ptr %out, float %x, ptr byval([128 x i8]) %0, <3 x i8> %v)
            "nvvm.reqntid"="64" "nvvm.cluster_dim"="2" { ret void }"#;
        let old = json!({
            "buffers": {"mine": {"count": 4}, "idle": {"count": 4}},
            "args": [{"buffer": "mine"}, {"buffer": "idle"}],
        });
        let [Fitted { launch, .. }] = &Launch::parse(&old.to_string()).unwrap().fitted(ir)[..]
        else {
            panic!("there is one kernel")
        };
        assert_eq!(launch.buffers.keys().collect::<Vec<_>>(), ["mine", "arg2"]);
        assert_eq!(launch.bind(&llvm_ir_parser::parse(ir).0, None).unwrap().block.count(), 64);
    }
}
