//! Explains single terms: PTX special registers and LLVM attributes.

use std::sync::LazyLock;

use crate::format::schema::Texts;

static REGISTERS: LazyLock<Texts> = LazyLock::new(|| embedded!("registers"));
static ATTRIBUTES: LazyLock<Texts> = LazyLock::new(|| embedded!("attributes"));

/// What a special register such as `%tid.x` holds. The `%` may be left out.
pub fn explain_special_register(name: &str) -> Option<&'static str> {
    look_up(&REGISTERS, name.strip_prefix('%').unwrap_or(name))
}

/// Also for a whole vector, such as `%tid`.
pub fn is_special_register(name: &str) -> bool {
    [name, &format!("{name}.x")].iter().any(|one| explain_special_register(one).is_some())
}

/// What an LLVM attribute promises, as IR prints it: `convergent`, `range(i32 0, 3)`, `align 8`.
pub fn explain_attribute(attribute: &str) -> Option<&'static str> {
    let attribute = attribute.trim();
    let keyword = attribute.split(['(', ' ']).next()?;
    look_up(&ATTRIBUTES, attribute).or_else(|| look_up(&ATTRIBUTES, keyword))
}

/// Finds `term` as it is, or else with `#` for each of its numbers.
pub(crate) fn look_up(texts: &'static Texts, term: &str) -> Option<&'static str> {
    if term.contains('#') {
        return None;
    }
    texts.get(term).or_else(|| texts.get(&without_numbers(term))).map(String::as_str)
}

fn without_numbers(term: &str) -> String {
    let mut general = String::new();
    for character in term.chars() {
        if !character.is_ascii_digit() {
            general.push(character);
        } else if !general.ends_with('#') {
            general.push('#');
        }
    }
    general
}
