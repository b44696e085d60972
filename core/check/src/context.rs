//! What every check is given, and what they find together.

use super::{
    Releases, SourcePlace,
    finding::Finding,
    flow::Site,
    hints::Hint,
    kernels,
    target::{self, Support},
};
use llvm_ir_parser::{
    Span,
    tree::{Module, Name},
};
use ptx_explorer_catalog::target::Target;
use ptx_explorer_measured::{Cell, Feature, FeatureName, Release};
use ptx_explorer_source::{Code, Severity};
use std::{
    borrow::Cow,
    cell::OnceCell,
    collections::{BTreeMap, HashSet},
};

#[derive(Clone, Copy)]
pub struct Setup<'s, 'r> {
    pub releases: &'s Releases<'r>,
    pub release: &'r Release,
    /// The nearest to what was asked for that the release knows.
    pub target: Target,
    /// `None` where LLVM refuses what was asked for. Nothing is then held against the target.
    pub cell: Option<Cell>,
    pub short_ptr: bool,
    pub in_memory: bool,
    pub is_fragment: bool,
    /// The module is a fix that is being tried, for which no further fix is sought.
    pub is_trial: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Examination {
    pub findings: Vec<Finding>,
    /// For each of the release's cells, whether nothing in the module rules it out.
    pub viable: Vec<bool>,
    /// The opcodes that each intrinsic and construct becomes.
    pub instructions: BTreeMap<String, Vec<String>>,
    pub hint: Option<Hint>,
}

pub struct Cx<'a, 'r> {
    pub module: &'a Module<'a>,
    pub setup: &'a Setup<'a, 'r>,
    pub found: Examination,
    kernels: HashSet<Cow<'a, str>>,
    stem: OnceCell<String>,
    stems: usize,
    has_block_addresses: OnceCell<bool>,
}

impl Examination {
    pub fn new(release: &Release) -> Self {
        Self { viable: vec![true; release.targets.cells().count()], ..Self::default() }
    }

    pub fn fails(&self) -> bool {
        self.findings.iter().any(Finding::is_error)
    }

    pub fn require(&mut self, release: &Release, works: impl Fn(Cell) -> bool) {
        let cells = self.viable.iter_mut().zip(release.targets.cells());
        cells.for_each(|(viable, cell)| *viable = *viable && works(cell));
    }

    /// Takes on all but the findings of a part.
    pub fn absorb(&mut self, part: &Self) {
        self.viable.iter_mut().zip(&part.viable).for_each(|(viable, there)| *viable &= there);
        self.instructions.extend(part.instructions.clone());
    }
}

impl Setup<'_, '_> {
    /// `LLVM 22`
    pub fn llvm(&self) -> String {
        format!("LLVM {}", self.release.id)
    }

    pub fn is_unread(&self, feature: FeatureName<'_>) -> bool {
        self.release.feature(feature).is_some_and(|feature| feature.unread)
    }

    /// `None` for a feature that was not measured.
    pub fn lowers_anywhere(&self, feature: FeatureName<'_>) -> Option<bool> {
        Some(!self.release.feature(feature)?.lowers.as_ref()?.is_empty())
    }

