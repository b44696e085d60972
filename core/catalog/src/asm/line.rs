//! Inline asm from PTX that a user wrote, and a list of its operands.

use super::{Binding, Effects, InlineAsm, Piece, Role, Style, binding::natural_count, build};
use crate::limits::ASM_BYTES;
use llvm_ir_parser::{Type, Value};
use ptx_explorer_ptx::{
    InstructionName, OwnedStatement, StateSpace, StatementKind, Token, TokenKind,
    asm::{Reference, references},
    statements,
};
use ptx_explorer_written::is_special_register;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    #[error("there is no PTX instruction here")]
    Empty,
    #[error("the PTX and its operands are at most {} KiB each", ASM_BYTES >> 10)]
    TooLong,
    #[error(
        "`{0}` is not an operand: {1}. Write `a: i32`, `=d: float` for a result, or `+acc: <4 x float>`"
    )]
    BadOperand(String, String),
    #[error("two operands are called `{0}`")]
    Repeated(String),
    #[error("`{0}` is not an operand, a special register, or declared by `.reg`")]
    UnknownRegister(String),
    #[error("the PTX does not use the operand `{0}`")]
    Unused(String),
    #[error("`{name}` has the type `{ty}`, which does not go into {registers} PTX register(s)")]
    NoRegister { name: String, ty: Type, registers: usize },
}

struct Named {
    name: String,
    binding: Binding,
    is_used: bool,
}

impl Named {
    fn does_not_fit(&self, registers: usize) -> LineError {
        LineError::NoRegister { name: self.name.clone(), ty: self.binding.ty.clone(), registers }
    }
}

fn operand(at: usize, text: &str) -> Result<Named, LineError> {
    let refuse = |why: String| LineError::BadOperand(text.into(), why);
    let (role, rest) = match text.split_at_checked(1) {
        Some(("=", rest)) => (Role::Output, rest),
        Some(("+", rest)) => (Role::Tied, rest),
        _ => (Role::Input, text),
    };
    let (name, ty) = match rest.split_once(':') {
        Some((name, ty)) => (name.trim().trim_start_matches('%').to_owned(), ty),
        None => (format!("a{at}"), rest),
    };
    let is_name = name.starts_with(char::is_alphabetic)
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
    if !is_name || name == "result" && role != Role::Output {
        return Err(refuse(format!("`{name}` cannot be its name")));
    }
    let ty = Type::from_mangled(ty.trim())
        .map_or_else(|| ty.parse(), Ok)
        .map_err(|error| refuse(format!("{error}")))?;
    let value = Value::Local(name.clone()).to_string();
    let binding = Binding { role, ty, value, registers: 0, cast_to: None, is_short: false };
    Ok(Named { name, binding, is_used: false })
}

/// The number of a word such as `$1`.
fn numbered_operand(word: &str) -> Option<usize> {
    match references(word).next()? {
        (span, Reference::Operand(number)) if span.range() == (0..word.len()) => Some(number),
        _ => None,
    }
}

/// Which operand a token names, and which of its registers if it names just one.
fn find(operands: &[Named], token: Token<'_>) -> Option<(usize, Option<usize>)> {
    let Some(name) = token.text.strip_prefix('%') else {
        return numbered_operand(token.text).filter(|&at| at < operands.len()).map(|at| (at, None));
    };
    let named = |name: &str| operands.iter().position(|one| one.name == name);
    if let Some(at) = name.parse().ok().filter(|&at| at < operands.len()).or_else(|| named(name)) {
        return Some((at, None));
    }
    let (name, part) = name.rsplit_once('_')?;
    Some((named(name)?, Some(part.parse().ok()?)))
}

/// The address space of an instruction's first, second… address. A tensor map's is generic, and an
/// mbarrier's is shared.
pub(super) fn address_space(
    name: Option<InstructionName<'_>>,
    nth: usize,
    is_tensor_map: bool,
) -> u32 {
    let number = |space| match space {
        StateSpace::Global => Some(1),
        StateSpace::Shared | StateSpace::ClusterShared => Some(3),
        StateSpace::Const => Some(4),
        StateSpace::Local => Some(5),
        _ => None,
    };
    let spaces: Vec<u32> = name.iter().flat_map(|name| name.spaces()).filter_map(number).collect();
    match spaces.get(nth) {
        _ if is_tensor_map => 0,
        Some(&space) => space,
        None if spaces.contains(&3) => 3,
        None => 0,
    }
}

struct Reader {
    operands: Vec<Named>,
    declared: Vec<String>,
    text: Vec<Piece>,
}

impl Reader {
    fn require_known(&self, register: &str) -> Result<(), LineError> {
        let stem = register.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_declared = self.declared.iter().any(|name| name == register || name == stem);
        if is_declared || is_special_register(register) {
            Ok(())
        } else {
            Err(LineError::UnknownRegister(register.into()))
        }
    }

