//! Tells whether two pieces of PTX differ, and says how in a few words.

use crate::answer::is_compare_and_swap_loop;
use ptx_explorer_measured::Template;
use ptx_explorer_ptx::Opcode;
use std::collections::BTreeSet;

pub fn is_same(old: &Template, new: &Template) -> bool {
    fn marks(ptx: &Template) -> impl Iterator<Item = u8> {
        ptx.0.iter().flat_map(|line| line.text().bytes()).filter(|&byte| byte != b' ')
    }
    marks(old).eq(marks(new))
}

fn mnemonics(ptx: &Template) -> Vec<&str> {
    ptx.instruction_names().map(|name| name.mnemonic()).collect()
}

fn fences(ptx: &Template) -> usize {
    ptx.instruction_names()
        .filter(|name| matches!(name.opcode, Opcode::Fence | Opcode::Membar))
        .count()
}

/// Those of `a` that the instruction in the same place in `b` lacks.
fn own_modifiers(a: &Template, b: &Template) -> Option<String> {
    let pairs = a.instruction_names().zip(b.instruction_names());
    let own = pairs.flat_map(|(a, b)| a.modifiers().filter(move |modifier| !b.has(modifier)));
    let own: Vec<_> =
        own.collect::<BTreeSet<_>>().into_iter().map(|one| format!("`.{one}`")).collect();
    (!own.is_empty()).then(|| own.join(" "))
}

/// Also says whether the instructions are the same but for their modifiers.
pub fn summary(old: &Template, new: &Template) -> (String, bool) {
    if mnemonics(old) == mnemonics(new) {
        return match (own_modifiers(old, new), own_modifiers(new, old)) {
            (Some(was), Some(is)) => (format!("The PTX has {is} for {was}"), true),
            (None, Some(is)) => (format!("The PTX gains {is}"), true),
            (Some(was), None) => (format!("The PTX loses {was}"), true),
            (None, None) if old.opcodes().eq(new.opcodes()) => {
                ("The PTX writes its operands differently".into(), false)
            }
            (None, None) => ("The PTX has its modifiers in another order".into(), false),
        };
    }
    let fenced = match (fences(old), fences(new)) {
        (0, 1) => " with a fence",
        (0, 2) => " between two fences",
        _ => "",
    };
    let summary = match [old, new].map(is_compare_and_swap_loop) {
        [false, true] => format!("Becomes a compare-and-swap loop{fenced}"),
        [true, false] => "Is no longer a compare-and-swap loop".into(),
        _ if fences(new) > fences(old) => "The PTX gains a fence".into(),
        _ if fences(new) < fences(old) => "The PTX loses a fence".into(),
        _ => "The PTX has other instructions".into(),
    };
    (summary, false)
}