    /// Holds a measured feature against the target. `what` names the thing in the module.
    pub fn feature(
        &self,
        name: FeatureName<'_>,
        what: &str,
        found: &mut Examination,
    ) -> Option<Finding> {
        let Feature { lowers, refusal, rejection, rejected, .. } = self.release.feature(name)?;
        let (lowers, llvm) = (lowers.as_ref()?, self.llvm());
        let is_rejected = |cell| rejected.as_ref().is_some_and(|on| on.contains(cell));
        let works = |cell| lowers.contains(cell) && !is_rejected(cell);
        found.require(self.release, |cell| works(cell) && rejection.is_none());
        let is_here = self.cell.is_none_or(|cell| lowers.contains(cell));
        let finding = match rejection {
            _ if lowers.is_empty() => {
                let reason = target::reason(refusal.as_deref());
                Finding::late_error(Code::NoLowering, format!("{llvm} cannot lower {what}{reason}"))
            }
            _ if !is_here => {
                return Support::new(self.release, works)
                    .finding(self, &format!("{llvm} cannot lower {what}"));
            }
            _ if self.cell.is_some_and(is_rejected) => {
                let fault = format!("ptxas rejects what {llvm} makes of {what}");
                let finding = Support::new(self.release, works).finding(self, &fault)?;
                return Some(Finding { code: Code::PtxasRejects, ..finding });
            }
            Some(reason) => Finding::late_error(
                Code::PtxasRejects,
                format!("{llvm} lowers {what} to PTX that ptxas rejects: {reason}"),
            ),
            None => return None,
        };
        let works = |other: &Release| {
            other.feature(name).is_some_and(|one| {
                one.rejection.is_none() && one.lowers.as_ref().is_some_and(|on| !on.is_empty())
            })
        };
        Some(finding.help(self.releases.those(works).map(|those| format!("It works on {those}."))))
    }
}

impl<'a, 'r> Cx<'a, 'r> {
    pub fn new(module: &'a Module<'a>, setup: &'a Setup<'a, 'r>) -> Self {
        let found = Examination::new(setup.release);
        Self {
            module,
            setup,
            found,
            kernels: kernels::names(module),
            stem: OnceCell::new(),
            stems: 0,
            has_block_addresses: OnceCell::new(),
        }
    }

    pub fn is_kernel(&self, name: Name<'_>) -> bool {
        self.kernels.contains(&*name.key())
    }

    pub fn span(&self, part: &str) -> Span {
        self.module.span(part)
    }

    /// The key of the function in whose text `span` lies.
    pub fn function_at(&self, span: Span) -> Option<String> {
        let functions = &self.module.functions;
        let after = functions.partition_point(|one| self.span(one.text).start <= span.start);
        let within = functions[..after].last().filter(|one| span.end <= self.span(one.text).end);
        within.map(|function| function.name.key().into_owned())
    }

    pub fn report(&mut self, finding: Finding) {
        self.found.findings.push(finding);
    }

    /// Adds the function and the front end's place, and spares code that LLVM deletes. Gives the
    /// finding's position, if it stands.
    pub fn report_at(&mut self, site: Site<'_, 'a>, mut finding: Finding) -> Option<usize> {
        if finding.is_late && !site.is_reachable() {
            return None;
        }
        if finding.is_late && finding.is_error() && !self.setup.is_fragment && site.is_unused(self)
        {
            finding.severity = Severity::Warning;
            finding.message += ". For now its result is unused, so LLVM deletes it";
        }
        finding.span.get_or_insert(self.span(site.it.core));
        finding.function = Some(site.body.function.name.key().into_owned());
        finding.source = SourcePlace::of(self.module, &site.it.attachments);
        self.report(finding);
        Some(self.found.findings.len() - 1)
    }

    pub fn feature(&mut self, name: FeatureName<'_>, what: &str) -> Option<Finding> {
        self.setup.feature(name, what, &mut self.found)
    }

    pub fn has_block_addresses(&self) -> bool {
        *self.has_block_addresses.get_or_init(|| self.module.source.contains("blockaddress"))
    }

    /// A start for local names that none in the module has.
    pub fn fresh_stem(&mut self) -> String {
        let is_free = |stem: &String| !self.module.source.contains(&format!("%{stem}"));
        let stems = || ('a'..='z').map(|letter| format!("fix{letter}")).find(is_free);
        let stem = self.stem.get_or_init(|| {
            let unique = || format!("fix{}_", self.module.source.len());
            Some("fix".to_owned()).filter(is_free).or_else(stems).unwrap_or_else(unique)
        });
        self.stems += 1;
        format!("{stem}{}", self.stems)
    }

    pub fn finish(self) -> Examination {
        self.found
    }
}
