//! Chooses one of a name's lists of operands, and the values of its immediates.

use crate::asm::FormLine;
use ptx_explorer_grammar::{Form, OperandRule, describe};
use ptx_explorer_measured::Cell;
use ptx_explorer_ptx::{Constant, Operand, Role};
use serde::{Deserialize, Serialize};

/// The argument that chooses a form. Its value has a letter for each operand: `s` for a scalar, `v`
/// for a vector, `a` for an address and `p` for a pair. A number tells apart forms that are alike.
pub const FORM: &str = "form";

/// An immediate with more values than this is typed in.
const MOST_OPTIONS: usize = 64;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FormOption {
    /// The value of [`FORM`].
    pub form: String,
    pub chosen: bool,
    /// With long vectors abridged.
    pub operands: String,
    pub on_target: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct InstructionOperand {
    /// As the line has it, with a long vector abridged. The registers' names are made up.
    pub text: String,
    /// Written, not measured.
    pub role: String,
    /// What ptxas takes there, in words.
    pub takes: String,
    /// It must be a constant.
    pub immediate: bool,
    /// Every value of such an operand, if it has few.
    pub options: Vec<i64>,
}

pub(super) fn shape_of(operands: &[Operand<'_>]) -> String {
    let letter = |operand: &Operand<'_>| match operand {
        Operand::Vector(_) => 'v',
        Operand::Address(_) => 'a',
        Operand::Pair(_) => 'p',
        _ => 's',
    };
    operands.iter().map(letter).collect()
}

/// The value of [`FORM`] for each.
pub(super) fn keys(forms: &[Form<'_>]) -> Vec<String> {
    let letter = |rule: &&OperandRule| match rule {
        OperandRule::Scalar { .. } => 's',
        OperandRule::Vector { .. } => 'v',
        OperandRule::Address { .. } => 'a',
        OperandRule::Pair(_) => 'p',
    };
    let shapes: Vec<String> =
        forms.iter().map(|form| form.operands.iter().map(letter).collect()).collect();
    let key = |(at, shape): (usize, &String)| match shapes[..at]
        .iter()
        .filter(|&other| other == shape)
        .count()
    {
        0 if !shape.is_empty() => shape.clone(),
        earlier => format!("{shape}{}", earlier + 1),
    };
    shapes.iter().enumerate().map(key).collect()
}

/// The position of the form with this key, or else of one with as many operands, or of any where
/// there is no key. One that the target has comes first.
pub(super) fn choose(forms: &[Form<'_>], key: Option<&str>, cell: Option<Cell>) -> Option<usize> {
    let exact = keys(forms).iter().position(|own| Some(own.as_str()) == key);
    let is_as_long = |&at: &usize| {
        key.is_none_or(|key| {
            key.len() == forms[at].operands.len() && key.chars().all(|c| "svap".contains(c))
        })
    };
    let is_elsewhere = |&at: &usize| cell.is_some_and(|cell| !forms[at].on.contains(cell));
    exact.or_else(|| (0..forms.len()).filter(is_as_long).min_by_key(is_elsewhere))
}

/// `{%d_0, …, %d_31}`
fn abridged(operand: &str) -> String {
    let parts: Vec<&str> = operand.split(", ").collect();
    match parts[..] {
        [first, _, _, _, .., last] if first.starts_with('{') => format!("{first}, …, {last}"),
        _ => operand.into(),
    }
}

pub(super) fn options(
    name: &str,
    forms: &[Form<'_>],
    chosen: usize,
    cell: Option<Cell>,
) -> Vec<FormOption> {
    let option = |(at, (form, key)): (usize, (&Form<'_>, String))| {
        let operands = FormLine::new(name, form, |_| None).operands();
        let operands: Vec<String> = operands.iter().map(|(_, text)| abridged(text)).collect();
        FormOption {
            form: key,
            chosen: at == chosen,
            operands: operands.join(", "),
            on_target: cell.is_none_or(|cell| form.on.contains(cell)),
        }
    };
    forms.iter().zip(keys(forms)).enumerate().map(option).collect()
}

/// The position and the value of the immediate that an argument sets.
pub(super) fn constant(form: &Form<'_>, key: &str, text: &str) -> Result<(usize, i64), String> {
    let at = key.parse().ok().filter(|&at: &usize| at < form.operands.len());
    let rule = at.map(|at| form.operands[at]).filter(|rule| rule.is_immediate());
    let (Some(at), Some(rule @ OperandRule::Scalar { values, .. })) = (at, rule) else {
        return Err(format!("`{key}` is not `{FORM}`, nor the position of an immediate"));
    };
    let value = match Constant::parse(text.trim()) {
        Some(Constant::Signed(value)) => Some(value),
        Some(Constant::Unsigned(value)) => Some(value.cast_signed()),
        _ => None,
    };
    let is_taken = |&value: &i64| values.as_ref().is_none_or(|all| all.allow(value) != Some(false));
    let value = value.filter(is_taken);
    Ok((at, value.ok_or_else(|| format!("operand {at} may be {}, not `{text}`", describe(rule)))?))
}

pub(super) fn operands(form: &Form<'_>, line: &FormLine) -> Vec<InstructionOperand> {
    let operand = |(rule, (role, text)): (&&OperandRule, (Role, String))| {
        let options = match rule {
            OperandRule::Scalar { values: Some(values), .. }
                if rule.is_immediate() && !values.above && !values.below =>
            {
                values.iter().collect()
            }
            _ => Vec::new(),
        };
        let role = match role {
            Role::Read => "input",
            Role::Written => "result",
            Role::Updated => "input and result",
            Role::Address => "address",
            Role::Constant => "constant",
        };
        InstructionOperand {
            text: abridged(&text),
            role: role.into(),
            takes: describe(rule),
            immediate: matches!(rule, OperandRule::Scalar { .. }) && rule.is_immediate(),
            options: if options.len() <= MOST_OPTIONS { options } else { Vec::new() },
        }
    };
    form.operands.iter().zip(line.operands()).map(operand).collect()
}
