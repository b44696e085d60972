//! Splits a PTX opcode into its instruction and modifiers, and explains each. It also has the
//! families of instructions.

use std::collections::BTreeMap;
use std::iter;
use std::sync::LazyLock;

use crate::format::schema::{Family, Instruction, Opcodes, Texts};
use crate::terms::look_up;

/// The sets that apply to every instruction, after its own.
const EVERYWHERE: [&str; 2] = ["type", "general"];

static OPCODES: LazyLock<Opcodes> = LazyLock::new(|| embedded!("opcodes"));
static OPERANDS: LazyLock<Texts> = LazyLock::new(|| embedded!("instruction-operands"));

/// The id of the group that holds the instructions' families, and how theirs start.
const GROUP: &str = "ptx";

static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(|| {
    let family = |id: &str, title: &str, parent| Family {
        id: id.into(),
        title: title.into(),
        parent,
        ..Family::default()
    };
    let leaves = OPCODES.family.iter().map(|one| family(&one.id, &one.title, Some(GROUP.into())));
    iter::once(family(GROUP, "PTX instructions", None)).chain(leaves).collect()
});

/// The explanations that have a role in front, by role and then by the plain explanation.
static WITH_ROLE: LazyLock<BTreeMap<(&str, &str), String>> = LazyLock::new(|| {
    let mut texts = BTreeMap::new();
    for (set, roles) in OPCODES.instructions.values().flat_map(|instruction| &instruction.roles) {
        for role in roles.iter().flatten() {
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
    let (name, instruction) = instruction_of(opcode);
    let modifiers: Vec<&str> = opcode[name.len()..].split('.').skip(1).collect();
    let mut texts: Vec<_> =
        modifiers.iter().map(|modifier| explain(instruction, modifier)).collect();
    for (set, lists) in instruction.iter().flat_map(|instruction| &instruction.roles) {
        let member =
            |(position, modifier): (usize, &&str)| Some((position, in_set(set, modifier)?));
        let members: Vec<_> = modifiers.iter().enumerate().filter_map(member).collect();
        let roles = lists.iter().find(|roles| roles.len() >= members.len());
        for (role, (position, text)) in roles.into_iter().flatten().zip(members) {
            texts[position] = Some(&WITH_ROLE[&(role.as_str(), text)]);
        }
    }
    let first = (name.to_owned(), instruction.map(|instruction| instruction.text.as_str()));
    let rest = modifiers.iter().map(|modifier| format!(".{modifier}")).zip(texts);
    iter::once(first).chain(rest).collect()
}

/// One sentence on an instruction whose own name this is, such as `barrier.cluster.arrive`.
pub fn describe_instruction(name: &str) -> String {
    let texts: Vec<_> = explain_opcode(name).into_iter().filter_map(|(_, text)| text).collect();
    let mut sentence = match texts.split_first() {
        None => "nothing is written about it".into(),
        Some((own, [])) => (*own).to_owned(),
        Some((own, modifiers)) => format!("{own}: {}", modifiers.join("; ")),
    };
    sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    sentence + "."
}

/// Their group, and then each family.
pub fn instruction_families() -> &'static [Family] {
    &FAMILIES
}

/// Whether an id is among theirs by its form. This needs none of the data.
pub fn is_instruction_family(id: &str) -> bool {
    id.split('-').next() == Some(GROUP)
}

/// The group itself, for an instruction that no family has.
pub fn instruction_family(opcode: &str) -> &'static Family {
    let starts = OPCODES.family.iter().map(|one| &one.starts);
    by_longest_start(opcode, starts.zip(&FAMILIES[1..])).unwrap_or(&FAMILIES[0])
}

/// What the operands of an instruction are, in their order.
pub fn describe_operands(opcode: &str) -> Option<&'static str> {
    by_longest_start(opcode, OPERANDS.iter()).map(String::as_str)
}

/// Each of `all` has the starts of some names, with spaces between.
fn by_longest_start<'a, T>(opcode: &str, all: impl Iterator<Item = (&'a String, T)>) -> Option<T> {
    let fits = |start: &&str| {
        opcode.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let longest = |starts: &str| starts.split(' ').filter(fits).map(str::len).max();
    let fitting = all.filter_map(|(starts, value)| Some((longest(starts)?, value)));
    Some(fitting.max_by_key(|&(length, _)| length)?.1)
}

/// Whether anything is written about the instruction that `opcode` starts with.
pub fn is_explained(opcode: &str) -> bool {
    instruction_of(opcode).1.is_some()
}

/// The longest run of leading parts that is a known instruction, or else the first part.
fn instruction_of(opcode: &str) -> (&str, Option<&'static Instruction>) {
    let mut name = opcode;
    loop {
        let instruction = OPCODES.instructions.get(name);
        match name.rsplit_once('.') {
            Some((shorter, _)) if instruction.is_none() && !shorter.is_empty() => name = shorter,
            _ => return (name, instruction),
        }
    }
}

fn explain(instruction: Option<&'static Instruction>, modifier: &str) -> Option<&'static str> {
    let specific = instruction.and_then(|instruction| {
        look_up(&instruction.own, modifier)
            .or_else(|| instruction.sets.iter().find_map(|set| in_set(set, modifier)))
    });
    specific.or_else(|| EVERYWHERE.iter().find_map(|set| in_set(set, modifier)))
}

fn in_set(set: &str, modifier: &str) -> Option<&'static str> {
    look_up(OPCODES.sets.get(set)?, modifier)
}
