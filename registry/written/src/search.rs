//! Other names and words by which people look for an intrinsic.

use std::sync::LazyLock;

use crate::format::schema::{Aliases, Synonyms};

/// A CUDA name, or a clang builtin that TableGen does not link to an intrinsic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alias {
    pub name: String,
    /// Best first, across all releases. A trailing `*` matches every name with that prefix.
    pub intrinsics: Vec<String>,
    /// The constructs that it compiles to, where that is not one of `intrinsics`.
    pub plain: Vec<String>,
    /// What to know where the name is not simply the intrinsic.
    pub note: Option<String>,
    /// The operands for which it passes a constant, with that.
    pub operands: Vec<(String, String)>,
}

static SYNONYMS: LazyLock<Synonyms> = LazyLock::new(|| embedded!("synonyms"));
static ALIASES: LazyLock<Vec<Alias>> = LazyLock::new(|| {
    let data: Aliases = embedded!("aliases");
    let mut aliases = Vec::new();
    for group in &data.group {
        aliases.extend(group.expand().into_iter().map(|[name, intrinsics, plain]| Alias {
            name,
            intrinsics: intrinsics.split_whitespace().map(str::to_owned).collect(),
            plain: plain.split_whitespace().map(str::to_owned).collect(),
            note: group.note.clone(),
            operands: group.operands.clone().into_iter().collect(),
        }));
    }
    aliases
});

pub fn aliases() -> &'static [Alias] {
    &ALIASES
}

/// The lower-case parts of names that a search word stands for, such as `shfl` for "shuffle".
pub fn synonyms(word: &str) -> &'static [String] {
    SYNONYMS.get(&word.to_ascii_lowercase()).map_or(&[], Vec::as_slice)
}
