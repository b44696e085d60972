//! CUDA C++ in the Workbench. The checker and ptxas are given its PTX, and all that they say is
//! moved onto the source's lines, through inlined headers to the author's own.

use super::{
    panes::{Linked, made_of},
    problems::{self, Problem, Remedy},
};
use ptx_explorer_catalog::highlight::Language;
use ptx_explorer_check::{Detail, Report};
use ptx_explorer_lowering::{Inspection, Options, Pane, Readable};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_protocol::{compile::SOURCE_NAME, link::Compilation};
use ptx_explorer_ptx::{Header, source_map};
use ptx_explorer_source::{Diagnostic, SourceMap};
use std::collections::{HashMap, HashSet};

/// After a `#line`, code may belong to a file that the editor does not have.
fn in_source(map: &SourceMap, ptx_line: u32) -> Option<(u32, Option<u32>)> {
    let frame = map.own(ptx_line).filter(|frame| frame.file.name == SOURCE_NAME)?;
    Some((frame.line, frame.column))
}

fn move_to_source<Detail>(map: &SourceMap, diagnostic: &mut Diagnostic<Detail>) {
    let place = diagnostic.line.and_then(|line| in_source(map, line));
    (diagnostic.line, diagnostic.column) = (place.map(|one| one.0), place.and_then(|one| one.1));
}

/// What the panes show, as if the source had been lowered. `assembled` is what ptxas made of its PTX.
/// An inspection names a release, though that has no part in this one.
pub fn inspection(
    compilation: &Compilation,
    assembled: Option<&Inspection>,
    llvm: ReleaseId,
) -> Inspection {
    let Compilation { sm, ptx, diagnostics, compiler, .. } = compilation;
    let whole = ptx.as_deref().unwrap_or_default();
    let (map, readable) = (source_map(whole), Readable::new(whole));
    let command = format!("ptx-explorer lower {SOURCE_NAME} --sm {sm}");
    let origin = |(line, at): (&str, u32)| {
        let whole_line = readable.whole_line(at).filter(|_| !line.trim().is_empty())?;
        Some(in_source(&map, whole_line)?.0)
    };
    let ptx = ptx.is_some().then(|| Pane {
        text: readable.text.clone(),
        command: command.clone(),
        origins: readable.text.lines().zip(1..).map(origin).collect(),
    });
    let sass = assembled.and_then(|one| one.sass.as_ref()).map(|sass| Pane {
        text: sass.text.clone(),
        command: format!("{command} > module.ptx\n{}", sass.command),
        origins: sass.origins.iter().map(|&line| readable.shown_line(line?)).collect(),
    });
    let mut of_ptxas = assembled.map(|one| one.diagnostics.clone()).unwrap_or_default();
    of_ptxas.iter_mut().for_each(|one| move_to_source(&map, one));
    Inspection {
        llvm,
        version: assembled.map(|one| one.version.clone()).unwrap_or_default(),
        is_ptx: false,
        compiler: Some(compiler.clone()),
        sm: *sm,
        ptx_version: Header::parse(whole).version,
        input: None,
        ir: None,
        ptx,
        sass,
        assembles: assembled.and_then(|one| one.assembles),
        encodings: assembled.map(|one| one.encodings.clone()).unwrap_or_default(),
        resources: assembled.map(|one| one.resources.clone()).unwrap_or_default(),
        diagnostics: diagnostics.iter().cloned().chain(of_ptxas).collect(),
    }
}

/// Which lines of the PTX pane each line of the source becomes, with all that it inlines.
#[derive(Debug, PartialEq, Eq)]
pub struct Inlining(HashMap<u32, Vec<u32>>);

