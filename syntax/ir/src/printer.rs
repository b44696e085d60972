//! Prints what the builder built.

use crate::{
    Declaration, Function, Module, Variable,
    spelling::{Name, Quoted, Separated, spaced},
};
use std::fmt::{self, Display, Formatter};

impl Display for Module {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let triple = |triple: &String| format!("target triple = {}\n", Quoted(triple.as_bytes()));
        let mut paragraphs: Vec<String> = self.triple.iter().map(triple).collect();
        paragraphs.push(self.globals.iter().map(|global| format!("{global}\n")).collect());
        paragraphs.push(self.declarations.iter().map(|line| format!("{line}\n")).collect());
        paragraphs.extend(self.functions.iter().map(|function| format!("{function}\n")));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        f.write_str(&paragraphs.join("\n"))
    }
}

impl Display for Variable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "@{} =", Name(&self.name))?;
        if let Some(linkage) = self.linkage {
            write!(f, " {linkage}")?;
        }
        if self.space != 0 {
            write!(f, " addrspace({})", self.space)?;
        }
        write!(f, " {} {}", if self.is_constant { "constant" } else { "global" }, self.ty)?;
        if let Some(initializer) = &self.initializer {
            write!(f, " {initializer}")?;
        }
        self.alignment.map_or(Ok(()), |bytes| write!(f, ", align {bytes}"))
    }
}

impl Display for Declaration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let parameters = self.parameters.iter().map(|(ty, all)| format!("{ty}{}", spaced(all)));
        let (prefix, attributes) = (spaced(&self.result_attributes), spaced(&self.attributes));
        let (name, parameters) = (Name(&self.name), Separated(parameters));
        write!(f, "declare{prefix} {} @{name}({parameters}){attributes}", self.result)
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (prefix, attributes) = (spaced(&self.prefix), spaced(&self.attributes));
        let (name, parameters) = (Name(&self.name), Separated(self.parameters.iter()));
        writeln!(f, "define{prefix} {} @{name}({parameters}){attributes} {{", self.result)?;
        write!(f, "{}}}", self.body)
    }
}
