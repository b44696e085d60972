//! The classes of LLVM's virtual registers, from declarations such as `.reg .b64 %rd<3>;`.

use ptx_explorer_ptx::{Statement, TypeKind};
use std::collections::HashMap;

/// The width of each, by the start of its registers' names.
#[derive(Default)]
pub struct Classes<'a>(HashMap<&'a str, String>);

impl<'a> Classes<'a> {
    /// `None` for a statement that declares no class.
    pub fn declare(&mut self, statement: &Statement<'a>) -> Option<()> {
        let declaration = statement.declaration().filter(|_| statement.declares_registers())?;
        let class = declaration.variables.first().filter(|variable| variable.count.is_some())?;
        let width = match declaration.ty? {
            ty if ty.kind() == TypeKind::Predicate => "pred".to_owned(),
            ty => format!("b{}", ty.bits()),
        };
        self.0.insert(class.name, width);
        Some(())
    }

    /// `pred`, `b32` or the like. `None` for a register that is of no class.
    pub fn width(&self, register: &str) -> Option<&str> {
        let prefix = register.trim_end_matches(|c: char| c.is_ascii_digit());
        self.0.get(prefix).map(String::as_str).filter(|_| prefix != register)
    }
}
