//! Compares two opcodes by their modifiers, in any order and with or without the defaults.

use super::limits::TERMS;
use ptx_explorer_ptx::InstructionName;

/// Modifiers that say what PTX assumes without them.
const DEFAULTS: [&str; 6] = ["release", "acquire", "cta", "tile", "weak", "cta_group::1"];

/// An opcode's mnemonic and then its modifiers, with one spelling for those that have two.
/// The opcode is in lower case.
pub fn split(opcode: &str) -> impl Iterator<Item = &str> {
    let aligned = opcode.starts_with("bar.").then_some("aligned");
    let words =
        InstructionName::new(opcode).parts().filter(|word| !word.is_empty()).map(
            |word| match word {
                "bar" => "barrier",
                "shared::cta" => "shared",
                word => word,
            },
        );
    words.chain(aligned).take(TERMS)
}

/// A modifier by its number among those of a release.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Modifier {
    pub number: usize,
    pub is_default: bool,
}

impl Modifier {
    pub fn new(number: usize, text: &str) -> Self {
        Self { number, is_default: DEFAULTS.contains(&text) }
    }
}

/// The modifiers that one typed could mean: itself, or all that start so while it is being typed.
pub struct Wanted {
    pub numbers: Vec<usize>,
    pub is_default: bool,
}

impl Wanted {
    pub fn new(numbers: Vec<usize>, text: &str) -> Self {
        Self { numbers, is_default: DEFAULTS.contains(&text) }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Difference {
    /// Wanted and not there.
    pub missing: u32,
    /// There and not wanted.
    pub extra: u32,
    /// Defaults that only one side spells out.
    pub defaults: u32,
    /// Pairs in the other order, which tells `cvt.f32.s32` from `cvt.s32.f32`.
    pub swapped: u32,
}

pub fn difference(wanted: &[Wanted], present: &[Modifier]) -> Difference {
    let mut difference = Difference::default();
    let mut taken = 0u32;
    for want in wanted {
        let free = |&at: &usize| taken >> at & 1 == 0 && want.numbers.contains(&present[at].number);
        match (0..present.len()).find(free) {
            Some(at) => {
                difference.swapped += (taken >> at).count_ones();
                taken |= 1 << at;
            }
            None if want.is_default => difference.defaults += 1,
            None => difference.missing += 1,
        }
    }
    for (at, modifier) in present.iter().enumerate() {
        let count =
            if modifier.is_default { &mut difference.defaults } else { &mut difference.extra };
        *count += !taken >> at & 1;
    }
    difference
}
