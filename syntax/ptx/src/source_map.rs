//! Reads `.file` and `.loc` into a map from the module's lines to its source.

use crate::{Directive, Module, Opcode, Statement, StatementKind, literal};
use ptx_explorer_source::{
    FileId, Lines, Location, LocationId, SourceMap, SourceMapBuilder, Span, base_name,
};
use std::collections::HashMap;

/// A file, a line and a column.
type Point = (FileId, u32, u32);

struct Reader<'a> {
    text: &'a str,
    lines: Lines<'a>,
    map: SourceMapBuilder,
    numbered: HashMap<u64, FileId>,
    /// By their names without folders, for comments. `None` where two have one name.
    named: HashMap<String, Option<FileId>>,
}

/// What is known within one function.
#[derive(Default)]
struct Body<'a> {
    /// That of the last `.loc`.
    current: Option<LocationId>,
    /// The last that has a line, on the way by which control comes here.
    context: Option<LocationId>,
    latest: HashMap<Point, LocationId>,
    /// The context of the first branch to each label.
    branches: HashMap<&'a str, Option<LocationId>>,
    /// Control does not fall out of the last instruction.
    has_left: bool,
}

fn has_lines(text: &str) -> bool {
    text.contains(".file") && text.contains(".loc")
}

pub fn source_map(text: &str) -> SourceMap {
    if has_lines(text) { Module::parse(text).source_map(text) } else { SourceMap::default() }
}

impl<'a> Module<'a> {
    /// `text` is what it was read from.
    pub fn source_map(&self, text: &'a str) -> SourceMap {
        if !has_lines(text) {
            return SourceMap::default();
        }
        let (map, numbered, named) = Default::default();
        let mut reader = Reader { text, lines: Lines::new(text), map, numbered, named };
        let bodies = || self.functions.iter().map(|one| &one.body).chain([&self.statements]);
        for statement in bodies().flatten() {
            if let StatementKind::Directive(directive @ Directive { name: ".file", .. }) =
                &statement.kind
            {
                reader.file(&directive.arguments);
            }
        }
        bodies().for_each(|statements| reader.body(statements));
        reader.map.finish()
    }
}

