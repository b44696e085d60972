//! `.file`, `.loc` and `.section`, which also give a diagnostic its place in the source.

use super::{
    cursor::{Cursor, Read, quoted},
    facts::Fact,
    names::redefined,
    reader::{Location, Reader},
};
use ptx_explorer_ptx::{Constant, TokenKind, source_map};
use ptx_explorer_source::{Code, Lines};

const DATA: [&str; 4] = [".b8", ".b16", ".b32", ".b64"];

/// What follows `.file`.
pub fn file(reader: &mut Reader<'_>) -> Read<()> {
    let (number, place) = (reader.at.integer()?, reader.at.last);
    reader.at.string()?;
    if !reader.debug.files.insert(number) {
        reader.error(Code::Redefined, place, format!("two files have the number {number}"));
    }
    // Its time and its size.
    for _ in 0..2 {
        if reader.at.eat(",") {
            reader.at.integer()?;
        }
    }
    Ok(())
}

fn location(at: &mut Cursor<'_>) -> Read<Location> {
    Ok([at.integer()?, at.integer()?, at.integer()?])
}

/// What follows `.loc`.
pub fn loc(reader: &mut Reader<'_>) -> Read<()> {
    let own = location(&mut reader.at)?;
    reader.debug.locations.insert(own);
    if !reader.at.eat(",") {
        return Ok(());
    }
    reader.at.expect("function_name")?;
    if !reader.at.eat(".debug_str") {
        reader.debug.wanted_labels.push(reader.at.name()?);
    }
    if reader.at.eat("+") {
        reader.at.integer()?;
    }
    reader.at.expect(",")?;
    let keyword = reader.at.expect("inlined_at")?;
    reader.require(Fact::InlinedAt, keyword);
    if !reader.debug.locations.contains(&location(&mut reader.at)?) && !reader.is_fragment {
        reader.error(Code::Directive, reader.at.since(keyword), "no earlier `.loc` has this place");
    }
    Ok(())
}

/// A number, a label or a section, or a sum or a difference of those.
fn datum(at: &mut Cursor<'_>) -> Read<()> {
    loop {
        let is_section = at.is_at(TokenKind::Directive) && !DATA.contains(&at.peek());
        let is_number = Constant::parse(at.peek()).and_then(Constant::integer).is_some();
        if !is_section && !at.is_at_name() && !is_number {
            return Err(at.expected("a number or a label"));
        }
        at.take();
        let is_signed = at.is_at(TokenKind::Number) && at.peek().starts_with('-');
        if !is_signed && !at.eat("+") && !at.eat("-") {
            return Ok(());
        }
    }
}

fn section_data(reader: &mut Reader<'_>) -> Read<()> {
    if !reader.at.is_at(TokenKind::Directive) {
        return Err(reader.at.expected("the name of a section"));
    }
    while reader.at.has_joined() {
        reader.at.take();
    }
    reader.at.take();
    reader.at.expect("{")?;
    while !reader.at.eat("}") {
        if DATA.contains(&reader.at.peek()) {
            reader.at.take();
            reader.at.list(datum)?;
        } else if reader.at.is_at_name() {
            let label = reader.at.name()?;
            reader.at.expect(":")?;
            reader.require(Fact::SectionLabel, label);
            if let Some(earlier) = reader.debug.labels.replace(label) {
                redefined(reader, label, earlier);
            }
        } else {
            return Err(reader.at.expected("data, a label or `}`"));
        }
    }
    Ok(())
}

/// What follows `.section`.
pub fn section(reader: &mut Reader<'_>) {
    reader.debug.has_section = true;
    let Err(fault) = section_data(reader) else { return };
    reader.report(*fault);
    while !matches!(reader.at.peek(), "" | ".section") && reader.at.take() != "}" {}
}

/// `debug` is that word, if `.target` has it.
pub fn finish(reader: &mut Reader<'_>, debug: Option<&str>) {
    if let Some(word) = debug.filter(|_| !reader.debug.has_section) {
        reader.error(
            Code::Directive,
            word,
            "the target has `debug`, and the module has no `.section` for it",
        );
    }
    let mut wanted = reader.debug.wanted_labels.iter().copied().filter(|_| !reader.is_fragment);
    if let Some(label) = wanted.find(|label| !reader.debug.labels.contains(label)) {
        reader.error(
            Code::Undefined,
            label,
            format!("no `.section` has the label {}", quoted(label)),
        );
    }
}

pub fn place_findings(reader: &mut Reader<'_>) {
    if reader.findings.is_empty() || reader.debug.locations.is_empty() {
        return;
    }
    let (map, lines) = (source_map(reader.at.source), Lines::new(reader.at.source));
    for finding in &mut reader.findings {
        if let Some(span) = finding.span {
            finding.source = map.stack(lines.line(span.start), &[]);
        }
    }
}
