//! Splits a PTX opcode into its instruction and modifiers, and explains each.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::format::schema::{Instruction, Opcodes};
use crate::terms::look_up;

/// The sets that apply to every instruction, after its own.
const EVERYWHERE: [&str; 2] = ["type", "general"];

static OPCODES: LazyLock<Opcodes> = LazyLock::new(|| embedded!("opcodes"));

/// The explanations that have a role in front, by role and then by the plain explanation.
static WITH_ROLE: LazyLock<BTreeMap<(&str, &str), String>> = LazyLock::new(|| {
    let mut texts = BTreeMap::new();
    for (set, roles) in OPCODES
        .instructions
        .values()
        .flat_map(|instruction| &instruction.roles)
    {
        for role in roles {
            for text in OPCODES.sets[set].values() {
                texts.insert((role.as_str(), text.as_str()), format!("{role}: {text}"));
            }
        }
    }
    texts
});

/// The pieces of `opcode`, which concatenate back to it: the instruction (`cp.async.bulk`), then
/// each modifier with its dot. A piece that nothing is written about has no explanation.
pub fn explain_opcode(opcode: &str) -> Vec<(String, Option<&'static str>)> {
    if opcode.is_empty() {
        return Vec::new();
    }
    let mut ends: Vec<usize> = opcode
        .match_indices('.')
        .map(|(at, _)| at)
        .filter(|&at| at > 0)
        .collect();
    ends.push(opcode.len());
    let known =
        |(index, &end): (usize, &usize)| Some((index, OPCODES.instructions.get(&opcode[..end])?));
    let (first, instruction) = ends.iter().enumerate().rev().find_map(known).unzip();
    let ends = &ends[first.unwrap_or(0)..];

    let mut pieces = vec![(
        opcode[..ends[0]].to_owned(),
        instruction.map(|found| found.text.as_str()),
    )];
    let mut seen = BTreeMap::new();
    for bounds in ends.windows(2) {
        let piece = &opcode[bounds[0]..bounds[1]];
        let modifier = &piece[1..];
        let text = instruction
            .and_then(|instruction| specific(instruction, modifier, &mut seen))
            .or_else(|| EVERYWHERE.iter().find_map(|set| in_set(set, modifier)));
        pieces.push((piece.to_owned(), text));
    }
    pieces
}

/// `seen` counts the opcode's modifiers so far from each set that has roles.
fn specific(
    instruction: &'static Instruction,
    modifier: &str,
    seen: &mut BTreeMap<&'static str, usize>,
) -> Option<&'static str> {
    if let Some(text) = look_up(&instruction.own, modifier) {
        return Some(text);
    }
    for (set, roles) in &instruction.roles {
        if let Some(text) = in_set(set, modifier) {
            let count = seen.entry(set).or_default();
            let role = roles.get(*count);
            *count += 1;
            return Some(role.map_or(text, |role| &WITH_ROLE[&(role.as_str(), text)]));
        }
    }
    instruction
        .sets
        .iter()
        .find_map(|set| in_set(set, modifier))
}

fn in_set(set: &str, modifier: &str) -> Option<&'static str> {
    look_up(OPCODES.sets.get(set)?, modifier)
}
