//! Picks an instruction's modifiers: completes those of a name, and offers the others part by part.

use super::forms::keys;
use ptx_explorer_grammar::{Choices, Entry, Pattern, Pick, allowed};
use ptx_explorer_measured::Cell;
use ptx_explorer_ptx::{InstructionName, Opcode};
use ptx_explorer_written as written;
use serde::{Deserialize, Serialize};

/// What a part becomes, if it can, where a name needs it and does not give it.
const USUAL: [&str; 8] = ["f32", "b32", "s32", "f16", "rn", "global", "m16n8k16", "m64n64k16"];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModifierPicker {
    pub label: String,
    pub options: Vec<ModifierOption>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModifierOption {
    /// Without its dot. `None` leaves the part out.
    pub modifier: Option<String>,
    pub chosen: bool,
    /// Written, not measured.
    pub help: Option<String>,
    /// The valid name with this modifier that is nearest to the current one.
    pub leads_to: String,
    /// The labels of the other parts that differ there.
    pub also_changes: Vec<String>,
    /// Whether the target has that name.
    pub on_target: bool,
    /// Whether that name has the current form too.
    pub keeps_form: bool,
}

impl ModifierOption {
    /// Why it is a lesser option, if it is. Backticks mark code.
    pub fn caveat(&self) -> Option<String> {
        let changes = (!self.also_changes.is_empty()).then(|| {
            format!(
                "Also changes the {}: leads to `{}`.",
                self.also_changes.join(", "),
                self.leads_to
            )
        });
        let elsewhere = (!self.on_target && !self.chosen).then(|| "Not on this target.".to_owned());
        changes.into_iter().chain(elsewhere).reduce(|first, second| first + " " + &second)
    }
}

fn is_on(entry: &Entry, form: &Pattern, cell: Option<Cell>) -> bool {
    cell.is_none_or(|cell| entry.support(form).contains(cell))
}

/// The valid pick that keeps the part `keep`, loses the fewest modifiers of `pick`, and then adds
/// the fewest. Of several, it is one that the target has.
pub(super) fn complete(
    entry: &Entry,
    pick: &[u8],
    keep: Option<usize>,
    cell: Option<Cell>,
) -> Option<Pick> {
    let keeps = |form: &&Pattern| keep.is_none_or(|at| form.choices[at].contains(pick[at]));
    let usual = |at: usize, choices: Choices| {
        let mut usual = USUAL.iter().filter_map(|word| entry.parts[at].choice(word));
        let none = choices.contains(0).then_some(0);
        none.or_else(|| usual.find(|&choice| choices.contains(choice))).or(choices.iter().next())
    };
    let ranked = entry.forms.iter().filter(keeps).filter_map(|form| {
        let (mut moved, mut lost, mut added, mut unusual) = (pick.to_vec(), Vec::new(), 0, 0);
        for at in (0..pick.len()).filter(|&at| !form.choices[at].contains(pick[at])) {
            moved[at] = usual(at, form.choices[at])?;
            let word = entry.parts[at].word(moved[at]);
            unusual += word.map_or(0, |word| {
                USUAL.iter().position(|&usual| usual == word).unwrap_or(USUAL.len())
            });
            if pick[at] == 0 { added += 1 } else { lost.push(at) }
        }
        let is_elsewhere = !is_on(entry, form, cell) && moved != pick;
        // The first parts are hints, and the last are the types, which give way last.
        Some((lost.len(), is_elsewhere, added, lost, unusual, moved))
    });
    Some(ranked.min()?.5)
}

/// `pick` with `.aligned`, where ptxas takes it either way and only that is meant. For a barrier,
/// both are.
pub(super) fn aligned(entry: &Entry, mut pick: Pick, cell: Option<Cell>) -> Pick {
    let plain = pick.clone();
    let is_barrier =
        matches!(InstructionName::new(&entry.name).opcode, Opcode::Bar | Opcode::Barrier);
    let part = entry.place(&mut pick, "aligned").filter(|_| !is_barrier);
    let is_there = |part: usize| {
        let [here, anywhere] = [cell, None].map(|cell| allowed(entry, &plain, part, cell));
        here.contains(pick[part]) || !here.contains(0) && anywhere.contains(pick[part])
    };
    if part.is_some_and(is_there) { pick } else { plain }
}

/// What is written of the modifier in one part of a pick.
fn help(entry: &Entry, pick: &[u8], part: usize) -> Option<String> {
    entry.parts[part].word(pick[part])?;
    let later = pick[part + 1..].iter().filter(|&&choice| choice != 0).count();
    let pieces = written::explain_opcode(&entry.spell(pick));
    pieces.iter().rev().nth(later).or(pieces.first())?.1.map(str::to_owned)
}

/// One for each part that can be more than one thing. `form` is the key of the current one.
pub(super) fn pickers(
    entry: &Entry,
    pick: &[u8],
    form: &str,
    cell: Option<Cell>,
) -> Vec<ModifierPicker> {
    let picker = |part: usize| {
        let all = entry.forms.iter().fold(Choices::default(), |all, one| all | one.choices[part]);
        let option = |choice: u8| {
            let mut wanted = pick.to_vec();
            wanted[part] = choice;
            let there = complete(entry, &wanted, Some(part), cell)?;
            let others = (0..pick.len()).filter(|&at| at != part && there[at] != pick[at]);
            Some(ModifierOption {
                modifier: entry.parts[part].word(choice).map(str::to_owned),
                chosen: choice == pick[part],
                help: help(entry, &there, part),
                leads_to: entry.spell(&there),
                also_changes: others.map(|at| entry.parts[at].name.clone()).collect(),
                on_target: allowed(entry, &there, part, cell).contains(choice),
                keeps_form: keys(&entry.forms_of(&there)).iter().any(|key| key == form),
            })
        };
        let options: Vec<_> = all.iter().filter_map(option).collect();
        (options.len() > 1)
            .then(|| ModifierPicker { label: entry.parts[part].name.clone(), options })
    };
    (0..pick.len()).filter_map(picker).collect()
}
