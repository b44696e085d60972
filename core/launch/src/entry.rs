//! Holds a launch against a PTX module: which kernel it means, and whether the two fit.

use crate::{
    Argument, Launch, LaunchError, Shape,
    kernel::{FIRST_SM_WITH_CLUSTERS, Geometry, check_cluster_rank, no_clusters},
    names::{choose, short_name},
    properties::Demands,
    slot::Slot,
};
use ptx_explorer_ptx::{Function, Module, Sm};

/// An `.entry` that a launch fits. Its fields are those of a [`Kernel`](crate::Kernel).
#[derive(Debug, Clone)]
pub struct Entry<'m, 'a> {
    pub function: &'m Function<'a>,
    pub geometry: Geometry,
    pub args: Vec<Argument>,
}

impl Launch {
    /// As [`Self::bind`]. `sm` is what the kernel runs on, if that is known.
    pub fn entry<'m, 'a>(
        &self,
        module: &'m Module<'a>,
        sm: Option<Sm>,
    ) -> Result<Entry<'m, 'a>, LaunchError> {
        self.check()?;
        let entries = module.functions.iter().filter(|function| function.is_kernel);
        let entries: Vec<_> = entries.map(|entry| (entry.name.to_owned(), entry)).collect();
        if entries.is_empty() {
            return Err(LaunchError("the module has no kernel: it defines no `.entry`".into()));
        }
        let function = choose(self.kernel.as_deref(), entries)?;
        let name = &short_name(function.name);
        let slots: Vec<_> = function.parameters.iter().map(Slot::of_ptx).collect();
        let args = self.arguments_for(name, &slots)?;
        let has = |directive| function.directives.iter().any(|one| one.name == directive);
        let number = |directive| function.dimensions(directive).first().copied();
        let [block, largest_block, cluster] = [".reqntid", ".maxntid", ".reqnctapercluster"]
            .map(|directive| Shape::padded(&function.dimensions(directive)));
        let bound = block.or(largest_block).map(Shape::count);
        let grid = match cluster.filter(|_| has(".blocksareclusters")) {
            Some(cluster) => self.grid.times(cluster),
            None => self.grid,
        };
        let (block, cluster) =
            self.shapes(name, grid, Demands { block, largest_block, cluster })?;
        if cluster.is_none() && has(".explicitcluster") {
            let message =
                format!("`{name}` has `.explicitcluster`, and the launch has no `cluster`");
            return Err(LaunchError(message));
        }
        let blocks = cluster.map_or(1, Shape::count);
        check_cluster_rank(name, blocks, number(".maxclusterrank"))?;
        if let Some(sm) = sm.filter(|sm| sm.number < FIRST_SM_WITH_CLUSTERS && blocks > 1) {
            return Err(no_clusters(sm, blocks));
        }
        let (most_registers, occupancy) = (number(".maxnreg"), bound.zip(number(".minnctapersm")));
        let geometry = Geometry { grid, block, cluster, most_registers, occupancy };
        Ok(Entry { function, geometry, args })
    }

    /// For a GPU: the launch with its kernel's symbol, its block and its cluster filled in, and each
    /// struct padded to the size of its parameter.
    pub fn bind_ptx(&self, module: &Module<'_>) -> Result<Self, LaunchError> {
        let Entry { function, geometry: Geometry { block, cluster, .. }, args } =
            self.entry(module, None)?;
        Ok(Self {
            kernel: Some(function.name.into()),
            block: Some(block),
            cluster,
            args,
            ..self.clone()
        })
    }
}