    fn statement(&mut self, line: &OwnedStatement) -> Result<(), LineError> {
        let (statement, instruction) = (line.parse(), line.instruction_name());
        if let Some(declaration) =
            statement.declaration().filter(|_| statement.declares_registers())
        {
            self.declared.extend(declaration.variables.iter().map(|one| one.name.to_owned()));
        }
        let lanes = instruction.and_then(InstructionName::vector_length);
        let tokens: Vec<_> = line.tokens().collect();
        let (mut addresses, mut in_address, mut in_braces) = (0, false, false);
        for (position, &token) in tokens.iter().enumerate() {
            match token.text {
                "[" | "]" => {
                    (in_address, addresses) =
                        (token.text == "[", addresses + usize::from(in_address))
                }
                "{" | "}" => in_braces = token.text == "{" && instruction.is_some(),
                _ => {}
            }
            let Some((at, part)) = find(&self.operands, token) else {
                let is_register =
                    token.kind == TokenKind::Register || numbered_operand(token.text).is_some();
                if is_register && !statement.declares_registers() {
                    self.require_known(token.text)?;
                }
                self.text.push(Piece::Text(token.text.into()));
                continue;
            };
            let is_solid = |token: &&Token<'_>| token.kind != TokenKind::Space;
            let next = tokens[position + 1..].iter().find(is_solid).map(|token| token.text);
            let is_alone = next == Some("}")
                && tokens[..position].iter().rfind(is_solid).is_some_and(|token| token.text == "{");
            let Named { binding, is_used, .. } = &mut self.operands[at];
            if !std::mem::replace(is_used, true) {
                binding.registers = match (&binding.ty, lanes) {
                    (Type::Vector(..), Some(lanes)) if !in_braces || part.is_some() || is_alone => {
                        lanes
                    }
                    (ty @ Type::Vector(..), _)
                        if in_braces || part.is_some() || ty.bits() > Some(64) =>
                    {
                        natural_count(ty)
                    }
                    (ty, _) if part.is_some() => natural_count(ty),
                    _ => 1,
                };
                if let (Type::Ptr(own), true) = (&binding.ty, in_address) {
                    let wanted = address_space(instruction, addresses, next == Some(","));
                    // Tensor memory has no modifier, and a cluster's window holds the block's.
                    let fits = *own == wanted || *own == 6 || (*own, wanted) == (7, 3);
                    binding.cast_to = (!fits && (*own == 0 || wanted == 0)).then_some(wanted);
                    binding.is_short = matches!(binding.cast_to.unwrap_or(*own), 3 | 6 | 7);
                }
            }
            let count = binding.registers;
            if part.is_some_and(|part| part >= count) || binding.register().is_none() {
                let registers = part.map_or(count, |part| count.max(part.saturating_add(1)));
                return Err(self.operands[at].does_not_fit(registers));
            }
            let is_wrapped = part.is_none() && count > 1 && !in_braces;
            self.text.extend(is_wrapped.then(|| Piece::Text("{".into())));
            for (nth, part) in part.map_or(0..count, |part| part..part + 1).enumerate() {
                self.text.extend((nth > 0).then(|| Piece::Text(", ".into())));
                self.text.push(Piece::Register(at, part));
            }
            self.text.extend(is_wrapped.then(|| Piece::Text("}".into())));
        }
        self.text.extend(statement.is_unfinished().then(|| Piece::Text(";".into())));
        Ok(())
    }
}

/// `operands` is a list such as `=d: float, a: ptr addrspace(1), +acc: <4 x float>`. The PTX names
/// each as `%a`, or by its position as `%1` or `$1`, and one register of a vector as `%acc_0`.
pub fn from_line(ptx: &str, operands: &str, style: &Style) -> Result<InlineAsm, LineError> {
    if ptx.len().max(operands.len()) > ASM_BYTES {
        return Err(LineError::TooLong);
    }
    let listed = operands.split([',', '\n']).map(str::trim).filter(|text| !text.is_empty());
    let operands: Vec<Named> =
        listed.enumerate().map(|(at, text)| operand(at, text)).collect::<Result<_, _>>()?;
    let is_repeated =
        |&at: &usize| operands[..at].iter().any(|other| other.name == operands[at].name);
    if let Some(at) = (0..operands.len()).find(is_repeated) {
        return Err(LineError::Repeated(operands[at].name.clone()));
    }
    let mut lines = statements(ptx);
    if lines.iter().all(|line| line.instruction().is_none()) {
        return Err(LineError::Empty);
    }
    // Declarations and labels need a scope, or a second copy of the call would define them again.
    let defines = lines.iter().any(|line| line.declares_registers() || line.is_label());
    if defines && lines[0].kind != StatementKind::Open {
        lines = [statements("{"), lines, statements("}")].concat();
    }
    let lines: Vec<_> = lines.iter().map(|line| OwnedStatement::new(line.text)).collect();
    let mut reader = Reader { operands, declared: Vec::new(), text: Vec::new() };
    for (at, line) in lines.iter().enumerate() {
        reader.text.extend((at > 0).then(|| Piece::Text(" ".into())));
        reader.statement(line)?;
    }
    if let Some(unused) = reader.operands.iter().find(|one| !one.is_used) {
        return Err(LineError::Unused(unused.name.clone()));
    }
    let bindings: Vec<_> = reader.operands.iter().map(|one| one.binding.clone()).collect();
    let mut effects = Effects::of(&lines);
    effects.side_effect |= bindings.iter().all(|one| one.role == Role::Input);
    build(&reader.text, &bindings, effects, style)
        .map_err(|at| reader.operands[at].does_not_fit(bindings[at].registers))
}
