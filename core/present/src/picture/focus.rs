//! What is pointed at or pinned in a picture, and what that lights.

use std::fmt;

/// An operand goes by its letter. A row counts through all the matrices that are stacked in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    /// Of the warp, or of the warpgroup.
    Thread(usize),
    Cell {
        operand: char,
        row: usize,
        column: usize,
    },
    Register {
        operand: char,
        register: usize,
    },
    Operand(char),
    /// The address of one row, in `ldmatrix` and `stmatrix`.
    Address(usize),
    Addresses,
}

impl Focus {
    /// Reads what `Display` writes, which is the value of `pic.pin` in a link.
    pub fn parse(text: &str) -> Option<Self> {
        let number = |text: &str| text.parse::<u16>().ok().map(usize::from);
        Some(match text.split('.').collect::<Vec<_>>()[..] {
            ["lane", thread] => Self::Thread(number(thread)?),
            ["cell", operand, row, column] => Self::Cell {
                operand: operand.parse().ok()?,
                row: number(row)?,
                column: number(column)?,
            },
            ["register", operand, register] => {
                Self::Register { operand: operand.parse().ok()?, register: number(register)? }
            }
            ["operand", operand] => Self::Operand(operand.parse().ok()?),
            ["address", row] => Self::Address(number(row)?),
            ["addresses"] => Self::Addresses,
            _ => return None,
        })
    }
}

impl fmt::Display for Focus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Thread(thread) => write!(f, "lane.{thread}"),
            Self::Cell { operand, row, column } => write!(f, "cell.{operand}.{row}.{column}"),
            Self::Register { operand, register } => write!(f, "register.{operand}.{register}"),
            Self::Operand(operand) => write!(f, "operand.{operand}"),
            Self::Address(row) => write!(f, "address.{row}"),
            Self::Addresses => f.write_str("addresses"),
        }
    }
}

/// The part of another operand that goes with a cell: a row, a column, or with both one element.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Band {
    pub operand: char,
    /// Among those that are stacked.
    pub matrix: usize,
    /// Within that matrix.
    pub row: Option<usize>,
    pub column: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lit {
    pub focus: Focus,
    /// Sentences, in which backticks mark code.
    pub words: String,
    /// What it is a part of, each with a name for a button.
    pub wholes: Vec<(String, Focus)>,
    /// As the PTX names them.
    pub(super) registers: Vec<String>,
    /// None, if it is about them all.
    pub(super) threads: Vec<usize>,
    pub(super) bands: Vec<Band>,
}

/// Whether `register` is `name`, or one of the registers of the vector `name`.
pub(super) fn is_part(register: &str, name: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    register
        .strip_prefix(name)
        .is_some_and(|rest| rest.is_empty() || rest.strip_prefix('_').is_some_and(is_number))
}

impl Lit {
    pub(super) fn new(focus: Focus, words: String, registers: Vec<String>) -> Self {
        Self { focus, words, wholes: Vec::new(), registers, threads: Vec::new(), bands: Vec::new() }
    }

    /// Whether it lights the register or the vector with this name, such as `%a1`.
    pub fn has(&self, name: &str) -> bool {
        self.registers.iter().any(|register| is_part(register, name))
    }
}
