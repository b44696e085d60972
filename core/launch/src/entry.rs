//! Holds a launch against PTX, which is what a GPU is given.

use crate::{
    Launch, LaunchError, Shape,
    names::{choose, short_name},
    properties::Demands,
    slot::Slot,
};
use ptx_explorer_ptx::Module;

impl Launch {
    /// As [`Self::bind`]. Gives the launch with its kernel's symbol, its block and its cluster filled
    /// in, and each struct padded to the size of its parameter.
    pub fn bind_ptx(&self, module: &Module<'_>) -> Result<Self, LaunchError> {
        self.check()?;
        let entries = module.functions.iter().filter(|function| function.is_kernel);
        let entries: Vec<_> = entries.map(|entry| (entry.name.to_owned(), entry)).collect();
        if entries.is_empty() {
            return Err(LaunchError("the module has no kernel: it defines no `.entry`".into()));
        }
        let entry = choose(self.kernel.as_deref(), entries)?;
        let name = &short_name(entry.name);
        let slots: Vec<_> = entry.parameters.iter().map(Slot::of_ptx).collect();
        let args = self.arguments_for(name, &slots)?;
        let [block, largest_block, cluster] = [".reqntid", ".maxntid", ".reqnctapercluster"]
            .map(|name| Shape::padded(&entry.dimensions(name)));
        let (block, cluster) =
            self.shapes(name, self.grid, Demands { block, largest_block, cluster })?;
        Ok(Self {
            kernel: Some(entry.name.into()),
            block: Some(block),
            cluster,
            args,
            ..self.clone()
        })
    }
}