/// LLVM writes a byte that is not plain ASCII in octal.
fn unquoted(text: &str) -> Option<String> {
    let (mut rest, mut bytes) = (text.strip_prefix('"')?.strip_suffix('"')?.as_bytes(), Vec::new());
    loop {
        let (byte, length) = match *rest {
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', ..] => {
                ((high & 7) << 6 | (middle & 7) << 3 | low & 7, 4)
            }
            [b'\\', b'\\', ..] => (b'\\', 2),
            [byte, ..] => (byte, 1),
            [] => return Some(String::from_utf8_lossy(&bytes).into_owned()),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

impl<'a> Reader<'a> {
    /// `.file 1 "name"`, or `.file 1 "directory" "name"` as some releases of LLVM write it.
    fn file(&mut self, arguments: &[&str]) {
        let Some(number) = arguments.first().and_then(|word| literal::integer(word)) else {
            return;
        };
        let strings: Vec<_> = arguments.iter().filter_map(|word| unquoted(word)).collect();
        let Some((name, before)) = strings.split_last() else { return };
        let file = self.map.file(name, before.first().map_or("", |directory| directory));
        self.numbered.insert(number, file);
        let known = self.named.entry(base_name(name).into()).or_insert(Some(file));
        *known = known.filter(|&known| known == file);
    }

    fn point(&self, words: &[&str]) -> Option<Point> {
        let number = |at: usize| literal::integer(words.get(at)?);
        let count = |at| u32::try_from(number(at)?).ok();
        Some((*self.numbered.get(&number(0)?)?, count(1)?, count(2)?))
    }

    fn location(&mut self, point: Point, inlined_at: Option<LocationId>) -> LocationId {
        let (file, line, column) = point;
        self.map.location(Location { file, line, column, inlined_at })
    }

    /// Before LLVM wrote `inlined_at`, it gave the calls in a comment: `// a.py:1:2 @[ b.py:3:4 ]`.
    fn calls_in_comment(&mut self, directive: &Directive<'a>) -> Option<LocationId> {
        let after =
            self.text[Span::of(self.text, directive.text).end..].trim_start_matches([' ', '\t']);
        let comment = after.strip_prefix("//")?.lines().next()?;
        let mut outer = None;
        for call in comment.split_once(" @[ ")?.1.trim_end_matches([' ', ']']).rsplit(" @[ ") {
            let (rest, last) = call.rsplit_once(':')?;
            let last = last.parse().ok()?;
            let with_column = rest
                .rsplit_once(':')
                .and_then(|(name, line)| Some((name, line.parse().ok()?, last)));
            let (name, line, column) = with_column.unwrap_or((rest, last, 0));
            let known = self.named.get(base_name(name)).copied().flatten();
            let file = known.unwrap_or_else(|| self.map.file(name, ""));
            outer = Some(self.location((file, line, column), outer));
        }
        outer
    }

    /// `inlined_at` names only the call, and not the calls that led to it. Those were given by an
    /// earlier `.loc`, of which there is one for each copy of the caller: the copy that is meant is
    /// the one that control is in, or else the last.
    fn call(&mut self, point: Point, body: &Body<'a>) -> LocationId {
        let is_it = |(_, one): &(_, Location)| (one.file, one.line, one.column) == point;
        let entered = self.map.chain(body.context).find(is_it).map(|(id, _)| id);
        let known = entered.or_else(|| body.latest.get(&point).copied());
        known.unwrap_or_else(|| self.location(point, None))
    }

    fn loc(&mut self, directive: &Directive<'a>, body: &mut Body<'a>) -> Option<LocationId> {
        let words = &directive.arguments;
        let point = self.point(words)?;
        let named = words.iter().position(|&word| word == "inlined_at");
        let named = named.and_then(|at| self.point(&words[at + 1..]));
        let call = self.calls_in_comment(directive).or_else(|| Some(self.call(named?, body)));
        let location = self.location(point, call);
        body.latest.insert(point, location);
        if point.1 > 0 || call.is_some() {
            body.context = Some(location);
        }
        Some(location)
    }

    fn body(&mut self, statements: &[Statement<'a>]) {
        let (mut body, mut is_in_asm, mut read) = (Body::default(), false, None);
        for statement in statements {
            let Span { start, end } = Span::of(self.text, statement.text);
            let comments = &self.text[read.replace(end).unwrap_or(start)..start];
            if let Some((before, _)) = comments.rsplit_once(" inline asm") {
                is_in_asm = before.ends_with("// begin");
            }
            match &statement.kind {
                // LLVM adds the line within the asm to that of its call, as if it were written there.
                StatementKind::Directive(_) if is_in_asm && body.current.is_some() => {}
                StatementKind::Directive(directive) if directive.name == ".loc" => {
                    body.current = self.loc(directive, &mut body);
                }
                StatementKind::Label(label) if body.has_left => {
                    body.context = body.branches.get(label).copied().unwrap_or(body.context);
                }
                StatementKind::Instruction(instruction) => {
                    let opcode = instruction.name.opcode;
                    let leaves =
                        matches!(opcode, Opcode::Bra | Opcode::Ret | Opcode::Exit | Opcode::Trap);
                    body.has_left = leaves && instruction.guard.is_none();
                    if opcode == Opcode::Bra {
                        let label =
                            statement.text.trim_end_matches(';').split_whitespace().next_back();
                        body.branches.entry(label.unwrap_or_default()).or_insert(body.context);
                    }
                    self.cover(statement, body.current);
                }
                StatementKind::Declaration(_) | StatementKind::Unknown => {
                    self.cover(statement, body.current);
                }
                _ => {}
            }
        }
    }

    fn cover(&mut self, statement: &Statement<'a>, location: Option<LocationId>) {
        if let Some(location) = location {
            let Span { start, end } = Span::of(self.text, statement.text);
            self.map.cover(self.lines.line(start)..=self.lines.line(end), location);
        }
    }
}
