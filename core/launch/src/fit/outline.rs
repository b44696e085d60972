//! The kernels of a module, as far as IR and PTX are alike.

use super::{
    flow::Flow,
    signature::{self, Declared},
};
use crate::{
    Element, Shape, by_value,
    kernel::{is_kernel, slot},
    properties::{Demands, Properties},
    slot::Slot,
};
use llvm_ir_parser::{Layout, Type, tree};
use ptx_explorer_ptx::{self as ptx, TypeKind};

pub enum Parsed<'a> {
    Ir(tree::Module<'a>),
    Ptx(ptx::Module<'a>),
}

pub struct Outline {
    pub symbol: String,
    pub parameters: Vec<Parameter>,
    pub demands: Demands,
    /// Among the module's functions.
    number: usize,
}

pub struct Parameter {
    pub slot: Slot,
    pub declared: Declared,
    /// It is a struct, an array or a vector.
    pub is_aggregate: bool,
}

fn of_ir<'a>(module: &tree::Module<'a>, number: usize) -> Outline {
    let (layout, kernel) = (Layout::of(module), &module.functions[number]);
    let parameter = |(parameter, declared): (&tree::Parameter<'_>, Declared)| {
        let ty = by_value(parameter).unwrap_or_else(|| parameter.ty.ty.clone());
        let element = match ty {
            Type::Half => Some(Element::F16),
            Type::BFloat => Some(Element::Bf16),
            Type::Float => Some(Element::F32),
            Type::Double => Some(Element::F64),
            _ => None,
        };
        let is_pointer = matches!(ty, Type::Ptr(_));
        Parameter {
            slot: slot(&layout, parameter),
            declared: Declared { element, is_pointer, ..declared },
            is_aggregate: !is_pointer && element.is_none() && !matches!(ty, Type::Int(..=64)),
        }
    };
    let parameters = kernel.parameters.iter().zip(signature::of_ir(module, kernel));
    Outline {
        symbol: kernel.name.key().into(),
        parameters: parameters.map(parameter).collect(),
        demands: Properties::new(module, kernel, None).demands(),
        number,
    }
}

fn of_ptx(kernel: &ptx::Function<'_>, number: usize) -> Outline {
    let parameter = |(at, parameter): (usize, &ptx::Declaration<'_>)| {
        // Compilers name a parameter after its kernel, and number it.
        let name = parameter.variables.first().map(|variable| variable.name);
        let name = name.filter(|name| !name.ends_with(&format!("_param_{at}"))).map(Into::into);
        let float = parameter.ty.filter(|ty| ty.kind() == TypeKind::Float && ty.lanes == 1);
        let element = float.and_then(|ty| Element::named(&ty.to_string()));
        Parameter {
            slot: Slot::of_ptx(parameter),
            declared: Declared { name, element, is_pointer: parameter.is_pointer },
            is_aggregate: parameter.length().is_some() || parameter.bytes() > Some(8),
        }
    };
    let [block, largest_block, cluster] = [".reqntid", ".maxntid", ".reqnctapercluster"]
        .map(|name| Shape::padded(&kernel.dimensions(name)).filter(|shape| shape.count() > 0));
    Outline {
        symbol: kernel.name.into(),
        parameters: kernel.parameters.iter().enumerate().map(parameter).collect(),
        demands: Demands { block, largest_block, cluster },
        number,
    }
}

impl<'a> Parsed<'a> {
    pub fn new(text: &'a str) -> Self {
        match ptx::is_ptx(text) {
            true => Self::Ptx(ptx::Module::parse(text)),
            false => Self::Ir(llvm_ir_parser::parse(text).0),
        }
    }

    /// The symbol of each kernel, with its number among the functions.
    pub fn kernels(&self) -> Vec<(String, usize)> {
        match self {
            Self::Ir(module) => {
                let all = module.functions.iter().zip(0..).filter(|(it, _)| is_kernel(module, it));
                all.map(|(kernel, number)| (kernel.name.key().into(), number)).collect()
            }
            Self::Ptx(module) => {
                let all = module.functions.iter().zip(0..).filter(|(it, _)| it.is_kernel);
                all.map(|(kernel, number)| (kernel.name.into(), number)).collect()
            }
        }
    }

    pub fn outline(&self, number: usize) -> Outline {
        match self {
            Self::Ir(module) => of_ir(module, number),
            Self::Ptx(module) => of_ptx(&module.functions[number], number),
        }
    }

    pub fn flow(&self, kernel: &Outline) -> Flow {
        let pointers = kernel.parameters.iter().enumerate();
        let pointers = pointers.filter(|(_, it)| it.declared.is_pointer).map(|(at, _)| at);
        let (pointers, at) = (&pointers.collect::<Vec<_>>(), kernel.number);
        match self {
            Self::Ir(module) => Flow::of_ir(module, &module.functions[at], pointers),
            Self::Ptx(module) => Flow::of_ptx(module, &module.functions[at], pointers),
        }
    }
}
