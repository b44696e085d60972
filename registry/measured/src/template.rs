//! The PTX that a call becomes, with its registers bound to the call's operands and results.

use ptx_explorer_ptx::{InstructionName, OwnedStatement, TokenKind};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Template(pub Vec<OwnedStatement>);

/// What a register of a template stands for. A `part` counts the registers of a vector, a struct
/// or a wide integer, from its lowest bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    /// `%op3`, `%op3_1`
    Operand { position: usize, part: Option<usize> },
    /// `%imm3`: a numeric immediate, printed in place.
    Hole { position: usize },
    /// `%res`, `%res_1`
    Result { part: Option<usize> },
    /// `%tmp0`
    Temporary(usize),
}

impl Slot {
    /// `None` for a special register, or one that LLVM declares inside a `{ }` block.
    pub fn parse(register: &str) -> Option<Self> {
        let (head, part) = match register.split_once('_') {
            Some((head, part)) => (head, Some(part.parse().ok()?)),
            None => (register, None),
        };
        let numbered = |prefix| head.strip_prefix(prefix)?.parse().ok();
        if head == "%res" {
            Some(Self::Result { part })
        } else if let Some(position) = numbered("%op") {
            Some(Self::Operand { position, part })
        } else if let Some(position) = numbered("%imm") {
            Some(Self::Hole { position })
        } else {
            numbered("%tmp").map(Self::Temporary)
        }
    }

    /// As users are shown it, with the names of the operands. `None` for a temporary.
    pub fn named<'a>(self, name: impl Fn(usize) -> Option<&'a str>) -> Option<String> {
        let (name, part) = match self {
            Self::Operand { position, part } => (name(position)?, part),
            Self::Hole { position } => (name(position)?, None),
            Self::Result { part } => ("result", part),
            Self::Temporary(_) => return None,
        };
        Some(part.map_or(format!("%{name}"), |part| format!("%{name}_{part}")))
    }

    /// The position of the operand that this stands for.
    pub fn position(self) -> Option<usize> {
        match self {
            Self::Operand { position, .. } | Self::Hole { position } => Some(position),
            Self::Result { .. } | Self::Temporary(_) => None,
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Operand { position, part: None } => write!(f, "%op{position}"),
            Self::Operand { position, part: Some(part) } => write!(f, "%op{position}_{part}"),
            Self::Hole { position } => write!(f, "%imm{position}"),
            Self::Result { part: None } => f.write_str("%res"),
            Self::Result { part: Some(part) } => write!(f, "%res_{part}"),
            Self::Temporary(number) => write!(f, "%tmp{number}"),
        }
    }
}

impl Template {
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        let tokens = self.0.iter().flat_map(OwnedStatement::tokens);
        tokens.filter(|t| t.kind == TokenKind::Register).filter_map(|t| Slot::parse(t.text))
    }

    pub fn instruction_names(&self) -> impl Iterator<Item = InstructionName<'_>> {
        self.0.iter().filter_map(OwnedStatement::instruction_name)
    }

    /// The same as text: each instruction's opcode with its modifiers.
    pub fn opcodes(&self) -> impl Iterator<Item = &str> {
        self.instruction_names().map(|name| name.text)
    }

    /// The same template with each slot for which `fill` has an answer replaced.
    pub fn filled(&self, mut fill: impl FnMut(Slot) -> Option<String>) -> Self {
        let mut rename = |register: &str| fill(Slot::parse(register)?);
        Self(self.0.iter().map(|line| line.with_registers(&mut rename)).collect())
    }
}

impl From<Vec<String>> for Template {
    fn from(lines: Vec<String>) -> Self {
        Self(lines.into_iter().map(OwnedStatement::from).collect())
    }
}

impl From<Template> for Vec<String> {
    fn from(template: Template) -> Self {
        template.0.iter().map(ToString::to_string).collect()
    }
}
