//! Holds an operation of plain IR against what the survey measured for its types and its operands.

mod parts;
mod stand_ins;

pub use parts::{QueryCache, is_aggregate};

use crate::{
    calls::Judgement,
    context::Context,
    finding::Finding,
    setup::{Setup, surveyed},
    support::{Support, reason},
};
use llvm_ir_parser::Type;
use ptx_explorer_catalog::operands::{Source, form_name, forms};
use ptx_explorer_measured::{Cell, Fault, FaultKind, Operation, Release};
use ptx_explorer_source::Code;

/// One operation, by its name in `survey/data/operations/`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Query {
    pub name: String,
    pub types: Vec<Type>,
    /// For each operand. One that is missing is in a register.
    pub sources: Vec<Source>,
    /// Its function flushes subnormals.
    pub flushes: bool,
    /// No other type may stand for one that was not tried.
    pub is_exact: bool,
}

struct Measured<'r> {
    faults: &'r [Fault],
    /// As the registry spells them, if they are others than were asked for.
    stand_in: Option<String>,
    /// With every operand in a register.
    otherwise: &'r [Fault],
    /// These very kinds of constants were not tried, but ordinary ones in their place.
    is_near: bool,
    /// A function of constants, which LLVM computes only where that raises no error.
    may_be_folded: bool,
}

fn fault_on(faults: &[Fault], cell: Cell) -> Option<&Fault> {
    faults.iter().find(|fault| fault.on.contains(cell))
}

/// The fault on the setup's target. Without one, a fault that no target escapes.
fn fault_here<'r>(setup: &Setup<'_, '_>, faults: &'r [Fault]) -> Option<&'r Fault> {
    match setup.cell {
        Some(cell) => fault_on(faults, cell),
        None => faults.first().filter(|_| !works_somewhere(setup.release, faults)),
    }
}

/// Where ptxas does not know the target, nothing is known to work.
fn works_on(release: &Release, faults: &[Fault], cell: Cell) -> bool {
    let is_judged = || release.assembler.as_ref().is_none_or(|one| one.judges.contains(cell));
    let is_ever_rejected = faults.iter().any(|fault| fault.kind == FaultKind::Rejected);
    fault_on(faults, cell).is_none() && (!is_ever_rejected || is_judged())
}

fn works_somewhere(release: &Release, faults: &[Fault]) -> bool {
    release.targets.cells().any(|cell| works_on(release, faults, cell))
}

impl Query {
    pub fn new(name: impl Into<String>, types: impl Into<Vec<Type>>) -> Self {
        Self { name: name.into(), types: types.into(), ..Self::default() }
    }

    pub fn with(self, sources: Vec<Source>) -> Self {
        Self { sources, ..self }
    }

    /// The surveyed form that is nearest to the operands', and whether it is another.
    fn form(&self, operation: &Operation) -> (Vec<Source>, bool) {
        let count = operation.operands.len();
        let source = |&at: &usize| match self.sources.get(at) {
            Some(Source::Repeated) if operation.operands != [0, 1] => Source::Register,
            source => source.copied().unwrap_or(Source::Register),
        };
        let form: Vec<_> = operation.operands.iter().map(source).collect();
        if !form.iter().any(|one| one.is_constant()) || forms(count.min(8)).contains(&form) {
            return (form, false);
        }
        let ordinary = |one: &Source| if one.is_constant() { Source::Constant } else { *one };
        (form.iter().map(ordinary).collect(), true)
    }

