//! Holds a launch against PTX, which is what a GPU is given.

use crate::{Argument, Launch, LaunchError, Shape, kernel::choose, properties::Demands};
use ptx_explorer_ptx::{Declaration, Module, TypeKind};

fn fits(parameter: &Declaration<'_>, argument: &Argument) -> bool {
    let is_float = match argument {
        // Old releases declare a half as an integer.
        Argument::Scalar(element, _) if element.bytes() > 2 => Some(element.is_float()),
        Argument::Buffer { .. } => Some(false),
        _ => None,
    };
    // Newer LLVMs declare everything as plain bits.
    let kind = parameter.ty.map(|ty| ty.kind()).filter(|&kind| kind != TypeKind::Bits);
    parameter.bytes() == Some(argument.size() as u64)
        && is_float.zip(kind).is_none_or(|(given, kind)| given == (kind == TypeKind::Float))
}

impl Launch {
    /// As [`Self::bind`]. Gives the launch with its kernel, block and cluster filled in.
    pub fn bind_ptx(&self, module: &Module<'_>) -> Result<Self, LaunchError> {
        self.check()?;
        let entries = module.functions.iter().filter(|function| function.is_kernel);
        let entry = choose(self, entries.map(|entry| (entry.name.to_owned(), entry)).collect())?;
        self.check_arguments(entry.name, &entry.parameters, |parameter, argument| {
            let count = parameter.length().map(|count| format!("[{count}]")).unwrap_or_default();
            let ty = parameter.ty.map(|ty| format!(".{ty}")).unwrap_or_default();
            (!fits(parameter, argument)).then(|| format!(".param {ty}{count}"))
        })?;
        let [block, largest_block, cluster] = [".reqntid", ".maxntid", ".reqnctapercluster"]
            .map(|name| Shape::padded(&entry.dimensions(name)));
        let (block, cluster) =
            self.shapes(entry.name, self.grid, Demands { block, largest_block, cluster })?;
        Ok(Self { kernel: Some(entry.name.into()), block: Some(block), cluster, ..self.clone() })
    }
}
