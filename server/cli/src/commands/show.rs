//! `show`

use super::instruction::show_instruction;
use crate::{
    args::{Global, PickArgs, TargetArgs},
    lookup::{named_instruction, nearest_names, timeline},
    output::{Outcome, table},
};
use ptx_explorer_catalog::{
    answer::{Answer, Input, Operand, Overlay, Overload, Pick, Ptxas, Question, Status, Term},
    instruction::{InstructionSass, as_entry, is_instruction, opcodes_of},
    names,
    target::Target,
    versions::Setting,
};
use ptx_explorer_grammar::shipped;
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_measured::{Release, full_name};
use ptx_explorer_protocol::reports;
use serde::Serialize;

#[derive(clap::Args)]
pub struct Show {
    /// An intrinsic, with or without `llvm.nvvm.`; or `ptx.` and an instruction, such as ptx.ld.global.f32
    name: String,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    pick: PickArgs,
}

/// An intrinsic's answer, and the SASS of each instruction that it becomes.
#[derive(Serialize)]
struct WithSass<'a> {
    #[serde(flatten)]
    answer: &'a Answer,
    instructions: Vec<InstructionSass>,
}

/// For a name that the release lacks. One that no release has may be an instruction's.
fn show_other(
    text: &str,
    pick: Pick,
    (release, target): (&Release, Target),
    global: Global,
) -> Result<Outcome> {
    let (name, setting) = (names::short(text), Setting { sm: None, pick });
    let message = format!("LLVM {} has no `{}`", release.id, full_name(name));
    if let Ok(history) = timeline([])?.history(name, &setting) {
        let advice = reports::history::absence(&history, release.id).terminal();
        return Err(Failure::input(format!("{message}.\n{}", advice.trim_end())));
    }
    if named_instruction(text).is_some() {
        return show_instruction(text, &setting.pick, (release, target), global);
    }
    Err(Failure::input(message + &nearest_names(release, name)))
}

fn sass_lines(all: &[InstructionSass]) -> Vec<String> {
    let mut lines = Vec::new();
    for one in all {
        lines.push(as_entry(&one.instruction));
        let rows = one.sass.iter().map(|row| format!("{}: {}", row.sms_in_words(), row.in_words()));
        lines.extend(one.caveat().into_iter().chain(rows).map(|line| format!("  {line}")));
    }
    lines
}

fn operand_row((position, operand): (usize, &Operand)) -> [String; 5] {
    let allowed = match &operand.input {
        Input::Ordinary | Input::Global => None,
        Input::Flag => Some("0 or 1".to_owned()),
        Input::Number { allowed } => Some(allowed.clone()),
        Input::Choice { options } => {
            let options = options.iter().map(|option| match &option.label {
                Some(label) => format!("{} {label}", option.value),
                None => option.value.to_string(),
            });
            Some(options.collect::<Vec<_>>().join(", "))
        }
    };
    let remarks = [
        allowed.map(|allowed| format!("Immediate: {allowed}.")),
        Some(operand.help.clone()),
        operand.unused.clone(),
    ];
    let remarks: Vec<_> =
        remarks.into_iter().flatten().filter(|remark| !remark.is_empty()).collect();
    let held =
        operand.value.as_ref().map(|value| format!("= {value}")).or(operand.register.clone());
    [
        position.to_string(),
        operand.name.clone(),
        operand.ty.clone(),
        held.unwrap_or_default(),
        remarks.join(" "),
    ]
}

fn overload_row(overload: &Overload) -> [String; 3] {
    let lowering: Vec<_> = overload
        .options
        .iter()
        .filter(|option| option.lowers)
        .map(|option| option.suffix.as_str())
        .collect();
    let lowering = if lowering.is_empty() { "none".into() } else { lowering.join(", ") };
    [
        overload.of.clone(),
        format!("= {}", overload.chosen),
        format!("Lower on this target: {lowering}."),
    ]
}

