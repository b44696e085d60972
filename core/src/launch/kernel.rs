//! Holds a launch against a module: which kernel it means, and whether the two fit.

use super::{Argument, Launch, LaunchError, Layout, Shape};
use llvm_ir_parser::{
    Type,
    tree::{Function, Metadata, Module, Parameter, Term},
};

const DEFAULT_BLOCK: Shape = Shape([32, 1, 1]);

/// A kernel that a launch fits.
#[derive(Debug, Clone)]
pub struct Kernel<'m, 'a> {
    pub function: &'m Function<'a>,
    /// The launch's, or else the size that the kernel requires, or else one warp.
    pub block: Shape,
    /// The launch's, or else the kernel's own.
    pub cluster: Option<Shape>,
    /// For each parameter: whether it is a grid constant.
    pub grid_constants: Vec<bool>,
}

/// What `!nvvm.annotations` says of a function under a key.
fn annotation<'m, 'a>(
    module: &'m Module<'a>,
    function: &Function<'a>,
    key: &str,
) -> Option<&'m Metadata<'a>> {
    let nodes = &module.node("nvvm.annotations")?.fields;
    nodes.iter().filter_map(|field| module.follow(&field.value)).find_map(|node| {
        let (subject, pairs) = node.fields.split_first()?;
        let mut is_about = false;
        subject.value.walk(&mut |operand| {
            is_about |= matches!(operand.value, Term::Global(n) if n.key() == function.name.key());
        });
        let mut pairs = pairs.chunks_exact(2).filter(|_| is_about);
        Some(&pairs.find(|pair| pair[0].value.string().as_deref() == Some(key))?[1].value)
    })
}

pub(super) fn is_kernel(module: &Module<'_>, function: &Function<'_>) -> bool {
    !function.blocks.is_empty()
        && (function.prefix.iter().any(|word| word.name == "ptx_kernel")
            || annotation(module, function, "kernel").and_then(Metadata::integer) == Some(1))
}

/// A property such as `reqntid`, as an attribute or as one annotation for each axis.
fn shape(module: &Module<'_>, function: &Function<'_>, name: &str, stem: &str) -> Option<Shape> {
    let name = format!("\"nvvm.{name}\"");
    if let Some(word) = module.expand(&function.attributes).find(|word| word.name == name) {
        let sides = word.argument?.split(',').map(|side| side.trim().parse().ok());
        return Shape::padded(&sides.collect::<Option<Vec<_>>>()?).filter(|s| s.count() > 0);
    }
    let sides = ["x", "y", "z"].map(|axis| {
        u32::try_from(annotation(module, function, &format!("{stem}{axis}"))?.integer()?).ok()
    });
    let shape = Shape(sides.map(|side| side.unwrap_or(1)));
    (sides.iter().any(Option::is_some) && shape.count() > 0).then_some(shape)
}

/// The type that a `byval` parameter points to.
pub fn by_value(parameter: &Parameter<'_>) -> Option<Type> {
    parameter.attributes.iter().find(|word| word.name == "byval")?.argument?.parse().ok()
}

pub(super) fn fits(
    layout: &Layout<'_, '_>,
    parameter: &Parameter<'_>,
    argument: &Argument,
) -> bool {
    let passed = by_value(parameter).unwrap_or_else(|| parameter.ty.ty.clone());
    let same_kind = match (argument, &passed) {
        (Argument::Scalar(element, _), Type::Int(bits)) => !element.is_float() || *bits == 16,
        (Argument::Scalar(element, _), Type::Ptr(_)) => !element.is_float(),
        (Argument::Scalar(element, _), ty) if ty.is_float() => element.is_float(),
        (Argument::Buffer { .. }, ty) => !ty.is_float(),
        _ => true,
    };
    same_kind && layout.size(&passed) == Some(argument.size() as u64)
}

/// The shapes that a kernel insists on.
pub(super) struct Demands {
    pub block: Option<Shape>,
    pub largest_block: Option<Shape>,
    pub cluster: Option<Shape>,
}

pub(super) fn demands(module: &Module<'_>, function: &Function<'_>) -> Demands {
    Demands {
        block: shape(module, function, "reqntid", "reqntid"),
        largest_block: shape(module, function, "maxntid", "maxntid"),
        cluster: shape(module, function, "cluster_dim", "cluster_dim_"),
    }
}

