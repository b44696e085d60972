//! Writes the operands of a form, with the plainest thing that each may be.

use ptx_explorer_measured::grammar::{Form, Kind, Kinds, OperandRule};

/// One register or name of an example.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placed {
    /// The operand that it is, or is in.
    pub operand: usize,
    pub kind: Kind,
    pub is_address: bool,
}

/// Operands whose registers and names are still to be chosen.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Example {
    pub placed: Vec<Placed>,
    /// The text before each of those, and then that after the last.
    between: Vec<String>,
}

pub fn example(form: &Form<'_>) -> Example {
    let mut example = Example { placed: Vec::new(), between: vec![String::new()] };
    for (at, rule) in form.operands.iter().enumerate() {
        example.push(if at == 0 { "" } else { ", " });
        example.write(rule, at);
    }
    example
}

/// An untyped register, which is 8 bits wide only if it must be, or else a name.
fn plainest(takes: Kinds) -> Option<Kind> {
    let is_name = |kind: &Kind| (Kind::Global..=Kind::Targets).contains(kind);
    let registers = || takes.registers();
    let register = registers().find(|&kind| kind != Kind::B8).filter(|kind| kind.bits() != Some(8));
    register.or(registers().next()).or(takes.iter().find(is_name))
}

impl Example {
    /// The operands, with what `name` gives for the number of each of [`Self::placed`].
    pub fn spell(&self, mut name: impl FnMut(usize, Placed) -> String) -> String {
        let mut text = self.between[0].clone();
        for (at, (&placed, after)) in self.placed.iter().zip(&self.between[1..]).enumerate() {
            text += &name(at, placed);
            text += after;
        }
        text
    }

    fn push(&mut self, text: &str) {
        self.between.last_mut().into_iter().for_each(|last| last.push_str(text));
    }

    fn place(&mut self, operand: usize, kind: Kind, is_address: bool) {
        self.placed.push(Placed { operand, kind, is_address });
        self.between.push(String::new());
    }

    fn write(&mut self, rule: &OperandRule, operand: usize) {
        match rule {
            OperandRule::Scalar { takes, values } => match plainest(*takes) {
                Some(kind) => self.place(operand, kind, false),
                None if takes.has(Kind::Selected) => {
                    self.place(operand, Kind::B32, false);
                    self.push(".b0");
                }
                None if takes.has(Kind::Integer) => {
                    let first =
                        values.iter().flat_map(|values| values.iter()).find(|&value| value >= 0);
                    self.push(&first.unwrap_or(1).to_string());
                }
                None => self.push(if takes.has(Kind::Sink) { "_" } else { "1.0" }),
            },
            OperandRule::Vector { length, takes, .. } => {
                for element in 0..*length {
                    self.push(if element == 0 { "{" } else { ", " });
                    match plainest(*takes) {
                        Some(kind) => self.place(operand, kind, false),
                        None => self.push("0"),
                    }
                }
                self.push("}");
            }
            OperandRule::Address { takes, rest } => {
                // ptxas warns of a 32-bit register wherever an address has 64 bits, but for a handle.
                let is_short = takes.has(Kind::B32) && !takes.has(Kind::Narrow) && rest.is_empty();
                let register = if is_short { Kind::B32 } else { Kind::B64 };
                self.push("[");
                self.place(
                    operand,
                    Some(register)
                        .filter(|&kind| takes.has(kind))
                        .or(plainest(*takes))
                        .unwrap_or(register),
                    true,
                );
                for rule in rest {
                    self.push(", ");
                    self.write(rule, operand);
                }
                self.push("]");
            }
            OperandRule::Pair(halves) => {
                self.write(&halves[0], operand);
                self.push("|");
                self.write(&halves[1], operand);
            }
        }
    }
}
