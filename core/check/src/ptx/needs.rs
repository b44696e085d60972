//! What a module asks of its target.

use ptx_explorer_grammar::Grammar;
use ptx_explorer_measured::{Cell, Cells};
use ptx_explorer_source::Span;

#[derive(Clone, Copy)]
pub enum Condition {
    Among(&'static Cells),
    /// So many bytes of static `shared`, `const` or `param` memory.
    Memory(&'static str, u64),
}

/// Of all that ask for the same, the first in the text.
pub struct Need {
    pub condition: Condition,
    /// Such as an instruction's name, in backquotes.
    pub what: String,
    pub span: Span,
}

impl Condition {
    pub fn holds(self, grammar: &Grammar, cell: Cell) -> bool {
        match self {
            Self::Among(cells) => cells.contains(cell),
            Self::Memory(space, bytes) => {
                grammar.limit(space, cell).is_none_or(|limit| bytes <= limit)
            }
        }
    }
}

/// The first that `cell` does not meet.
pub fn unmet<'n>(needs: &'n [Need], grammar: &Grammar, cell: Cell) -> Option<&'n Need> {
    needs.iter().find(|need| !need.condition.holds(grammar, cell))
}
