//! The instructions that are offered as inline asm.

use std::sync::LazyLock;

use crate::format::schema::Texts;

static ASM: LazyLock<Texts> = LazyLock::new(|| embedded!("asm"));

/// The names that start with `asm.`, each with its description.
pub fn asm_entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    ASM.iter().map(|(name, text)| (name.as_str(), text.as_str()))
}
