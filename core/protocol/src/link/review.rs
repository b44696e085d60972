//! What a link shows, for people who do not open it: Markdown for a code review.

use super::{Link, View, compilation::Compilation, key::Field, module::as_on_the_page};
use crate::{
    api::LowerResponse,
    gpu::GpuResult,
    reports::{self, report},
};
use ptx_explorer_catalog::{
    answer::{Question, Status},
    asm::is_offered,
    document::{Block, Document, Language, Span, paragraph},
    target::Target,
    versions::Timeline,
};
use ptx_explorer_check::{AsmAnswer, Releases, Settings, check};
use ptx_explorer_lowering::{Inspection, Mark, Readable, compare};
use ptx_explorer_measured::{Release, full_name};
use ptx_explorer_ptx::reads_as_ptx;
use ptx_explorer_source::Diagnostic;

/// Of longer code, only so many lines are quoted.
const QUOTED_LINES: usize = 120;
const QUOTED_DIAGNOSTICS: usize = 10;

fn code(language: Language, text: &str) -> Block {
    let mut lines: Vec<_> = text.trim_matches('\n').lines().map(str::to_owned).collect();
    if let Some(more @ 1..) = lines.len().checked_sub(QUOTED_LINES) {
        lines.truncate(QUOTED_LINES);
        lines.push(format!("… and {more} more lines"));
    }
    Block::Code(language, lines)
}

fn plain(text: String) -> Block {
    Block::Paragraph(vec![Span::Plain(text)])
}

fn problems<Detail>(all: &[Diagnostic<Detail>]) -> impl Iterator<Item = Block> {
    all.iter().take(QUOTED_DIAGNOSTICS).map(|one| {
        let place = one.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        paragraph(&format!("`{}`{place}: {}", one.severity.name(), one.message))
    })
}