impl Inlining {
    pub fn new(compilation: &Compilation) -> Self {
        let whole = compilation.ptx.as_deref().unwrap_or_default();
        let (map, readable) = (source_map(whole), Readable::new(whole));
        let mut all = HashMap::<u32, Vec<u32>>::new();
        for (_, at) in readable.text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let frames = map.frames(readable.whole_line(at).unwrap_or_default());
            for frame in frames.filter(|frame| frame.file.name == SOURCE_NAME) {
                all.entry(frame.line).or_default().push(at);
            }
        }
        Self(all)
    }

    /// `shown` is the [`inspection`] of the same compilation.
    pub fn linked(&self, shown: &Inspection, source_line: u32) -> Linked {
        let Some(ptx) = self.0.get(&source_line) else { return Linked::default() };
        let sass = made_of(shown, Language::Sass, ptx);
        Linked { source: vec![source_line], panes: [Vec::new(), ptx.clone(), sass] }
    }
}

/// The gravest first. `report` and `of_ptxas` are about the compilation's PTX.
pub fn problems(
    compilation: &Compilation,
    report: Option<&Report>,
    of_ptxas: &[Diagnostic],
) -> Vec<Problem> {
    let map = source_map(compilation.ptx.as_deref().unwrap_or_default());
    let found = report.map(|report| problems::problems(report, of_ptxas, Options::default()));
    // A fix would edit the PTX, so another sm is the only remedy.
    let on_source = |Problem { mut diagnostic, is_verbatim, .. }| {
        move_to_source(&map, &mut diagnostic);
        let Detail { function, target, .. } = diagnostic.detail;
        diagnostic.detail = Detail { function, ..Detail::default() };
        let sm = target.map(|target| target.sm).filter(|&sm| sm != compilation.sm);
        Problem { diagnostic, is_verbatim, remedies: Vec::from_iter(sm.map(Remedy::UseSm)) }
    };
    // An unrolled loop has one fault many times over.
    let mut seen = HashSet::new();
    let found =
        found.into_iter().flatten().map(on_source).filter(|Problem { diagnostic, .. }| {
            seen.insert((diagnostic.line, diagnostic.message.clone()))
        });
    problems::gravest_first(compilation.diagnostics.iter().map(Problem::verbatim).chain(found))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workbench::panes::linked;
    use ptx_explorer_protocol::link::Origin;
    use serde_json::json;

    const PTX: &str = "\
.entry k() { .reg .b32 r;
.loc 1 7 3
.loc 1 2 5, function_name $L__info_string0, inlined_at 1 7 3
.loc 2 90 1, function_name $L__info_string1, inlined_at 1 2 5
trap;
.loc 1 8 1
ret;
}
.file 1 \"kernel.cu\"
.file 2 \"<toolchain>/include/a.h\"
";

    #[test]
    fn what_ptxas_makes_of_an_inlined_header_leads_to_the_authors_line() {
        let compilation = Compilation {
            source: String::new(),
            sm: "90".parse().unwrap(),
            ptx: Some(PTX.into()),
            diagnostics: Vec::new(),
            compiler: "nvcc 1.2".into(),
            origin: Origin::Link,
        };
        let assembled = json!({
            "llvm": 23, "version": "", "sm": "sm_90", "encodings": [], "resources": [],
            "sass": {"text": "", "command": "", "origins": [7, 5, 4_000_000_000_u32]},
            "diagnostics": [{"severity": "error", "code": "ptxas", "line": 5, "message": "no"}],
        });
        let assembled = serde_json::from_value(assembled).unwrap();
        let shown = inspection(&compilation, Some(&assembled), 23.into());
        assert_eq!(
            linked(&shown, Some(Language::Sass), 2),
            Linked { source: vec![2], panes: [vec![], vec![2], vec![2]] }
        );
        assert_eq!((shown.diagnostics[0].line, shown.diagnostics[0].column), (Some(2), Some(5)));
        assert_eq!(
            Inlining::new(&compilation).linked(&shown, 7),
            Linked { source: vec![7], panes: [vec![], vec![2], vec![2]] }
        );
    }
}
