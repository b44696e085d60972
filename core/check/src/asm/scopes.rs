//! The names that inline asm declares, and those that it leaves to another asm to declare.

use super::{Asm, Judged, read};
use crate::{
    Safe,
    context::Cx,
    finding::{Finding, Repair},
};
use llvm_ir_parser::tree::{Instruction, Module, Term};
use ptx_explorer_ptx::{Operand, Statement, TokenKind, tokens};
use ptx_explorer_source::{Code, Edit};
use std::collections::HashSet;

/// Braces that are nested deeper count as unbalanced.
const DEEPEST_SCOPE: usize = 16;

/// `r<4>` declares `r0` to `r3`.
fn without_number(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}

/// The words and registers of a text. `v.x` counts as the vector `v`.
fn names(text: &str) -> impl Iterator<Item = &str> {
    let all = tokens(text).filter(|one| [TokenKind::Word, TokenKind::Register].contains(&one.kind));
    all.filter_map(|token| token.text.split('.').next())
}

/// What stands between one pair of braces, or outside all.
#[derive(Default)]
struct Scope {
    names: HashSet<String>,
    /// The starts of numbered names.
    ranges: HashSet<String>,
    labels: HashSet<String>,
    /// Used in it, where neither it nor a scope round it had declared them yet.
    wanted: HashSet<String>,
}

impl Scope {
    fn declares(&self, name: &str) -> bool {
        let start = without_number(name);
        self.names.contains(name) || start != name && self.ranges.contains(start)
    }

    fn declare(&mut self, declaration: &Statement) {
        let tokens = declaration.tokens().filter(|token| token.kind != TokenKind::Space);
        let mut tokens = tokens.peekable();
        while let Some(token) = tokens.next() {
            if [TokenKind::Word, TokenKind::Register].contains(&token.kind) {
                let is_range = tokens.peek().is_some_and(|next| next.text == "<");
                (if is_range { &mut self.ranges } else { &mut self.names })
                    .insert(token.text.into());
            }
        }
    }

    /// A label may be used before it stands.
    fn unmet(&self) -> impl Iterator<Item = String> {
        self.wanted.difference(&self.labels).cloned()
    }

    /// Becomes the scope round it, which now wants what this one did not have.
    fn close(&mut self, mut outer: Self) {
        outer.wanted.extend(self.unmet());
        *self = outer;
    }
}

/// The names of one asm.
struct Names {
    outermost: Scope,
    /// What it declares at any depth.
    anywhere: Scope,
    is_balanced: bool,
}

impl Names {
    fn of(lines: &[Statement]) -> Self {
        let (mut inner, mut around) = (Scope::default(), Vec::<Scope>::new());
        let (mut anywhere, mut is_balanced) = (Scope::default(), true);
        for line in lines {
            match line.text() {
                "{" if around.len() < DEEPEST_SCOPE => around.push(std::mem::take(&mut inner)),
                "}" if !around.is_empty() => inner.close(around.pop().unwrap_or_default()),
                "{" | "}" => is_balanced = false,
                text if text.starts_with('.') => {
                    inner.declare(line);
                    anywhere.declare(line);
                }
                text if text.ends_with(':') => {
                    inner.labels.insert(text.trim_end_matches([':', ' ']).into());
                }
                text => {
                    for name in names(text) {
                        if !around.iter().chain([&inner]).any(|scope| scope.declares(name)) {
                            inner.wanted.insert(name.into());
                        }
                    }
                }
            }
        }
        is_balanced &= around.is_empty();
        while let Some(outer) = around.pop() {
            inner.close(outer);
        }
        Self { outermost: inner, anywhere, is_balanced }
    }
}

