//! Holds a launch against a module: which kernel it means, and whether the two fit.

use crate::{
    Argument, Backend, Launch, LaunchError, Shape,
    names::{choose, short_name},
    properties::{Demands, Properties, annotation},
    slot::Slot,
};
use llvm_ir_parser::{
    Layout, Type,
    tree::{Function, Metadata, Module, Parameter},
};
use ptx_explorer_ptx::Sm;

const DEFAULT_BLOCK: Shape = Shape([32, 1, 1]);
pub(super) const FIRST_SM_WITH_CLUSTERS: u16 = 90;

/// How a kernel is laid out on the card, by its launch and its own attributes.
#[derive(Debug, Clone, Copy)]
pub struct Geometry {
    /// In blocks, also where the launch's counts clusters.
    pub grid: Shape,
    /// The launch's, or else the size that the kernel requires, or else one warp.
    pub block: Shape,
    /// The launch's, or else the kernel's own.
    pub cluster: Option<Shape>,
    /// Its `maxnreg`.
    pub most_registers: Option<u32>,
    /// The threads of a block and the blocks on an SM for which ptxas leaves room.
    pub occupancy: Option<(u64, u32)>,
}

/// A kernel that a launch fits.
#[derive(Debug, Clone)]
pub struct Kernel<'m, 'a> {
    pub function: &'m Function<'a>,
    pub geometry: Geometry,
    /// The launch's, with each struct padded to the size of its parameter.
    pub args: Vec<Argument>,
    /// For each parameter: whether it is a grid constant.
    pub grid_constants: Vec<bool>,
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

pub(super) fn slot(layout: &Layout<'_, '_>, parameter: &Parameter<'_>) -> Slot {
    let passed = by_value(parameter).unwrap_or_else(|| parameter.ty.ty.clone());
    // On a pointer, `align` speaks of what it points to.
    let stated = parameter.attributes.iter().find(|word| word.name == "align");
    let stated =
        by_value(parameter).and(stated).and_then(|word| word.argument?.trim().parse().ok());
    let natural = layout.size_and_alignment(&passed).map_or(1, |(_, alignment)| alignment);
    Slot {
        text: parameter.text.into(),
        bytes: layout.size(&passed),
        alignment: natural.max(stated.unwrap_or(1)),
        is_float: match passed {
            Type::Int(16) => None,
            Type::Int(_) | Type::Ptr(_) => Some(false),
            _ => passed.is_float().then_some(true),
        },
    }
}

pub(super) fn check_cluster_rank(
    name: &str,
    blocks: u64,
    most: Option<u32>,
) -> Result<(), LaunchError> {
    match most.filter(|&most| blocks > most.into()) {
        Some(most) => {
            Err(LaunchError(format!("`cluster` has {blocks} blocks; `{name}` allows {most}")))
        }
        None => Ok(()),
    }
}

pub(super) fn no_clusters(sm: Sm, blocks: u64) -> LaunchError {
    LaunchError(format!("`cluster` has {blocks} blocks, and {sm} has no clusters"))
}

impl Launch {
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
        let kernels: Vec<_> = kernels.map(|f| (f.name.key().into(), f)).collect();
        if kernels.is_empty() {
            let message = "the module has no kernel: write `define ptx_kernel void @…`";
            return Err(LaunchError(message.into()));
        }
        let function = choose(self.kernel.as_deref(), kernels)?;
        let name = &short_name(&function.name.key());
        let layout = backend.map_or_else(|| Layout::of(module), |it| it.layout(module));
        let slots: Vec<_> = function.parameters.iter().map(|one| slot(&layout, one)).collect();
        let args = self.arguments_for(name, &slots)?;
        let properties = Properties::new(module, function, backend);
        let own = properties.demands();
        let bound = own.block.or(own.largest_block).map(Shape::count);
        let mut grid = self.grid;
        if let Some(cluster) = own.cluster.filter(|_| properties.grid_counts_clusters()) {
            grid = grid.times(cluster);
        }
        let (block, cluster) = self.shapes(name, grid, own)?;
        let blocks = cluster.map_or(1, Shape::count);
        check_cluster_rank(name, blocks, properties.number("maxclusterrank"))?;
        if let Some(sm) = backend.map(|it| it.target.sm)
            && sm.number < FIRST_SM_WITH_CLUSTERS
            && blocks > 1
            && properties.refused.get().is_none()
        {
            return Err(no_clusters(sm, blocks));
        }
        Ok(Kernel {
            function,
            args,
            grid_constants: properties.grid_constants(),
            geometry: Geometry {
                grid,
                block,
                cluster,
                most_registers: properties.number("maxnreg"),
                occupancy: bound.zip(properties.number("minctasm")),
            },
            refused: properties.refused.get(),
        })
    }
}
