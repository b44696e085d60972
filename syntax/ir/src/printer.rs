//! Prints what the builder built.

use crate::{
    Declaration, Function, Module, Type, Value,
    builder::{Global, Instruction},
    name::{Name, Quoted},
};
use std::fmt::{self, Display, Formatter};

/// Items with commas between them.
pub struct Separated<I>(pub I);

impl<I: Iterator<Item: Display> + Clone> Display for Separated<I> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, item) in self.0.clone().enumerate() {
            write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

/// A value after its type.
pub struct Typed<'a>(pub &'a Type, pub &'a Value);

impl Display for Typed<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}

fn typed_list(items: &[(Type, Value)]) -> impl Display {
    Separated(items.iter().map(|(ty, value)| Typed(ty, value)))
}

/// Each attribute after a space.
fn spaced(attributes: &[String]) -> String {
    attributes.iter().flat_map(|attribute| [" ", attribute]).collect()
}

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

impl Display for Global {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (linkage, kind) = if self.constant { ("private ", "constant") } else { ("", "global") };
        write!(f, "@{} = {linkage}", Name(&self.name))?;
        if self.space != 0 {
            write!(f, "addrspace({}) ", self.space)?;
        }
        write!(f, "{kind} {}", Typed(&self.ty, &self.initializer))
    }
}

impl Display for Declaration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let parameters = self.parameters.iter().map(|(ty, all)| format!("{ty}{}", spaced(all)));
        write!(
            f,
            "declare{} {} @{}({}){}",
            spaced(&self.result_attributes),
            self.result,
            Name(&self.name),
            Separated(parameters),
            spaced(&self.attributes)
        )
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (name, parameters) = (Name(&self.name), typed_list(&self.parameters));
        writeln!(f, "define {} @{name}({parameters}) {{", self.result)?;
        for instruction in &self.instructions {
            f.write_str("  ")?;
            match instruction {
                Instruction::Call { result, ty, callee, arguments, attributes } => {
                    if let Some(result) = result {
                        write!(f, "{result} = ")?;
                    }
                    let (callee, arguments) = (Name(callee), typed_list(arguments));
                    writeln!(f, "call {ty} @{callee}({arguments}){}", spaced(attributes))?;
                }
                Instruction::Return(Some(value)) => {
                    writeln!(f, "ret {}", Typed(&self.result, value))?;
                }
                Instruction::Return(None) => writeln!(f, "ret void")?,
            }
        }
        f.write_str("}")
    }
}
