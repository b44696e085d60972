//! `.version`, `.target` and `.address_size`, which start a module in that order.

use super::{
    cursor::{Cursor, Read, quoted},
    reader::Reader,
    scopes::nearest,
};
use crate::finding::{Finding, Repair};
use ptx_explorer_measured::Cell;
use ptx_explorer_ptx::{Header, Sm, TokenKind};
use ptx_explorer_source::{Code, Edit, newline};

pub const ORDER: [&str; 3] = [".version", ".target", ".address_size"];
/// So many before a part of the header are passed over as one fault.
const STRAY_TOKENS: usize = 32;
const OPTIONS: [&str; 4] = ["texmode_unified", "texmode_independent", "debug", "map_f64_to_f32"];

/// The words that the header has.
#[derive(Default)]
pub struct Words<'a> {
    pub version: Option<&'a str>,
    pub sms: Vec<&'a str>,
    pub debug: Option<&'a str>,
    texture_mode: Option<&'a str>,
}

fn version<'a>(reader: &mut Reader<'a>, words: &mut Words<'a>) -> Read<()> {
    let parts = reader.at.peek().split_once('.');
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if reader.at.is_on_new_line()
        || !parts.is_some_and(|(major, minor)| is_number(major) && is_number(minor))
    {
        return Err(reader.at.expected("a version such as 8.7"));
    }
    words.version = Some(reader.at.take());
    Ok(())
}

fn is_sm(word: &str) -> bool {
    word.starts_with("sm_") || word.starts_with("compute_")
}

/// What follows `.target`.
pub fn target<'a>(reader: &mut Reader<'a>, words: &mut Words<'a>) -> Read<()> {
    let first = reader.at.peek();
    if words.sms.is_empty() && !is_sm(first) {
        let meant = first
            .parse::<Sm>()
            .ok()
            .map(|sm| Repair::writing(None, reader.at.span(first), &sm.to_string()));
        return Err(reader.at.expected("an sm such as `sm_90a`").repair(meant).into());
    }
    for word in reader.at.list(|at| at.name())? {
        match word {
            _ if is_sm(word) => words.sms.push(word),
            "debug" => words.debug = Some(word),
            "map_f64_to_f32" => reader.error(
                Code::Directive,
                word,
                "`map_f64_to_f32` is only for an sm without doubles",
            ),
            "texmode_unified" | "texmode_independent" => {
                if words.texture_mode.replace(word).is_some_and(|other| other != word) {
                    reader.error(Code::Directive, word, "a module has only one `texmode`");
                }
                reader.has_samplers |= word == "texmode_independent";
            }
            _ => {
                let finding = reader.at.error(
                    Code::Directive,
                    word,
                    format!("{} is not an option of `.target`", quoted(word)),
                );
                let near = nearest(word, OPTIONS)
                    .map(|near| Repair::writing(None, reader.at.span(word), near));
                reader.report(finding.repair(near));
            }
        }
    }
    Ok(())
}

fn address_size(reader: &mut Reader<'_>) -> Read<()> {
    if reader.at.integer()? != 64 {
        let message = format!("ptxas {} takes only addresses of 64 bits", reader.grammar.ptxas);
        reader.error(Code::Directive, reader.at.last, message);
    }
    Ok(())
}

/// A directive that the header must have here.
fn missing(reader: &Reader<'_>, keyword: &str, aimed: Cell) -> Finding {
    let (source, own) = (reader.at.source, Header::parse(reader.at.source));
    let (line, is_elsewhere, rank) = match keyword {
        ".version" => (format!(".version {}", aimed.ptx), own.version.is_some(), "start with"),
        _ => (format!(".target {}", aimed.sm), own.target.is_some(), "go on with"),
    };
    let place = Some(reader.at.peek()).filter(|next| !next.is_empty()).unwrap_or(reader.at.last);
    let edit = Edit::insert(reader.at.span(place).start, format!("{line}{}", newline(source)));
    let can_add = !is_elsewhere && reader.at.token().is_some();
    let finding =
        reader.at.error(Code::Directive, place, format!("a module must {rank} `{keyword}`"));
    finding
        .help("Its header is `.version`, `.target` and `.address_size`, in this order.".to_owned())
        .repair(can_add.then(|| Repair::guess(format!("Add `{line}`"), vec![edit])))
}

/// Where `keyword` stands, if that is soon and no other part of the header comes first.
fn soon<'a>(mut at: Cursor<'a>, keyword: &str) -> Option<Cursor<'a>> {
    for _ in 0..STRAY_TOKENS {
        if ORDER.contains(&at.peek()) {
            break;
        }
        at.take();
    }
    (at.peek() == keyword).then_some(at)
}

/// `aimed` is what a missing directive is offered as.
pub fn header<'a>(reader: &mut Reader<'a>, aimed: Cell) -> Words<'a> {
    let mut words = Words::default();
    for keyword in ORDER {
        let is_misspelt = nearest(reader.at.peek(), [keyword]).is_some();
        if is_misspelt {
            let word = reader.at.peek();
            let finding = reader.at.error(
                Code::Directive,
                word,
                format!("{} is not a directive of PTX", quoted(word)),
            );
            reader.report(finding.repair(Repair::writing(None, reader.at.span(word), keyword)));
        } else if reader.at.peek() != keyword {
            if keyword == ".address_size" {
                continue;
            }
            reader.report(missing(reader, keyword, aimed));
            let Some(later) = soon(reader.at, keyword) else { continue };
            reader.at = later;
        }
        loop {
            reader.at.take();
            let read = match keyword {
                ".version" => version(reader, &mut words),
                ".target" => target(reader, &mut words),
                _ => address_size(reader),
            };
            if let Err(fault) = read {
                reader.report(*fault);
                while !reader.at.is_on_new_line()
                    && !reader.at.is_at(TokenKind::Directive)
                    && !reader.at.take().is_empty()
                {}
            }
            if let Some(mark) = reader.at.take_if(";") {
                let finding =
                    reader.at.error(Code::Syntax, mark, format!("`{keyword}` has no `;`"));
                reader.report(finding.repair(reader.at.removal(mark)));
            }
            if (keyword, reader.at.peek()) != (".target", ".target") {
                break;
            }
        }
    }
    words
}