    fn measured<'r>(&self, release: &'r Release) -> Option<Measured<'r>> {
        let with_types = |name: &str| {
            let operation = release.operation(name)?;
            let own = self.types.get(..operation.arity())?;
            let tried =
                if self.is_exact { vec![stand_ins::exactly(own)] } else { stand_ins::of(own) };
            Some((operation, tried.into_iter().find(|types| operation.types.contains(types))?))
        };
        let flushed = self.flushes.then(|| with_types(&format!("{} flushed", self.name))).flatten();
        let (operation, types) = flushed.or_else(|| with_types(&self.name))?;
        let (mut form, mut is_near) = self.form(operation);
        let is_function = self.name.starts_with("llvm.")
            && self.types.first().is_some_and(|ty| ty.scalar().is_float());
        let may_be_folded = is_function
            && form.iter().all(|one| matches!(one, Source::Constant | Source::PowerOfTwo));
        if may_be_folded {
            (form, is_near) = (vec![Source::Constant; form.len()], false);
        }
        let faults = operation.faults(&types, &form_name(&form))?;
        let otherwise = operation.faults(&types, "").unwrap_or_default();
        let stand_in = Some(types)
            .filter(|types| *types != stand_ins::exactly(&self.types[..operation.arity()]));
        Some(Measured { faults, stand_in, otherwise, is_near, may_be_folded })
    }

    /// Whether these very types were tried.
    pub fn is_listed(&self, setup: &Setup<'_, '_>) -> bool {
        let operation = surveyed(setup).operation(&self.name);
        operation.is_some_and(|one| one.types.contains(&stand_ins::exactly(&self.types)))
    }

    /// Whether it is known to work on no target.
    pub fn never_works(&self, setup: &Setup<'_, '_>) -> bool {
        let measured = self.measured(surveyed(setup));
        measured.is_some_and(|one| !works_somewhere(setup.release, one.faults))
    }

    /// The releases on which it works for this sm, and comes out right.
    fn elsewhere(&self, setup: &Setup<'_, '_>) -> Option<String> {
        let works = |other: &Release| {
            let mut cells =
                other.targets.cells().filter(|cell| cell.sm.number == setup.target.sm.number);
            let measured = self.measured(other);
            measured.is_some_and(|one| cells.any(|cell| works_on(other, one.faults, cell)))
        };
        let those = (!setup.is_trial).then(|| setup.releases.those(works))??;
        Some(format!("It works on {those}."))
    }

    fn finding(
        &self,
        setup: &Setup<'_, '_>,
        measured: &Measured<'_>,
        what: &str,
    ) -> Option<Finding> {
        let faults = measured.faults;
        let (fault, llvm) = (fault_here(setup, faults)?, setup.llvm());
        // A probe's symbols have names of their own.
        let words = fault.reason.replace("of 'example_variable' ", "").replace("of 'example' ", "");
        let mut cause = reason(Some(&words));
        cause.extend(measured.stand_in.as_ref().map(|types| format!(" (measured with `{types}`)")));
        let (code, sentence) = match fault.kind {
            FaultKind::Invalid => {
                let message = format!("{llvm} does not take {what}{cause}");
                return Some(Finding::error(Code::Signature, message).help(self.elsewhere(setup)));
            }
            FaultKind::Dropped => {
                let message = format!("{llvm} drops {what} in silence, so the PTX is wrong");
                let finding = Finding::miscompiled(Code::Hazard, message);
                return Some(finding.help(self.elsewhere(setup)));
            }
            FaultKind::Refused => (Code::NoLowering, format!("{llvm} cannot lower {what}")),
            FaultKind::Rejected => {
                (Code::PtxasRejects, format!("ptxas rejects what {llvm} makes of {what}"))
            }
        };
        let support = Support::new(setup.release, |cell| works_on(setup.release, faults, cell));
        Some(match support.finding(setup, &sentence) {
            Some(finding) if code == Code::PtxasRejects => Finding { code, ..finding },
            Some(finding) => finding,
            None => Finding::late_error(code, sentence + &cause).help(self.elsewhere(setup)),
        })
    }

    /// `what` names it in a sentence.
    pub fn judge(&self, setup: &Setup<'_, '_>, what: &str) -> Judgement {
        let (mut judgement, llvm) = (Judgement::new(setup), setup.llvm());
        let Some(measured) = self.measured(surveyed(setup)) else {
            judgement.add(not_measured(setup, what));
            return judgement;
        };
        let Measured { faults, otherwise, is_near, may_be_folded, .. } = measured;
        if !faults.is_empty() {
            judgement.found.require(setup.release, |cell| works_on(setup.release, faults, cell));
        }
        judgement.add(match self.finding(setup, &measured, what) {
            Some(finding) if is_near && finding.is_late && finding.is_error() => {
                Some(finding.doubted("these constants were not measured"))
            }
            None if may_be_folded && fault_here(setup, otherwise).is_some() => {
                let message = format!("{llvm} lowers {what} only if it can compute it, which was not measured for this value");
                Some(Finding { is_late: true, ..Finding::note(Code::NotMeasured, message) })
            }
            finding => finding,
        });
        judgement
    }
}

pub fn not_measured(setup: &Setup<'_, '_>, what: &str) -> Finding {
    let message = format!("what {} makes of {what} was not measured", setup.llvm());
    Finding { is_late: true, ..Finding::note(Code::NotMeasured, message) }
}

/// Takes back what the module as a whole answers.
pub fn finish(cx: &mut Context<'_, '_>) {
    let module = cx.module;
    let is_supplied = |finding: &Finding| {
        let (_, rest) = finding.message.split_once("Undefined external symbol \"")?;
        module.function(rest.split('"').next()?)
    };
    // What is not read never reaches the back end.
    let is_unread = cx.found.findings.iter().any(|one| one.is_error() && !one.is_late);
    let is_moot = |one: &Finding| is_unread && one.is_late && one.code == Code::NotMeasured;
    cx.found.findings.retain(|one| !is_moot(one) && is_supplied(one).is_none());
}
