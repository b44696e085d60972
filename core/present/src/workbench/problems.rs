//! What the checker and the real tools say of a module, as one list with the ways out.

use crate::counted;
use ptx_explorer_catalog::target::Target;
use ptx_explorer_check::{Detail, Diagnostic, Fix, Report};
use ptx_explorer_lowering::Options;
use ptx_explorer_ptx::Sm;
use ptx_explorer_source::{Code, Severity};

const SEVERITIES: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Note];

#[derive(Debug, Clone, PartialEq)]
pub struct Problem {
    pub diagnostic: Diagnostic,
    /// In a tool's own words, where a backquote marks no code.
    pub is_verbatim: bool,
    pub remedies: Vec<Remedy>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Remedy {
    /// For the text that was checked.
    Edit(Fix),
    Retarget {
        target: Target,
        short_ptr: Option<bool>,
    },
    LinkLibdevice,
    /// For CUDA C++, whose PTX version is the compiler's choice.
    UseSm(Sm),
}

impl Remedy {
    pub fn label(&self) -> String {
        match self {
            Self::Edit(fix) => format!("{}: {}", if fix.safe { "Fix" } else { "Guess" }, fix.title),
            Self::Retarget { target, .. } => format!("Use {}, PTX {}", target.sm, target.ptx),
            Self::LinkLibdevice => "Lower it with libdevice".into(),
            Self::UseSm(sm) => format!("Use {sm}"),
        }
    }
}

impl Problem {
    pub fn verbatim(said: &ptx_explorer_source::Diagnostic) -> Self {
        let diagnostic = said.clone().with_detail(Detail::default());
        Self { diagnostic, is_verbatim: true, remedies: Vec::new() }
    }

    /// Its function, and its place in the front end's source.
    pub fn origin(&self) -> String {
        let Detail { function, source, .. } = &self.diagnostic.detail;
        let function = function.as_ref().map(|name| format!("in `{name}`"));
        let source = source.as_ref().map(|place| format!("from {}:{}", place.file, place.line));
        function.into_iter().chain(source).collect::<Vec<_>>().join(", ")
    }
}

/// The gravest first. `real` is what the tools said of the same module, with `options`.
pub fn problems(
    report: &Report,
    real: &[ptx_explorer_source::Diagnostic],
    options: Options,
) -> Vec<Problem> {
    let mut report = report.clone();
    report.unfold();
    if options.libdevice {
        report.drop_libdevice_warnings();
    }
    let checked = report.diagnostics.iter().map(|one| {
        let fix = one.detail.fix.and_then(|at| report.fixes.get(at)).cloned().map(Remedy::Edit);
        let short_ptr = (one.code == Code::TargetDiffers)
            .then(|| report.hint.is_some_and(|hint| hint.short_ptr));
        // The header of PTX is its target, which the fix rewrites.
        let target = one.detail.target.filter(|_| !report.is_ptx || fix.is_none());
        let target = target.map(|target| Remedy::Retarget { target, short_ptr });
        let link = (one.code == Code::Libdevice).then_some(Remedy::LinkLibdevice);
        let remedies = [fix, target, link].into_iter().flatten().collect();
        Problem { diagnostic: one.clone(), is_verbatim: false, remedies }
    });
    // Where the checker has found an error, the tools' own words for it stand over the panes.
    let least = if report.fails() { &SEVERITIES[1..2] } else { &SEVERITIES[..2] };
    let real = real.iter().filter(|one| least.contains(&one.severity)).map(Problem::verbatim);
    gravest_first(checked.chain(real))
}

pub(super) fn gravest_first(all: impl Iterator<Item = Problem>) -> Vec<Problem> {
    let all: Vec<_> = all.collect();
    let of = |severity| all.iter().filter(move |one| one.diagnostic.severity == severity).cloned();
    SEVERITIES.into_iter().flat_map(of).collect()
}

/// Such as `1 error, 2 notes`, or `None`.
pub fn counts(problems: &[Problem]) -> String {
    let counts = SEVERITIES.into_iter().filter_map(|severity| {
        let count = problems.iter().filter(|one| one.diagnostic.severity == severity).count();
        (count > 0).then(|| counted(count as u64, severity.name()))
    });
    Some(counts.collect::<Vec<_>>().join(", "))
        .filter(|text| !text.is_empty())
        .unwrap_or("None".into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use ptx_explorer_source::Diagnostic as Said;

    #[test]
    fn an_error_is_listed_once_and_a_linked_libdevice_is_not_missed() {
        let target = serde_json::json!({"llvm": 23, "sm": "sm_80", "ptx": 80, "ptx_version": 80});
        let mut report = Report {
            diagnostics: vec![Diagnostic::warning(Code::Libdevice, "unlinked")],
            fixes: Vec::new(),
            target: serde_json::from_value(target).unwrap(),
            hint: None,
            lowest: None,
            is_ptx: false,
        };
        let real = [Said::error(Code::Other, "refused"), Said::note(Code::Other, "aside")];
        let listed = problems(&report, &real, Options::default());
        assert_eq!(counts(&listed), "1 error, 1 warning");
        assert_eq!(
            (listed[0].is_verbatim, &listed[1].remedies[..]),
            (true, &[Remedy::LinkLibdevice][..])
        );

        report.diagnostics.push(Diagnostic::error(Code::Other, "explained"));
        let listed = problems(&report, &real, Options { libdevice: true, ..Options::default() });
        assert_eq!((counts(&listed), listed[0].is_verbatim), ("1 error".into(), false));
        assert_eq!(counts(&[]), "None");
    }
}
