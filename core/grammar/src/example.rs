//! Writes the operands of a form, with the plainest thing that each may be.

use ptx_explorer_measured::grammar::{Form, Kind, OperandRule, Usual};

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

    fn place(&mut self, operand: usize, usual: Usual, is_address: bool) {
        match usual {
            Usual::Integer(value) => self.push(&value.to_string()),
            Usual::Of(Kind::Sink) => self.push("_"),
            Usual::Of(Kind::Selected) => {
                self.place(operand, Usual::Of(Kind::B32), is_address);
                self.push(".b0");
            }
            Usual::Of(kind) => {
                self.placed.push(Placed { operand, kind, is_address });
                self.between.push(String::new());
            }
        }
    }

    fn write(&mut self, rule: &OperandRule, operand: usize) {
        match rule {
            OperandRule::Scalar { usual, .. } => self.place(operand, *usual, false),
            OperandRule::Vector { length, usual, .. } => {
                for element in 0..*length {
                    self.push(if element == 0 { "{" } else { ", " });
                    self.place(operand, *usual, false);
                }
                self.push("}");
            }
            OperandRule::Address { usual, rest, .. } => {
                self.push("[");
                self.place(operand, *usual, true);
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