/// Of a module's kernels, each with its name.
pub(super) fn choose<K>(launch: &Launch, kernels: Vec<(String, K)>) -> Result<K, LaunchError> {
    let names: Vec<_> = kernels.iter().take(12).map(|(name, _)| name.as_str()).collect();
    let names = names.join(", ") + if kernels.len() > 12 { ", …" } else { "" };
    let refusal = match (&launch.kernel, kernels.len()) {
        (_, 0) => "the module has no kernel: write `define ptx_kernel void @…`".into(),
        (None, _) => format!("`kernel` must name one of the module's kernels: {names}"),
        (Some(name), _) => format!("the module has no kernel `{name}`; it has {names}"),
    };
    let is_alone = kernels.len() == 1;
    let is_meant = |name: &String| launch.kernel.as_ref().map_or(is_alone, |meant| meant == name);
    let found = kernels.into_iter().find(|(name, _)| is_meant(name));
    found.map(|(_, kernel)| kernel).ok_or(LaunchError(refusal))
}

impl Launch {
    /// `misfit` gives the text of a parameter that cannot take the argument.
    pub(super) fn check_arguments<P>(
        &self,
        name: &str,
        parameters: &[P],
        misfit: impl Fn(&P, &Argument) -> Option<String>,
    ) -> Result<(), LaunchError> {
        let refuse = |message| Err(LaunchError(message));
        if parameters.len() != self.args.len() {
            let (wanted, given) = (parameters.len(), self.args.len());
            return refuse(format!("`{name}` has {wanted} parameters, and `args` has {given}"));
        }
        for (at, (parameter, argument)) in parameters.iter().zip(&self.args).enumerate() {
            if let Some(text) = misfit(parameter, argument) {
                let kind = argument.kind();
                return refuse(format!(
                    "`args[{at}]` is {kind}, and `{name}` takes `{text}` there"
                ));
            }
            if let Argument::TensorMap(map) = argument
                && let Some(problem) = map.problems().first()
            {
                let (field, message) = (problem.field, &problem.message);
                return refuse(format!("`args[{at}]`: the driver refuses `{field}`: {message}"));
            }
        }
        Ok(())
    }

    /// The block and the cluster.
    pub(super) fn shapes(
        &self,
        name: &str,
        own: Demands,
    ) -> Result<(Shape, Option<Shape>), LaunchError> {
        let refuse = |message| Err(LaunchError(message));
        let block = self.block.or(own.block).unwrap_or(DEFAULT_BLOCK);
        let cluster = self.cluster.or(own.cluster);
        for (field, given, own) in
            [("block", Some(block), own.block), ("cluster", cluster, own.cluster)]
        {
            if let Some((given, own)) = given.zip(own).filter(|(given, own)| given != own) {
                return refuse(format!(
                    "`{field}` is {:?}; `{name}` requires {:?}",
                    given.0, own.0
                ));
            }
        }
        if let Some(most) = own.largest_block.map(Shape::count)
            && block.count() > most
        {
            return refuse(format!(
                "`block` has {} threads; `{name}` allows {most}",
                block.count()
            ));
        }
        self.check_shapes(block, cluster).map(|()| (block, cluster))
    }

    /// Finds the kernel, and checks the launch, its arguments and its tensor maps against it.
    pub fn bind<'m, 'a>(&self, module: &'m Module<'a>) -> Result<Kernel<'m, 'a>, LaunchError> {
        self.check()?;
        let kernels = module.functions.iter().filter(|f| is_kernel(module, f));
        let function = choose(self, kernels.map(|f| (f.name.key().into(), f)).collect())?;
        let (name, parameters, layout) =
            (function.name.0, &function.parameters, Layout::of(module));
        self.check_arguments(name, parameters, |parameter, argument| {
            (!fits(&layout, parameter, argument)).then(|| parameter.text.into())
        })?;
        let (block, cluster) = self.shapes(name, demands(module, function))?;
        let listed = annotation(module, function, "grid_constant").and_then(|m| module.follow(m));
        let is_constant = |(parameter, number): (&Parameter<'_>, i128)| {
            parameter.attributes.iter().any(|word| word.name == "\"nvvm.grid_constant\"")
                || listed
                    .is_some_and(|l| l.fields.iter().any(|f| f.value.integer() == Some(number)))
        };
        let grid_constants = parameters.iter().zip(1..).map(is_constant).collect();
        Ok(Kernel { function, block, cluster, grid_constants })
    }
}
