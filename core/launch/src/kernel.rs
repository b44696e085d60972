//! Holds a launch against a module: which kernel it means, and whether the two fit.

use crate::{
    Argument, Backend, Launch, LaunchError, Shape,
    properties::{Demands, Properties, annotation},
};
use llvm_ir_parser::{
    Layout, Type,
    tree::{Function, Metadata, Module, Parameter},
};

const DEFAULT_BLOCK: Shape = Shape([32, 1, 1]);
const FIRST_SM_WITH_CLUSTERS: u16 = 90;

/// A kernel that a launch fits.
#[derive(Debug, Clone)]
pub struct Kernel<'m, 'a> {
    pub function: &'m Function<'a>,
    /// In blocks, also where the launch's counts clusters.
    pub grid: Shape,
    /// The launch's, or else the size that the kernel requires, or else one warp.
    pub block: Shape,
    /// The launch's, or else the kernel's own.
    pub cluster: Option<Shape>,
    /// For each parameter: whether it is a grid constant.
    pub grid_constants: Vec<bool>,
    /// Its `maxnreg`.
    pub most_registers: Option<u32>,
    /// The threads of a block and the blocks on an SM for which ptxas leaves room.
    pub occupancy: Option<(u64, u32)>,
    /// A property of it for which the back end makes no PTX that ptxas takes.
    pub refused: Option<&'static str>,
}

pub(super) fn is_kernel(module: &Module<'_>, function: &Function<'_>) -> bool {
    !function.blocks.is_empty()
        && (function.prefix.iter().any(|word| word.name == "ptx_kernel")
            || annotation(module, function, "kernel").and_then(Metadata::integer) == Some(1))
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
        grid: Shape,
        own: Demands,
    ) -> Result<(Shape, Option<Shape>), LaunchError> {
        let refuse = |message| Err(LaunchError(message));
        let block = self.block.or(own.block).unwrap_or(DEFAULT_BLOCK);
        let cluster = self.cluster.or(own.cluster);
        for (field, given, own) in
            [("block", Some(block), own.block), ("cluster", cluster, own.cluster)]
        {
            if let Some((Shape(given), Shape(own))) = given.zip(own)
                && given != own
            {
                return refuse(format!("`{field}` is {given:?}; `{name}` requires {own:?}"));
            }
        }
        if let Some(most) = own.largest_block.map(Shape::count)
            && block.count() > most
        {
            let threads = block.count();
            return refuse(format!("`block` has {threads} threads; `{name}` allows {most}"));
        }
        Self::check_shapes(grid, block, cluster).map(|()| (block, cluster))
    }

    /// Finds the kernel, and checks the launch, its arguments and its tensor maps against it.
    /// Without a back end, every attribute is taken at its word.
    pub fn bind<'m, 'a>(
        &self,
        module: &'m Module<'a>,
        backend: Option<Backend<'_>>,
    ) -> Result<Kernel<'m, 'a>, LaunchError> {
        self.check()?;
        let kernels = module.functions.iter().filter(|f| is_kernel(module, f));
        let function = choose(self, kernels.map(|f| (f.name.key().into(), f)).collect())?;
        let name = function.name.0;
        let layout = backend.map_or_else(|| Layout::of(module), |it| it.layout(module));
        self.check_arguments(name, &function.parameters, |parameter, argument| {
            (!fits(&layout, parameter, argument)).then(|| parameter.text.into())
        })?;
        let properties = Properties::new(module, function, backend);
        let own = properties.demands();
        let bound = own.block.or(own.largest_block).map(Shape::count);
        let mut grid = self.grid;
        if let Some(cluster) = own.cluster.filter(|_| properties.grid_counts_clusters()) {
            grid = Shape(std::array::from_fn(|at| grid.0[at].saturating_mul(cluster.0[at])));
        }
        let (block, cluster) = self.shapes(name, grid, own)?;
        let blocks = cluster.map_or(1, Shape::count);
        if let Some(most) = properties.number("maxclusterrank").filter(|&it| blocks > it.into()) {
            return Err(LaunchError(format!(
                "`cluster` has {blocks} blocks; `{name}` allows {most}"
            )));
        }
        if let Some(sm) = backend.map(|it| it.target.sm)
            && sm.number < FIRST_SM_WITH_CLUSTERS
            && blocks > 1
            && properties.refused.get().is_none()
        {
            return Err(LaunchError(format!(
                "`cluster` has {blocks} blocks, and {sm} has no clusters"
            )));
        }
        Ok(Kernel {
            function,
            grid,
            block,
            cluster,
            grid_constants: properties.grid_constants(),
            most_registers: properties.number("maxnreg"),
            occupancy: bound.zip(properties.number("minctasm")),
            refused: properties.refused.get(),
        })
    }
}
