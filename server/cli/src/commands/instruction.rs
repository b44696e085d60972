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

/// Of a part's modifiers, so many are printed for people.
const LISTED: usize = 12;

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

/// The modifiers that combine with the chosen ones, and how many more need others.
fn part_row(ModifierPicker { label, options }: &ModifierPicker) -> [String; 2] {
    let word = |option: &ModifierOption| {
        let word = option.modifier.as_ref().map_or("none".into(), |word| format!(".{word}"));
        if option.chosen { format!("[{word}]") } else { word }
    };
    let mut fitting: Vec<_> = options.iter().filter(|one| one.also_changes.is_empty()).collect();
    let chosen = fitting.iter().position(|one| one.chosen).unwrap_or(0);
    fitting.drain(..(chosen + 1).saturating_sub(LISTED));
    let mut words: Vec<String> = fitting.into_iter().take(LISTED).map(word).collect();
    let more = options.len() - words.len();
    words.extend((more > 0).then(|| format!("(and {more} more)")));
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
