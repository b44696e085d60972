//! One instruction: where it ends, the names in it, and what the grammar says of it.

use super::{
    calls,
    cursor::{Cursor, Read, is_identifier, quoted},
    names::{branch_to, resolve},
    reader::Reader,
    symbol::{Place, Symbol, Variable},
    variables::SPACES,
};
use crate::judged::needs;
use ptx_explorer_grammar::{Binding, judge};
use ptx_explorer_ptx::{
    Constant, Instruction, InstructionName, Opcode, StateSpace, Statement, Token, TokenKind,
};
use ptx_explorer_source::Code;

const PUNCTUATION: &str = ",[]{}()+-*/!~|&^<>?:";

/// Whether the next token, which starts a line, starts another statement. `has_operand` tells that
/// the last token ends an operand, and is not the instruction's name.
fn starts_statement(at: &Cursor<'_>, has_operand: bool) -> bool {
    match at.peek() {
        "@" | ".loc" | ".pragma" => true,
        "{" => has_operand,
        word if SPACES.contains(&word) => has_operand || word == ".reg",
        _ if at.is_at_name() && at.peek_second() == ":" => true,
        word => {
            let name = InstructionName::new(word);
            let has_modifier = at.is_at(TokenKind::Word) && word.contains('.');
            match name.opcode {
                Opcode::Unknown => has_operand && has_modifier,
                opcode => has_operand || has_modifier || opcode == Opcode::Ret,
            }
        }
    }
}

/// Takes an instruction up to its `;`, or to where that is missing. Gives the tokens of its operands.
fn operand_tokens<'a>(at: &mut Cursor<'a>) -> Read<Vec<Token<'a>>> {
    if at.eat("@") {
        at.eat("!");
        if !at.is_at_name() {
            return Err(at.expected("a predicate"));
        }
        at.take();
    }
    if !at.is_at(TokenKind::Word) || at.peek_second() == ":" {
        return Err(at.expected("an instruction"));
    }
    at.take();
    let (mut all, mut depth) = (Vec::<Token<'a>>::new(), 0usize);
    while let Some(token) = at.token().filter(|token| token.text != ";") {
        let is_complete = all
            .last()
            .is_none_or(|last| last.kind != TokenKind::Punctuation || "]})".contains(last.text));
        let ends_line = is_complete && at.is_on_new_line();
        if depth == 0 && (token.text == "}" || ends_line && starts_statement(at, !all.is_empty())) {
            break;
        }
        depth =
            (depth + usize::from(token.text == "{")).saturating_sub(usize::from(token.text == "}"));
        all.push(token);
        at.take();
    }
    Ok(all)
}

fn is_number(text: &str) -> bool {
    let digits = match text.trim_start_matches('-').split_at_checked(2) {
        Some(("0f" | "0F", digits)) => digits.len() == 8,
        Some(("0d" | "0D", digits)) => digits.len() == 16,
        _ => true,
    };
    digits && Constant::parse(text).is_some()
}

/// The first token that cannot stand where it does, with the rest of the sentence.
fn token_fault<'a>(tokens: &[Token<'a>]) -> Option<(&'a str, &'static str)> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    tokens.iter().enumerate().find_map(|(at, token)| {
        let before = text(at.wrapping_sub(1));
        let is_comparison = matches!(before, "=" | "<" | ">" | "!") || text(at + 1) == "=";
        let fault = match token.kind {
            TokenKind::Number if !is_number(token.text) => "is not a number that PTX has",
            TokenKind::Text => "cannot be an operand",
            TokenKind::Directive if matches!(before, "," | "[" | "{" | "+") => {
                "cannot be an operand"
            }
            TokenKind::Punctuation if token.text == "=" && is_comparison => return None,
            TokenKind::Punctuation if !PUNCTUATION.contains(token.text) => {
                "cannot stand in an instruction"
            }
            _ => return None,
        };
        Some((token.text, fault))
    })
}

/// What the instruction may not do with a variable in `.param`, to follow its name.
fn parameter_fault(instruction: &Instruction<'_>, variable: &Variable<'_>) -> Option<&'static str> {
    Some(match (instruction.name.opcode, variable.place) {
        (Opcode::St, Place::Parameter | Place::KernelParameter) => {
            "is a parameter, which cannot be written"
        }
        (Opcode::Ld, Place::Result) => "is the function's result, which cannot be read",
        (Opcode::Ld | Opcode::St, Place::Body) if instruction.guard.is_some() => {
            "is for a call, so an access to it cannot have a guard"
        }
        (Opcode::Mov, Place::Body) => "is for a call, so it has no address",
        _ => return None,
    })
}