impl Link {
    fn intrinsic<'a>(
        &self,
        release: &'a Release,
        target: Target,
        releases: &Releases<'a>,
    ) -> Option<Vec<Block>> {
        let name = self.name.as_deref()?;
        let asm = (self.as_asm || is_offered(name))
            .then(|| AsmAnswer::new(name, &self.pick(), (release, target), releases));
        if let Some(asm) = asm.flatten().and_then(|asked| asked.asm) {
            return Some(vec![code(Language::Ir, &asm.ir)]);
        }
        let Some(intrinsic) = release.intrinsic(name) else {
            return Some(vec![paragraph(&format!(
                "LLVM {} has no `{}`.",
                release.id,
                full_name(name)
            ))]);
        };
        let answer = Question::new(release, intrinsic, target, &self.pick()).ok()?.answer();
        let mut blocks =
            vec![code(Language::Ir, &answer.signature), code(Language::Ir, &answer.ir)];
        let on = format!("LLVM {} for {}, PTX {}", release.version, target.sm, target.ptx);
        if answer.status == Status::Lowers {
            let caveat = if answer.exact { "" } else { ", with its operands in registers" };
            blocks.push(plain(format!("{on}, makes this of the call{caveat}:")));
            blocks.push(code(Language::Ptx, &answer.expected.join("\n")));
            if self.sass {
                blocks.extend(reports::instruction::sass_of_call(&answer.template));
            }
        } else {
            let verdict =
                if answer.status == Status::Unknown { "may or may not" } else { "does not" };
            blocks.push(paragraph(&format!(
                "{on}, {verdict} lower it. {}",
                answer.reason.unwrap_or_default()
            )));
        }
        if let Some(real) =
            self.recorded::<LowerResponse>(Field::RecordedLowering).filter(|_| !answer.exact)
        {
            blocks.extend(lowered(&real.result.llvm, real.result.ptx.as_deref()));
        }
        Some(blocks)
    }

    fn workbench<'a>(&self, release: &'a Release, releases: &Releases<'a>) -> Vec<Block> {
        let module = as_on_the_page(self.module());
        let chosen = self.fields.get(Field::Lines).and_then(|lines| {
            let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
            Some((first.parse::<usize>().ok()?.checked_sub(1)?, last.parse().ok()?))
        });
        let (skipped, last) = chosen.unwrap_or((0, usize::MAX));
        let source: Vec<_> = module.ir.lines().take(last).skip(skipped).collect();
        let mut blocks =
            Vec::from_iter(chosen.map(|_| plain(format!("From line {}:", skipped + 1))));
        let (is_cuda, compilation) = (self.has_cuda(Field::Ir), self.compilation(&module.ir));
        let language = match is_cuda {
            true => Language::Cuda,
            false if reads_as_ptx(&module.ir) => Language::Ptx,
            false => Language::Ir,
        };
        blocks.push(code(language, &source.join("\n")));
        let notes = self.fields.get(Field::Notes).unwrap_or_default().lines();
        blocks.extend(
            notes
                .filter_map(|note| note.split_once(':'))
                .map(|(line, text)| plain(format!("Note on line {line}: {text}"))),
        );
        if is_cuda {
            blocks.extend(compilation.iter().flat_map(|one| problems(&one.diagnostics)));
        } else {
            let (llvm, sm, ptx) = (module.llvm, module.sm, module.ptx);
            let settings = Settings {
                llvm,
                sm,
                ptx,
                short_ptr: module.short_ptr,
                in_memory: module.in_memory,
            };
            let found = check(&module.ir, release, settings, releases).map(|mut report| {
                if module.options.libdevice {
                    report.drop_libdevice_warnings();
                }
                report.diagnostics
            });
            blocks.extend(problems(&found.unwrap_or_default()));
        }
        if let Some([old, new]) =
            self.recorded::<[Inspection; 2]>(Field::RecordedComparison).map(|one| one.result)
        {
            let comparison = compare(&old, &new);
            blocks.push(plain(format!(
                "From {} for {} to {} for {}. {}",
                old.tool(),
                old.sm,
                if old.is_ptx == new.is_ptx && old.compiler.is_none() && new.compiler.is_none() {
                    new.version.clone()
                } else {
                    new.tool()
                },
                new.sm,
                comparison.summary()
            )));
            let sass = comparison.sass_hunks.iter().filter(|_| old.is_ptx && new.is_ptx);
            let hunks = comparison.hunks.iter().chain(sass).map(|hunk| {
                let mark = |mark| match mark {
                    Mark::Removed => '-',
                    Mark::Added => '+',
                    _ => ' ',
                };
                hunk.iter()
                    .map(|line| format!("{}{}\n", mark(line.mark), line.text))
                    .collect::<String>()
            });
            let diff = hunks.collect::<Vec<_>>().join("@@\n");
            blocks.extend((!diff.is_empty()).then(|| code(Language::Diff, &diff)));
        } else if is_cuda {
            blocks.extend(compilation.iter().flat_map(compiled));
        } else if let Some(real) = self.recorded::<Inspection>(Field::RecordedInspection) {
            let real = real.result;
            blocks.extend(match real.is_ptx {
                true => assembled(&real),
                false => lowered(&real.version, real.ptx.as_ref().map(|pane| &*pane.text)),
            });
        }
        blocks
    }

    /// For a settled link. It ends with a link to `fragment` on `page`, which may leave the results out.
    pub fn markdown(&self, timeline: &Timeline<'_>, page: &str, fragment: &str) -> String {
        let releases = &Releases::of(timeline.releases().to_vec());
        let release = timeline.releases().iter().copied().find(|one| Some(one.id) == self.llvm);
        let body = release.and_then(|release| match self.view {
            View::Explore if self.instruction().is_some() => {
                Some(reports::instruction::whole(timeline, self).ok()?.0)
            }
            View::Explore if !self.history => {
                self.intrinsic(release, Target::resolve(release, self.sm, self.ptx).ok()?, releases)
            }
            View::Explore | View::Diff | View::Spell | View::Targets => {
                Some(report(timeline, self).ok()?.document.0)
            }
            View::Workbench => Some(self.workbench(release, releases)),
            View::Lab => {
                let language = |file: &str| match file.rsplit('.').next() {
                    Some("ll") => Language::Ir,
                    Some("ptx") => Language::Ptx,
                    Some("cu") => Language::Cuda,
                    _ => Language::Json,
                };
                Some(
                    self.files()
                        .into_iter()
                        .map(|(file, text)| code(language(file), text))
                        .collect(),
                )
            }
        });
        let mut blocks = vec![Block::Heading(self.title())];
        blocks.extend(body.unwrap_or_default());
        if let Some(GpuResult { run, gpu: Some(gpu), comparison }) =
            self.recorded(Field::RecordedGpuRun).map(|one| one.result)
        {
            let time = gpu.milliseconds.map(|time| format!(", in {time} ms")).unwrap_or_default();
            let compared = comparison.map(|one| one.summary).unwrap_or_default();
            blocks.push(paragraph(&format!(
                "On the {}, with driver {}: `{}`{time}. {compared}",
                gpu.device.name,
                gpu.driver,
                run.outcome.name()
            )));
        }
        reports::with_link(&Document(blocks).markdown(None), page, fragment)
    }
}

fn lowered(version: &str, ptx: Option<&str>) -> Vec<Block> {
    match ptx {
        Some(ptx) => vec![plain(format!("Lowered by LLVM {version}:")), code(Language::Ptx, ptx)],
        None => vec![plain(format!("LLVM {version} refuses this module."))],
    }
}

fn compiled(Compilation { compiler, sm, ptx, .. }: &Compilation) -> Vec<Block> {
    let Some(ptx) = ptx else { return vec![plain(format!("{compiler} refuses this source."))] };
    vec![
        plain(format!("Compiled by {compiler} for {sm}:")),
        code(Language::Ptx, &Readable::new(ptx).text),
    ]
}

fn assembled(real: &Inspection) -> Vec<Block> {
    let (tool, sm) = (real.tool(), real.sm);
    match (&real.sass, real.assembles) {
        (Some(sass), _) => {
            let lines = sass.text.lines().skip_while(|line| !line.starts_with(".text."));
            let text = lines.map(str::trim).collect::<Vec<_>>().join("\n");
            vec![plain(format!("Assembled by {tool} for {sm}:")), code(Language::Ptx, &text)]
        }
        (None, Some(false)) => vec![plain(format!("{tool} refuses this module."))],
        (None, _) => Vec::new(),
    }
}
