//! `show` for a PTX instruction.

use crate::{
    args::Global,
    lookup::timeline,
    output::{Outcome, table},
};
use ptx_explorer_catalog::{
    answer::Pick,
    asm::Style,
    browse::Filter,
    instruction::{
        InstructionAnswer, InstructionIndex, InstructionQuestion, Makers, ModifierOption,
        ModifierPicker, PREFIX, as_entry,
    },
    target::Target,
};
use ptx_explorer_grammar::shipped;
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_measured::Release;
use ptx_explorer_protocol::reports;
use serde::Serialize;

/// Of a part's modifiers, or of similar names, so many are printed for people.
const LISTED: usize = 20;

#[derive(Serialize)]
struct WithMakers {
    #[serde(flatten)]
    answer: InstructionAnswer,
    intrinsics: Vec<Makers>,
}

fn unknown(text: &str) -> Failure {
    let name = text.strip_prefix(PREFIX).unwrap_or(text);
    let start = name.split('.').next().filter(|start| !start.is_empty());
    let hits =
        start.map(|start| InstructionIndex::new(shipped()).list(start, Filter::default()).hits);
    let near: Vec<_> =
        hits.iter().flatten().take(LISTED).map(|hit| as_entry(&hit.opcode)).collect();
    let near =
        if near.is_empty() { String::new() } else { format!("; there are {}", near.join(", ")) };
    Failure::input(format!("ptxas has no instruction `{name}`{near}"))
}

/// The chosen modifier is in square brackets, and one that changes other parts in round ones.
fn part_row(ModifierPicker { label, options }: &ModifierPicker) -> [String; 2] {
    let word = |option: &&ModifierOption| {
        let word = option.modifier.as_ref().map_or("none".into(), |word| format!(".{word}"));
        match option.also_changes[..] {
            _ if option.chosen => format!("[{word}]"),
            [] => word,
            _ => format!("({word})"),
        }
    };
    let mut all = Vec::from_iter(options);
    if all.len() > LISTED {
        all.sort_by_key(|option| (!option.chosen, !option.also_changes.is_empty()));
    }
    let mut words: Vec<String> = all.iter().take(LISTED).map(word).collect();
    words.extend((all.len() > LISTED).then(|| format!("and {} more", all.len() - LISTED)));
    [label.clone(), words.join(" ")]
}

fn for_people(WithMakers { answer, intrinsics }: &WithMakers) -> String {
    let report = reports::instruction::document(answer, intrinsics).terminal();
    let parts = table(answer.parts.iter().map(part_row), "");
    let parts = if parts.is_empty() { parts } else { format!("\nModifiers\n=========\n{parts}") };
    format!("{}\n{report}{parts}", answer.name)
}

pub fn show_instruction(
    text: &str,
    pick: &Pick,
    (release, target): (&Release, Target),
    global: Global,
) -> Result<Outcome> {
    if !pick.overloads.is_empty() {
        return Err(Failure::usage("an instruction has no overloads: its types are in its name"));
    }
    let question = InstructionQuestion::new(shipped(), text, &pick.args, target)
        .ok_or_else(|| unknown(text))?;
    let answer = question.answer(&Style::new(release.major()));
    // An answer to another question than the one that was asked would mislead a script.
    if let Some(problem) = answer.problems.first() {
        return Err(Failure::input(format!("{problem}. The nearest is `{}`", answer.ptx)));
    }
    let intrinsics = reports::instruction::makers(&question, &timeline([])?);
    let whole = WithMakers { answer, intrinsics };
    global.print(&whole, || for_people(&whole))?;
    Ok(Outcome::Fine)
}
