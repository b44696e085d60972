//! The picture of an instruction in Explore: who holds which element of a matrix, or where a
//! shuffle takes each lane's value.
//!
//! Every position comes from `ptx-explorer-layout`, by which the simulator moves the data. A picture
//! is some [`Board`]s, each of which draws itself as SVG text and knows what is under the pointer.

mod arrows;
mod board;
mod cells;
mod exchange;
mod focus;
mod fragments;
mod grid;
mod key;
mod matrix;
mod poster;
mod reading;
mod subject;
mod svg;
#[cfg(test)]
mod tests;
mod words;

pub use board::{Board, Frame, Heading, Kind};
pub use exchange::{Choices, WIDTHS};
pub use focus::{Focus, Lit};
pub use grid::Scale;
pub use subject::Subject;
pub use svg::{FONT, Rect};

use arrows::Arrows;
use exchange::Exchange;
use fragments::Fragments;
use ptx_explorer_layout::{figure, tensor_memory::figure_with_offset};
use ptx_explorer_ptx::{Opcode, Statement, StatementKind};
use std::sync::Arc;

enum Content {
    Fragments(Fragments),
    Shuffle(Arc<Exchange>),
}

pub struct Picture {
    /// With all its modifiers.
    pub instruction: String,
    /// None, where the layout is unspecified.
    pub boards: Vec<Arc<dyn Board>>,
    /// Sentences on what the boards do not show. Backticks mark code.
    pub remarks: Vec<String>,
    content: Content,
}

impl Picture {
    /// `None` if the tables do not have the instruction. `choices` are for a shuffle's operands.
    pub fn new(subject: &Subject, choices: Choices, scale: Scale) -> Option<Self> {
        let StatementKind::Instruction(line) = Statement::parse(&subject.line).kind else {
            return None;
        };
        let instruction = line.name.text.to_owned();
        if line.name.opcode == Opcode::Shfl {
            let exchange = Arc::new(Exchange::new(&line, subject, choices)?);
            let boards: Vec<Arc<dyn Board>> = vec![Arc::new(Arrows(exchange.clone()))];
            let remarks = exchange.remarks();
            return Some(Self {
                instruction,
                boards,
                remarks,
                content: Content::Shuffle(exchange),
            });
        }
        let figure = if line.name.opcode == Opcode::Tcgen05 {
            // Its only constant is the offset between the halves of `.16x32bx2`.
            let offset = line.operands.iter().find_map(|operand| subject.value(operand.word()?));
            figure_with_offset(&instruction, offset)?
        } else {
            figure(&instruction)?
        };
        let fragments = Fragments::new(&line, figure.operands);
        Some(Self {
            instruction,
            boards: fragments.boards(scale),
            remarks: figure.remarks,
            content: Content::Fragments(fragments),
        })
    }

    /// `None` for what this picture does not have, such as a cell of a larger shape.
    pub fn lit(&self, focus: Focus) -> Option<Lit> {
        match &self.content {
            Content::Fragments(fragments) => fragments.lit(focus),
            Content::Shuffle(exchange) => exchange.lit(focus),
        }
    }

    /// What a name in the IR or the PTX stands for: `%a1` for a register, `%value` for a vector.
    pub fn named(&self, name: &str) -> Option<Focus> {
        match &self.content {
            Content::Fragments(fragments) => fragments.named(name),
            Content::Shuffle(exchange) => exchange.named(name),
        }
    }

    /// How to read it, for when nothing is lit.
    pub fn legend(&self) -> String {
        match &self.content {
            Content::Fragments(fragments) => fragments.legend(),
            Content::Shuffle(exchange) => exchange.legend(),
        }
    }

    /// Those of a shuffle's choices that its operands leave open, as they are drawn, and the name of
    /// the first.
    pub fn open_choices(&self) -> Option<(Choices, &'static str)> {
        match &self.content {
            Content::Fragments(_) => None,
            Content::Shuffle(exchange) => Some((exchange.open, exchange.step_name())),
        }
    }

    /// Whether [`Scale::Overview`] shows more of it at once.
    pub fn is_large(&self) -> bool {
        matches!(&self.content, Content::Fragments(fragments) if fragments.is_large())
    }

    pub fn file_name(&self) -> String {
        let safe = |c: char| if c.is_ascii_alphanumeric() || c == '.' { c } else { '_' };
        self.instruction.replace("::", "_").chars().map(safe).collect::<String>() + ".svg"
    }

    /// A whole SVG file, which needs no style sheet.
    pub fn svg(&self, lit: Option<&Lit>) -> String {
        let mut notes = Vec::from_iter(lit.map(|lit| lit.words.clone()));
        notes.push(self.legend());
        notes.extend(self.remarks.iter().cloned());
        poster::poster(&self.instruction, &self.boards, lit, &notes)
    }
}
