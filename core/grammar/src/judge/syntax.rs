//! Cuts an instruction's text into its operands, and finds the punctuation that ptxas cannot read.

use super::answer::{Fault, FaultKind, Guess};
use ptx_explorer_ptx::{Instruction, Statement, Token, TokenKind, code_tokens};
use ptx_explorer_source::Span;

fn ends_value(token: Token<'_>) -> bool {
    token.is_name() || token.kind == TokenKind::Number || matches!(token.text, "]" | "}")
}

fn starts_value(token: Token<'_>) -> bool {
    token.is_name()
        || token.kind == TokenKind::Number && !token.text.starts_with('-')
        || token.text == "{"
}

fn fault<'a>(place: &'a str, message: String, guess: Option<(&str, String)>) -> Fault<'a> {
    let guess = guess.map(|(title, with)| Guess { title: title.into(), replace: place, with });
    Fault { guess, ..Fault::new(FaultKind::Syntax, place, message) }
}

/// What is wrong with `token` standing after `previous`. Both are of `text`.
fn misplaced<'a>(text: &'a str, previous: Token<'a>, token: Token<'a>) -> Option<Fault<'a>> {
    let (before, own) = (previous.text, token.text);
    if ends_value(previous) && (starts_value(token) || own == "@") {
        let between = &text[Span::of(text, before).end..Span::of(text, own).start];
        let mark = if between.contains('\n') || own == "@" { ';' } else { ',' };
        let guess = (&*format!("Add `{mark}`"), format!("{before}{mark}"));
        return Some(fault(before, format!("`{mark}` is missing after `{before}`"), Some(guess)));
    }
    if matches!(before, "," | "[" | "{") && matches!(own, "," | ";" | "]" | "}") {
        let comma = [own, before].into_iter().find(|&text| text == ",");
        let message = format!("an operand is missing between `{before}` and `{own}`");
        return Some(fault(
            comma.unwrap_or(own),
            message,
            comma.map(|_| ("Remove the comma", String::new())),
        ));
    }
    if previous.is_name() && before != "WARP_SZ" && own.starts_with('-') {
        let message =
            format!("PTX cannot subtract from `{before}`, but can add a negative number to it");
        return Some(fault(own, message, Some(("Write `+-`", format!("+{own}")))));
    }
    (before == "+" && token.is_name() && own != "WARP_SZ").then(|| {
        fault(
            own,
            format!("only a constant can be added within an operand, and `{own}` is none"),
            None,
        )
    })
}

/// The text of each operand.
pub fn operand_texts<'a>(
    statement: &Statement<'a>,
    instruction: &Instruction<'a>,
) -> Result<Vec<&'a str>, Box<Fault<'a>>> {
    let text = statement.text;
    let rest = &text[Span::of(text, instruction.name.text).end..];
    let (mut texts, mut operand, mut open) = (Vec::new(), None::<Span>, Vec::new());
    // So that a comma before the first operand is one too many.
    let mut previous = Token { kind: TokenKind::Punctuation, text: "," };
    for token in
        code_tokens(rest).filter(|token| token.text != ";" || !instruction.operands.is_empty())
    {
        // The operator, which is read as a register that has no name.
        let token =
            if token.text == "%" { Token { kind: TokenKind::Punctuation, ..token } } else { token };
        if let Some(fault) = misplaced(text, previous, token) {
            return Err(fault.into());
        }
        match token.text {
            "[" | "{" | "(" => open.push(token.text),
            close @ ("]" | "}" | ")")
                if !matches!(
                    (open.pop(), close),
                    (Some("["), "]") | (Some("{"), "}") | (Some("("), ")")
                ) =>
            {
                return Err(fault(close, format!("this `{close}` closes nothing"), None).into());
            }
            _ => {}
        }
        let span = Span::of(text, token.text);
        if token.text == ";" || token.text == "," && open.is_empty() {
            texts.extend(operand.take().map(|span| &text[span.range()]));
        } else {
            operand =
                Some(Span { start: operand.map_or(span.start, |own| own.start), end: span.end });
        }
        previous = token;
    }
    texts.extend(operand.map(|span| &text[span.range()]));
    match open.pop() {
        Some(open) => Err(fault(open, format!("this `{open}` is not closed"), None).into()),
        None => Ok(texts),
    }
}