fn optimizer_lines(answer: &Answer) -> Vec<String> {
    let mut lines = Vec::new();
    for verdict in Term::VERDICTS {
        let terms = answer.optimizer.iter().flat_map(|contract| &contract.terms);
        let actions: Vec<_> = terms
            .filter(|term| term.verdict() == verdict)
            .map(|term| format!("  {}", term.action))
            .collect();
        if !actions.is_empty() {
            lines.push(format!("LLVM {verdict}"));
            lines.extend(actions);
        }
    }
    for Overlay { reason, remedy, inline_asm, .. } in &answer.overlays {
        lines.push(format!("Our overlay, written and not measured: {reason} {remedy}"));
        lines.extend(inline_asm.iter().flat_map(|asm| asm.lines()).map(|line| format!("  {line}")));
    }
    lines
}

fn for_people(WithSass { answer, instructions }: &WithSass<'_>) -> String {
    let indented = |lines: &mut dyn Iterator<Item = &str>| {
        lines.map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect::<String>()
    };
    let section = |title: &str, body: String| {
        if body.is_empty() { body } else { format!("\n{title}\n{body}") }
    };
    let target = answer.target;
    let status = match answer.status {
        Status::Lowers => "lowers",
        Status::Unsupported => "unsupported",
        Status::Unknown => "unknown",
    };
    let ptxas = match answer.ptxas {
        Ptxas::Accepts => "accepts",
        Ptxas::Rejects => "rejects",
        Ptxas::Unknown => "unknown",
    };
    let explained = |verdict: &str, detail: &Option<String>| {
        detail.as_ref().map_or(verdict.into(), |detail| format!("{verdict}. {detail}"))
    };
    let facts = [
        ("Target", Some(format!("LLVM {}, {}, PTX {}", target.llvm, target.sm, target.ptx))),
        ("LLVM", Some(explained(status, &answer.reason))),
        (
            "ptxas",
            (answer.status == Status::Lowers).then(|| explained(ptxas, &answer.ptxas_detail)),
        ),
        ("Requires", Some(answer.requires.clone())),
        ("Try", answer.suggestion.map(|there| format!("--sm {} --ptx {}", there.sm, there.ptx))),
        ("Surveyed", target.llvm.shipped().is_none().then(|| format!("LLVM {}", answer.surveyed))),
        ("Properties", Some(answer.properties.join(" ")).filter(|text| !text.is_empty())),
        ("Builtin", answer.builtin.clone()),
        ("PTX ISA", answer.isa.clone()),
    ];
    let facts = facts.into_iter().filter_map(|(label, text)| Some([label.to_owned(), text?]));
    [
        format!("{}\n{}\n\n{}", answer.name, answer.description, table(facts, "")),
        section("Operands", table(answer.operands.iter().enumerate().map(operand_row), "  ")),
        section("Overloads", table(answer.overloads.iter().map(overload_row), "  ")),
        section("IR", indented(&mut answer.ir.lines())),
        section("Expected PTX", indented(&mut answer.expected.iter().map(String::as_str))),
        section("SASS", indented(&mut sass_lines(instructions).iter().map(String::as_str))),
        section("Notes", indented(&mut answer.notes.iter().map(String::as_str))),
        section(
            "With the optimizer",
            indented(&mut optimizer_lines(answer).iter().map(String::as_str)),
        ),
        section(
            "See also",
            table(answer.related.iter().map(|one| [one.name.clone(), one.reason.into()]), "  "),
        ),
    ]
    .concat()
}

impl Show {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let (release, target) = self.target.resolve()?;
        let mut pick = Pick::from(self.pick);
        if is_instruction(&self.name) {
            return show_instruction(&self.name, &pick, (release, target), global);
        }
        let Some((intrinsic, suffixes)) = names::find(release, &self.name) else {
            return show_other(&self.name, pick, (release, target), global);
        };
        if pick.overloads.is_empty() {
            pick.overloads = suffixes;
        }
        let answer =
            Question::new(release, intrinsic, target, &pick).map_err(Failure::machine)?.answer();
        // An answer to another question than the one that was asked would mislead a script.
        if let Some(problem) = answer.problems.iter().find(|problem| problem.ignored) {
            return Err(Failure::input(&problem.message));
        }
        let sass = |opcode: &String| InstructionSass::new(shipped(), opcode);
        let instructions = opcodes_of(&answer.template).iter().map(sass).collect();
        let whole = WithSass { answer: &answer, instructions };
        global.print(&whole, || for_people(&whole))?;
        answer.problems.iter().for_each(|problem| eprintln!("error: {}", problem.message));
        Ok(Outcome::fine_if(answer.problems.is_empty()))
    }
}
