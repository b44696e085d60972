//! The operands that were picked for a call, and what becomes of them in its other spellings.

use super::{
    Setting, Timeline, fate,
    sample::question,
    subject::{Picked, Subject},
};
use crate::{
    answer::{Pick, Status, operand_docs, operand_position},
    call::Argument,
};
use llvm_ir_parser::{
    Function, Opcode, Type, Value, parse,
    tree::{Instruction, Name},
};
use ptx_explorer_measured::{Intrinsic, Release, Snippet, Stage, Upgrade, Variant, full_name};
use ptx_explorer_written::OperandDoc;

/// Shows `read` the instructions of these lines.
fn with_instructions<T>(lines: &[String], read: impl FnOnce(&[&Instruction<'_>]) -> T) -> T {
    let mut function = Function::new("f", Type::Void);
    function.extend(lines);
    let text = function.to_string();
    let (module, _) = parse(&text);
    read(&module.functions.iter().flat_map(|one| one.instructions()).collect::<Vec<_>>())
}

fn is_call_of(it: &Instruction<'_>, name: &str) -> bool {
    it.called().is_some_and(|callee| callee.0[1..].starts_with(name))
}

/// The constants that these lines give to the intrinsic of this full name, by position.
pub fn constants_in(lines: &[String], name: &str) -> Vec<(String, String)> {
    with_instructions(lines, |all| {
        let call = all.iter().find(|it| is_call_of(it, name));
        let operands = call.into_iter().flat_map(|it| &it.operands).enumerate();
        let constants = operands.filter(|(_, operand)| !operand.text.starts_with(['%', '@', '!']));
        constants.map(|(at, operand)| (at.to_string(), operand.text.into())).collect()
    })
}

/// Fails with what is wrong with the value. `None` leaves the operand in a register.
fn read(
    (release, intrinsic): (&Release, &Intrinsic),
    subject: &Subject,
    (key, value): &(String, String),
) -> Result<Option<Picked>, String> {
    let docs = operand_docs(&intrinsic.signature);
    let position = operand_position(&docs, key).ok_or("there is no such operand")?;
    let with = |args| {
        let pick = Pick { args, overloads: subject.types.clone(), short_ptr: false };
        question(release, intrinsic, &Setting { sm: None, pick }).ok_or("its types are not known")
    };
    let (usual, asked) = (with(Vec::new())?, with(vec![(key.clone(), value.clone())])?);
    if let Some(problem) = asked.answer().problems.iter().find(|one| one.operand == Some(position))
    {
        return Err(problem.message.clone());
    }
    let given = &asked.call().operands[position].1;
    let Argument::Constant(constant) = given else { return Ok(None) };
    let is_default = *given == usual.call().operands[position].1;
    Ok(Some(Picked {
        position,
        name: docs[position].name.clone(),
        value: constant.to_string(),
        is_default,
    }))
}

/// The same for a call that only auto-upgrade knows.
fn read_old(upgrade: &Upgrade, (key, value): &(String, String)) -> Result<Option<Picked>, String> {
    let docs = fate::docs(&upgrade.name, &upgrade.call);
    let position = operand_position(&docs, key).ok_or("there is no such operand")?;
    let ty = upgrade.call.operands[position].parse().map_err(|_| "its type is not known")?;
    let value = Value::constant(&ty, value).map_err(|error| error.to_string())?.to_string();
    Ok(Some(Picked { position, name: docs[position].name.clone(), value, is_default: false }))
}

impl Timeline<'_> {
    /// Each of `args` is read by the newest release that takes it.
    pub(super) fn picking(&self, mut subject: Subject, args: &[(String, String)]) -> Subject {
        for arg @ (key, value) in args {
            let holders = self.holders(&subject.name);
            let mut readings: Vec<_> = holders.map(|holder| read(holder, &subject, arg)).collect();
            if readings.is_empty() {
                let old = self.upgrades().find(|one| one.name == subject.name);
                readings.extend(old.map(|upgrade| read_old(upgrade, arg)));
            }
            match readings.into_iter().min_by_key(Result::is_err) {
                Some(Ok(Some(picked))) => {
                    subject.picked.retain(|other| other.position != picked.position);
                    subject.picked.push(picked);
                }
                Some(Err(why)) => {
                    subject.left_out.push(format!("`{key}={value}` is left out: {why}."))
                }
                Some(Ok(None)) | None => {}
            }
        }
        self.without_spelling_choices(subject)
    }
}

impl Subject {
    /// Whether this release's intrinsic has the picked operands, and lowers with them somewhere.
    pub fn is_taken_by(&self, release: &Release, intrinsic: &Intrinsic) -> bool {
        if self.picked.iter().all(|one| one.is_default) {
            return true;
        }
        let Some(question) = question(release, intrinsic, &self.setting()) else { return false };
        let (answer, count) = (question.answer(), intrinsic.signature.operands.len());
        let is_refused = |position| answer.problems.iter().any(|one| one.operand == Some(position));
        let lowers = answer.status != Status::Unsupported || answer.suggestion.is_some();
        (lowers || !release.has(Stage::Lowering))
            && self
                .picked
                .iter()
                .all(|one| one.is_default || one.position < count && !is_refused(one.position))
    }

    /// Whether a variant has the picked value for each choice.
    pub fn is_variant(&self, intrinsic: &Intrinsic, variant: &Variant) -> bool {
        intrinsic.lowering.chosen(&variant.key).all(|(position, value)| {
            let picked = self.picked.iter().find(|one| one.position == position);
            picked.is_none_or(|one| {
                one.value.parse().unwrap_or(i64::from(one.value == "true")) == value
            })
        })
    }

    /// The old call of `upgrade`, with the operands that make `ir` this subject's call. `None` if
    /// none do, as with `barrier0` for another barrier than 0.
    pub fn as_old_call(&self, upgrade: &Upgrade, ir: &Snippet) -> Option<Self> {
        let (mut old, docs) =
            (Self::named(&upgrade.name), fate::docs(&upgrade.name, &upgrade.call));
        old.left_out.clone_from(&self.left_out);
        if self.picked.is_empty() {
            return Some(old);
        }
        with_instructions(&ir.body, |all| {
            let call = all.iter().find(|it| is_call_of(it, &full_name(&self.name)))?;
            for Picked { position, name, value, .. } in &self.picked {
                let given = call.operands.get(*position)?.text;
                let conversion = all.iter().find(|it| it.result == Some(Name(given)));
                let (source, value) = match conversion {
                    // The old operand is an integer, and the new one whether that is not 0.
                    Some(it) if it.op == Opcode::ICmp => {
                        (it.operands.first()?.text, u8::from(value == "true").to_string())
                    }
                    _ => (given, value.clone()),
                };
                match source.strip_prefix("%op").and_then(|at| at.parse::<usize>().ok()) {
                    Some(position) => {
                        let name = docs.get(position)?.name.clone();
                        old.picked.push(Picked { position, name, value, is_default: false });
                    }
                    None if source.starts_with('%') => old.left_out.push(format!(
                        "`{name}={value}` is left out: this call takes it in another type."
                    )),
                    None => (source == value).then_some(())?,
                }
            }
            Some(old)
        })
    }
}

/// As [`fate::lines`], with the picked constants in it.
pub fn lines(snippet: &Snippet, docs: &[OperandDoc], picked: &[Picked]) -> Vec<String> {
    let value =
        |at: usize| picked.iter().find(|one| one.position == at).map(|one| one.value.clone());
    let mut body = snippet.body_with(|at| value(at).unwrap_or_else(|| format!("%op{at}")));
    // The one operand that the survey gives as a number is a load's alignment.
    if let Some(alignment) = value(snippet.operands.len()) {
        for line in &mut body {
            if let Some((load, rest)) = line.split_once(", align ") {
                let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
                *line = format!("{load}, align {alignment}{rest}");
            }
        }
    }
    fate::lines(&Snippet { body, ..snippet.clone() }, docs)
}

/// For inline asm, whose PTX has a register for each ordinary operand.
pub fn in_registers(picked: &[Picked], ptx: &[String]) -> Vec<String> {
    let words = || {
        ptx.iter().flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"%_".contains(c)))
    };
    let held =
        picked.iter().filter(|one| words().any(|word| word.strip_prefix('%') == Some(&one.name)));
    held.map(|one| format!("Give `%{}` the value {}.", one.name, one.value)).collect()
}