fn check_name<'a>(reader: &mut Reader<'a>, instruction: &Instruction<'a>, word: &'a str) {
    let (name, part) = word.split_once('.').unwrap_or((word, ""));
    if !is_identifier(name) && !name.contains(':') {
        return;
    }
    if instruction.name.opcode == Opcode::Bra
        && instruction.guard.is_none_or(|guard| guard.predicate != word)
    {
        return branch_to(reader, word, word);
    }
    let has_part = |lanes: usize| {
        ["xyzw", "rgba"].iter().any(|all| part.len() == 1 && all[..lanes].contains(part))
    };
    let fault = match resolve(reader, name) {
        Some(Symbol::Variable(one)) if one.space.is_param() => {
            parameter_fault(instruction, &one).map(Into::into)
        }
        Some(Symbol::Variable(Variable { space: StateSpace::Reg, lanes: Some(lanes), .. })) => {
            (!part.is_empty() && !has_part(lanes)).then(|| format!("has no element `.{part}`"))
        }
        None if !part.is_empty()
            && !has_part(4)
            && reader.grammar.special_register(name).is_some() =>
        {
            Some(format!("has no element `.{part}`"))
        }
        Some(Symbol::Callees(_)) => Some("is only for a call".into()),
        _ => None,
    };
    if let Some(fault) = fault {
        reader.error(Code::Operand, word, format!("{} {fault}", quoted(name)));
    }
}

/// Whether the grammar has no fault to find.
fn against_grammar<'a>(reader: &mut Reader<'a>, statement: &Statement<'a>) -> bool {
    let binding = |name: &str| reader.scopes.find(name).map_or(Binding::Unknown, Symbol::binding);
    let mut judgement = judge(reader.grammar, statement, &binding, reader.aim.cell);
    let places = judgement.requires.iter().map(|one| one.of).chain(judgement.narrow);
    for (on, place) in needs(reader.grammar, &judgement).zip(places) {
        let is_narrow = judgement.narrow.is_some_and(|register| register == place);
        let what =
            || if is_narrow { "an address in a register of 32 bits".into() } else { quoted(place) };
        reader.need(on, place, what);
    }
    judgement.requires.retain(|one| reader.is_news(one.on, one.of));
    if let Some(finding) = reader.with_surroundings(|it| it.finding(&judgement)) {
        reader.report(finding);
    }
    judgement.fault.is_none()
}

pub fn instruction(reader: &mut Reader<'_>) -> Read<()> {
    let first = reader.at.peek();
    let tokens = operand_tokens(&mut reader.at)?;
    let statement = Statement::parse(reader.at.since(first));
    let last = reader.at.last;
    let is_cut_off = matches!(last, "," | ":");
    match (token_fault(&tokens), statement.instruction()) {
        (Some((place, fault)), _) => {
            reader.error(Code::Syntax, place, format!("{} {fault}", quoted(place)))
        }
        (None, Some(instruction)) if !is_cut_off => {
            let is_call = instruction.name.opcode == Opcode::Call;
            let is_sound = against_grammar(reader, &statement);
            let names =
                tokens.iter().filter(|token| token.is_name() && !is_call).map(|token| token.text);
            if is_sound {
                for word in instruction.guard.map(|guard| guard.predicate).into_iter().chain(names)
                {
                    check_name(reader, instruction, word);
                }
            }
            // A modifier that stands apart would be taken for an operand.
            if is_sound
                && is_call
                && tokens.first().is_none_or(|first| first.kind != TokenKind::Directive)
            {
                calls::check(reader, instruction);
            }
        }
        _ => {
            let finding = reader.at.error(
                Code::Syntax,
                last,
                format!("an instruction cannot end with `{last}`"),
            );
            reader.report(finding.repair(reader.at.removal(last)));
        }
    }
    // A line that is pasted alone often comes without it.
    if reader.is_fragment && reader.at.token().is_none() { Ok(()) } else { reader.semicolon() }
}
