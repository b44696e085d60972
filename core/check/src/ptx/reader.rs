//! The state of the one pass over a module, and where it reports.

use super::{
    cursor::{Cursor, Read},
    facts::Fact,
    needs::{Condition, Need},
    scopes::Scopes,
    symbol::{Function, Variable},
};
use crate::{
    finding::{Finding, Repair},
    judged::Surroundings,
    support::Support,
};
use ptx_explorer_catalog::target::{PtxChoice, Target};
use ptx_explorer_grammar::Grammar;
use ptx_explorer_measured::{Cell, Cells, ReleaseId};
use ptx_explorer_ptx::header_edits;
use ptx_explorer_source::{Code, Lines};
use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
};

/// What a module is held against.
#[derive(Clone, Copy)]
pub struct Aim {
    /// It has no say, but every target names one.
    pub llvm: ReleaseId,
    /// `None` where ptxas does not know the target. Nothing is then held against it.
    pub cell: Option<Cell>,
    /// The header chose the target, so an edit can change it.
    pub is_own: bool,
}

/// The file, the line and the column of a `.loc`.
pub type Location = [u64; 3];

/// What the module says of its source, and of itself for a debugger.
#[derive(Default)]
pub struct DebugInfo<'a> {
    pub files: HashSet<u64>,
    pub locations: HashSet<Location>,
    /// Those in sections.
    pub labels: HashSet<&'a str>,
    /// What each `function_name` names.
    pub wanted_labels: Vec<&'a str>,
    pub has_section: bool,
}

pub struct Reader<'a> {
    pub at: Cursor<'a>,
    pub grammar: &'static Grammar,
    pub aim: Aim,
    /// Loose statements, which may use what they do not declare.
    pub is_fragment: bool,
    pub has_samplers: bool,
    pub findings: Vec<Finding>,
    pub errors: usize,
    pub needs: Vec<Need>,
    needed: HashSet<&'static Cells>,
    /// What the target was said to lack, which is said once.
    lacked: HashSet<(&'static Cells, &'a str)>,
    pub scopes: Scopes<'a>,
    pub functions: Vec<Function<'a>>,
    /// The one whose body is being read.
    pub function: Option<usize>,
    /// The names of this function that were reported, each with the number of its finding.
    pub undeclared: HashMap<&'a str, usize>,
    /// Those of earlier functions, which the module may yet declare.
    pub missed: HashMap<&'a str, usize>,
    /// The uses of each label that this function has yet to define, in the order of the text.
    pub awaited: HashMap<String, Vec<&'a str>>,
    /// Every label of this function so far, in sight or not.
    pub labels: Vec<&'a str>,
    pub constants: Vec<Variable<'a>>,
    /// The faults that hold unless some function makes ptxas give up its calling convention.
    pub against_convention: Vec<Finding>,
    pub debug: DebugInfo<'a>,
    lines: OnceCell<Lines<'a>>,
}

impl Aim {
    pub fn target(self, Cell { sm, ptx }: Cell) -> Target {
        Target { llvm: self.llvm, sm, ptx: PtxChoice::Version(ptx), written: Some(ptx) }
    }

    /// Offers another target, and the guess that writes it into the header.
    pub fn moved(self, finding: Finding, source: &str, to: Cell) -> Finding {
        let title = format!("Write {} with PTX {} into the header", to.sm, to.ptx);
        let edits = self.is_own.then(|| header_edits(source, Some(to.sm), Some(to.ptx)));
        let repair =
            edits.filter(|edits| !edits.is_empty()).map(|edits| Repair::guess(title, edits));
        Finding { target: Some(self.target(to)), ..finding.repair(repair) }
    }
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a str, grammar: &'static Grammar, aim: Aim) -> Self {
        Self {
            at: Cursor::new(source),
            grammar,
            aim,
            is_fragment: false,
            has_samplers: false,
            findings: Vec::new(),
            errors: 0,
            needs: Vec::new(),
            needed: HashSet::new(),
            lacked: HashSet::new(),
            scopes: Scopes::new(),
            functions: Vec::new(),
            function: None,
            undeclared: HashMap::new(),
            missed: HashMap::new(),
            awaited: HashMap::new(),
            labels: Vec::new(),
            constants: Vec::new(),
            against_convention: Vec::new(),
            debug: DebugInfo::default(),
            lines: OnceCell::new(),
        }
    }

    pub fn line_of(&self, part: &str) -> u32 {
        self.lines.get_or_init(|| Lines::new(self.at.source)).position_of(part).0
    }

    pub fn report(&mut self, mut finding: Finding) {
        let function = self.function.map(|at| self.functions[at].name);
        finding.function =
            finding.function.or(function.filter(|name| !name.is_empty()).map(Into::into));
        self.errors += usize::from(finding.is_error());
        self.findings.push(finding);
    }

    pub fn error(&mut self, code: Code, place: &str, message: impl Into<String>) {
        self.report(self.at.error(code, place, message));
    }

    /// A `;` that is missing at the end of a line hinders nothing.
    pub fn semicolon(&mut self) -> Read<()> {
        match self.at.peek() {
            ";" => drop(self.at.take()),
            next if matches!(next, "" | "}") || self.at.is_on_new_line() => {
                self.report(self.at.missing_semicolon());
            }
            _ => return Err(self.at.expected("`;`")),
        }
        Ok(())
    }

    pub fn with_surroundings<T>(&self, ask: impl FnOnce(Surroundings<'_>) -> T) -> T {
        let lacking = |support: &Support, fault: &str| {
            let (finding, nearest) = support.shortfall(self.aim.cell?, fault, "")?;
            Some(self.aim.moved(finding, self.at.source, nearest))
        };
        let locate = |part: &str| Some(self.at.span(part));
        ask(Surroundings {
            grammar: self.grammar,
            cell: self.aim.cell,
            locate: &locate,
            lacking: &lacking,
        })
    }

    /// Notes for the matrix that what stands at `place` works only `on` these targets.
    pub fn need(&mut self, on: &'static Cells, place: &str, what: impl FnOnce() -> String) {
        if self.needed.insert(on) {
            let (condition, span) = (Condition::Among(on), self.at.span(place));
            self.needs.push(Need { condition, what: what(), span });
        }
    }

    /// False if the target is not among those `on` which `what` works, and that was asked before.
    pub fn is_news(&mut self, on: &'static Cells, what: &'a str) -> bool {
        self.aim.cell.is_none_or(|cell| on.contains(cell)) || self.lacked.insert((on, what))
    }

    /// Holds what stands at `place` against the target.
    pub fn require(&mut self, fact: Fact, place: &str) {
        let (Some(on), what) = (self.grammar.fact(fact.name()), fact.in_words()) else { return };
        self.need(on, place, || what.into());
        if !self.is_news(on, what) {
            return;
        }
        if on.is_empty() {
            let ptxas = self.grammar.ptxas;
            self.error(Code::Directive, place, format!("ptxas {ptxas} takes {what} for no target"));
        } else if let Some(finding) =
            self.with_surroundings(|it| it.unsupported(on, || what.into()))
        {
            self.report(finding.at(self.at.span(place)));
        }
    }
}
