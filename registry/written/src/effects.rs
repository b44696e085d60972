//! What PTX instructions do besides computing their results, and what is offered as inline asm.

use std::sync::LazyLock;

use crate::format::schema::Texts;

static EFFECTS: LazyLock<Texts> = LazyLock::new(|| embedded!("effects"));
static ASM: LazyLock<Texts> = LazyLock::new(|| embedded!("asm"));

/// One of the lists in `data/effects.toml`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    Convergent,
    OrdersMemory,
    Ordering,
    TouchesMemory,
    Varies,
    Family,
    Uniform,
    Other,
}

impl Trait {
    /// The longest entry that matches an opcode, a modifier or a special register.
    pub fn entry(self, word: &str) -> Option<&'static str> {
        let list = match self {
            Self::Convergent => "convergent",
            Self::OrdersMemory => "orders_memory",
            Self::Ordering => "orderings",
            Self::TouchesMemory => "touches_memory",
            Self::Varies => "varies",
            Self::Family => "families",
            Self::Uniform => "uniform",
            Self::Other => "others",
        };
        let matches = |entry: &&str| {
            word.strip_prefix(entry).is_some_and(|rest| {
                rest.is_empty() || rest.starts_with('.') || word.starts_with('%')
            })
        };
        EFFECTS.get(list)?.split_whitespace().filter(matches).max_by_key(|entry| entry.len())
    }

    pub fn of(self, word: &str) -> bool {
        self.entry(word).is_some()
    }
}

/// The names that start with `asm.`, each with its description.
pub fn asm_entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    ASM.iter().map(|(name, text)| (name.as_str(), text.as_str()))
}