/// Whether `lines` read a name that `scope` declares before they set it, and so count on what an
/// earlier asm left in it.
fn reads_unset(lines: &[Statement], scope: &Scope) -> bool {
    let (mut set, mut before_branches) = (HashSet::new(), None);
    for line in lines {
        // A branch to this label may have skipped what was set since.
        if let Some(certain) = before_branches.as_ref().filter(|_| line.text().ends_with(':')) {
            set.clone_from(certain);
        }
        let Some(instruction) = line.instruction() else { continue };
        if matches!(instruction.opcode.split('.').next(), Some("bra" | "brx")) {
            before_branches.get_or_insert_with(|| set.clone());
        }
        let has_result = instruction.guard.is_none()
            && matches!(&instruction.operands[..], [first, _, ..] if !matches!(first, Operand::Address(_)));
        let text = line.text();
        // A result in braces has commas of its own.
        let end = match instruction.operands.first() {
            _ if !has_result => 0,
            Some(Operand::Vector(_)) => text.find('}').unwrap_or(0),
            _ => text.find(',').unwrap_or(0),
        };
        if names(&text[end..]).any(|name| scope.declares(name) && !set.contains(name)) {
            return true;
        }
        set.extend(names(&text[..end]));
    }
    false
}

pub fn template<'a>(it: &Instruction<'a>) -> Option<&'a str> {
    match &it.callee.as_ref()?.value {
        Term::Asm(asm) => Some(asm.template),
        _ => None,
    }
}

/// Of all the asm of a module, since inlining brings that of several functions together.
#[derive(Default)]
pub struct Shared {
    declared: Scope,
    /// What some asm uses and does not declare, and each of those without its number.
    wanted: HashSet<String>,
    wanted_starts: HashSet<String>,
}

impl Shared {
    pub fn of(module: &Module<'_>) -> Self {
        let calls = module.functions.iter().flat_map(|function| function.instructions());
        let mut shared = Self::default();
        for text in calls.filter_map(template).collect::<HashSet<_>>() {
            let Names { outermost, anywhere, .. } = Names::of(&read(text));
            shared.wanted.extend(outermost.unmet());
            shared.declared.names.extend(anywhere.names);
            shared.declared.ranges.extend(anywhere.ranges);
        }
        shared.wanted_starts = shared.wanted.iter().map(|one| without_number(one).into()).collect();
        shared
    }

    pub fn declares(&self, name: &str) -> bool {
        self.declared.declares(name)
    }

    /// Whether another asm may mean what `scope` declares.
    fn looks_into(&self, scope: &Scope) -> bool {
        scope.names.iter().chain(&scope.labels).any(|name| self.wanted.contains(name))
            || scope.ranges.iter().any(|start| self.wanted_starts.contains(without_number(start)))
    }
}

/// A label or a register outside braces belongs to the whole function, which can have only one.
pub fn check<'a>(cx: &mut Cx<'a, '_>, asm: &Asm<'_, 'a>, judged: &mut Judged<'a>) {
    let (text, mut depth) = (asm.spelt.template, 0);
    let mut outside = asm.lines.iter().map(|line| line.text()).filter(|line| {
        depth += i32::from(*line == "{") - i32::from(*line == "}");
        depth == 0 && (line.ends_with(':') || line.starts_with(".reg"))
    });
    let is_repeated =
        |line: &&str| asm.site.is_reachable() && !judged.defined.insert((*line).into());
    let Some(line) = outside.find(is_repeated).filter(|_| !text.contains("${:uid}")) else {
        return;
    };
    // Braces may be opened by one asm and closed by another.
    let is_scoped_elsewhere = *judged.opens_braces.get_or_insert_with(|| {
        let mut all = asm.site.body.function.instructions().filter_map(template);
        all.any(|one| one.matches('{').count() > one.matches('}').count())
    });
    if is_scoped_elsewhere {
        return;
    }
    let (names, span) = (Names::of(&asm.lines), cx.span(text));
    let is_shared = judged.shared(cx.module).looks_into(&names.outermost)
        || reads_unset(&asm.lines, &names.outermost);
    let kind = Safe::AsmBraces.only_if(names.is_balanced && !is_shared);
    let edits = vec![Edit::insert(span.start, "{ "), Edit::insert(span.end, "\\0A}")];
    let help = "This asm shares a name with another, and braces would make two of it.";
    let finding =
        Finding::late_error(Code::AsmText, format!("`{line}` stands twice in this function"))
            .help(is_shared.then(|| help.to_owned()));
    cx.report_at(
        asm.site,
        finding.at(span).repair(Repair::new(kind, "Put braces round the asm", edits)),
    );
}
