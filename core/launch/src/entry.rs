//! Holds a launch against PTX, which is what a GPU is given.

use super::{
    Argument, Launch, LaunchError, Shape,
    kernel::{Demands, choose},
};
use ptx_explorer_ptx::{Module, Parameter};

fn fits(parameter: &Parameter<'_>, argument: &Argument) -> bool {
    let is_float = match argument {
        // Old releases declare a half as an integer.
        Argument::Scalar(element, _) if element.bytes() > 2 => Some(element.is_float()),
        Argument::Buffer { .. } => Some(false),
        _ => None,
    };
    parameter.bytes() == Some(argument.size() as u64)
        && is_float.zip(parameter.is_float()).is_none_or(|(given, wanted)| given == wanted)
}

impl Launch {
    /// As [`Self::bind`]. Gives the launch with its kernel, block and cluster filled in.
    pub fn bind_ptx(&self, module: &Module<'_>) -> Result<Self, LaunchError> {
        self.check()?;
        let entries = module.functions.iter().filter_map(|function| function.entry());
        let entry = choose(self, entries.map(|entry| (entry.name.to_owned(), entry)).collect())?;
        self.check_arguments(entry.name, &entry.parameters, |parameter, argument| {
            let count = parameter.count.map(|count| format!("[{count}]")).unwrap_or_default();
            (!fits(parameter, argument)).then(|| format!(".param {}{count}", parameter.ty))
        })?;
        let [block, largest_block, cluster] =
            [&entry.block, &entry.largest_block, &entry.cluster].map(|sides| Shape::padded(sides));
        let (block, cluster) =
            self.shapes(entry.name, self.grid, Demands { block, largest_block, cluster })?;
        Ok(Self { kernel: Some(entry.name.into()), block: Some(block), cluster, ..self.clone() })
    }
}
