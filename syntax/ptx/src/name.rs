//! An instruction's opcode with its modifiers.

use crate::{Opcode, ScalarType, StateSpace, vector_length};
use std::fmt;

/// Such as `ld.global.v4.f32`. Any text is one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InstructionName<'a> {
    pub text: &'a str,
    pub opcode: Opcode,
}

impl<'a> InstructionName<'a> {
    pub fn new(text: &'a str) -> Self {
        let name = Self { text, opcode: Opcode::Unknown };
        Self { text, opcode: Opcode::parse(name.mnemonic()) }
    }

    /// The mnemonic and then each modifier, without dots.
    pub fn parts(self) -> impl Iterator<Item = &'a str> + Clone {
        self.text.split('.')
    }

    /// The text of its opcode, known or not.
    pub fn mnemonic(self) -> &'a str {
        self.parts().next().unwrap_or_default()
    }

    pub fn modifiers(self) -> impl Iterator<Item = &'a str> + Clone {
        self.parts().skip(1)
    }

    pub fn has(self, modifier: &str) -> bool {
        self.modifiers().any(|own| own == modifier)
    }

    /// Whether its first parts are those of `family`, such as `cp.async.bulk`.
    pub fn is_in(self, family: &str) -> bool {
        self.text.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    /// In the order of their modifiers, which has the destination's first.
    pub fn types(self) -> impl Iterator<Item = ScalarType> {
        self.modifiers().filter_map(ScalarType::parse)
    }

    /// In the order of their modifiers. A generic address has none.
    pub fn spaces(self) -> impl Iterator<Item = StateSpace> {
        self.modifiers().filter_map(StateSpace::parse)
    }

    pub fn vector_length(self) -> Option<usize> {
        self.modifiers().find_map(vector_length)
    }
}

impl fmt::Display for InstructionName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text)
    }
}
