//! Gives each request to the part of the core that answers it.

use crate::{fit, runs::Simulator};
use ptx_explorer_catalog::{
    asm::Style,
    highlight::explain,
    instruction::{InstructionQuestion, InstructionSass},
    target::Target,
    versions::{Found, Pairing, Timeline},
};
use ptx_explorer_check::{
    AsmAnswer, Releases, check, check_ptx, fix, fix_ptx, matrix, target_matrix,
};
use ptx_explorer_grammar::shipped;
use ptx_explorer_lowering::compare;
use ptx_explorer_measured::{Release, ReleaseId};
use ptx_explorer_present::forms::drop_file;
use ptx_explorer_present::messages::{
    Adopted, Answer, BuiltAsm, Describe, FoundNames, Reply, Request, Run, Share, Shared,
    WriteReport, WrittenReport,
};
use ptx_explorer_protocol::{
    link::{Link, adopt},
    reports::{Report, report, with_link},
};
use ptx_explorer_ptx::reads_as_ptx;

/// The address gets the targets, which change the answer, and not the lines of the names.
fn found_names(mut found: Found) -> FoundNames {
    let (mut whole, mut link) = (Link::default(), Link::default());
    // A box that names nothing does not narrow the diff.
    if found != Found::default() {
        whole.set_found(&found);
        found.uses.names.clear();
        link.set_found(&found);
    }
    FoundNames {
        names: link.names,
        unread: link.unread,
        first_unread: found.unread.into_iter().find_map(|one| one.text),
        targets: found.uses.targets.keys().filter(|one| one.pairing == Pairing::Alone).count(),
        linked_uses: link.uses,
        uses: whole.uses,
    }
}

fn written(
    timeline: &Timeline<'_>,
    WriteReport { mut link, page }: WriteReport,
) -> Result<WrittenReport, String> {
    let Report { document, json, range } =
        report(timeline, &link).map_err(|error| format!("Nothing to show: {error}."))?;
    let mut markdown = document.markdown(Some(&page));
    if link.view.is_versions() {
        link.carry_own_records(timeline);
        markdown = with_link(&markdown, &page, &link.sealed());
    }
    Ok(WrittenReport { range, html: document.html(), markdown, json })
}

fn shared(timeline: &Timeline<'_>, Share { shown, mut sent, page }: Share) -> Shared {
    sent.carry_own_records(timeline);
    let fragment = sent.sealed();
    Shared { markdown: shown.markdown(timeline, &page, &fragment), fragment }
}

fn built_asm<'r>(
    link: &Link,
    release: &'r Release,
    all: &Releases<'r>,
) -> Result<BuiltAsm, String> {
    let target = Target::resolve(release, link.sm, link.ptx).map_err(|error| error.to_string())?;
    let answer = AsmAnswer::new(
        link.name.as_deref().unwrap_or_default(),
        &link.pick(),
        (release, target),
        all,
    );
    let AsmAnswer { asm, ptx, taken_from, problems, report, .. } =
        answer.ok_or("No release has this name.")?;
    let diagnostics = report.map(|report| report.diagnostics).unwrap_or_default();
    Ok(BuiltAsm {
        asm: asm.map(|asm| (asm.ir, asm.effects)),
        ptx,
        taken_from,
        problems,
        diagnostics,
    })
}

fn boxed<T>(result: Result<T, impl ToString>) -> Result<Box<T>, String> {
    result.map(Box::new).map_err(|error| error.to_string())
}

pub fn answer(timeline: &Timeline<'static>, request: Request) -> Reply {
    let all = &Releases::of(timeline.releases().to_vec());
    let release = |llvm: Option<ReleaseId>| {
        let found = timeline.releases().iter().copied().find(|release| Some(release.id) == llvm);
        found.ok_or("There is no data for this LLVM here.")
    };
    // PTX needs no release, but its report names one.
    let named = |llvm: Option<ReleaseId>| llvm.ok_or("No LLVM is chosen.");
    let simulator = |llvm, sm, ptx| Simulator::new(release(llvm)?, sm, ptx);
    let of_run = |run: &Run| Simulator::of_run(release(run.llvm)?, run);
    Ok(match request {
        Request::IndexNames(_) => Answer::IndexNames(timeline.index().into()),
        Request::FindNames(asked) => {
            Answer::FindNames(found_names(timeline.read(&asked.text)).into())
        }
        Request::WriteReport(asked) => Answer::WriteReport(written(timeline, asked)?.into()),
        Request::Adopt(asked) => {
            let adopted = |(own, base): (Release, _)| Adopted {
                registry: own.text(),
                version: own.version,
                base,
            };
            Answer::Adopt(adopt(asked.llvm, &asked.records, timeline)?.map(adopted).into())
        }
        Request::Share(asked) => Answer::Share(shared(timeline, asked).into()),
        Request::Explain(asked) => Answer::Explain(explain(asked.language, &asked.word).into()),
        Request::Describe(Describe { name, args, target, major }) => {
            let question = InstructionQuestion::new(shipped(), &name, &args, target);
            Answer::Describe(
                question.map(|one| (one.answer(&Style::new(major)), one.grid())).into(),
            )
        }
        Request::FindSass(asked) => {
            let sass = asked.opcodes.iter().map(|opcode| InstructionSass::new(shipped(), opcode));
            Answer::FindSass(Vec::from_iter(sass).into())
        }
        Request::BuildAsm(asked) => {
            Answer::BuildAsm(built_asm(&asked.link, release(asked.link.llvm)?, all)?.into())
        }
        Request::Check(asked) if reads_as_ptx(&asked.ir) => {
            Answer::Check(check_ptx(&asked.ir, named(asked.settings.llvm)?, asked.settings).into())
        }
        Request::FixAll(asked) if reads_as_ptx(&asked.ir) => Answer::FixAll(
            fix_ptx(&asked.ir, named(asked.settings.llvm)?, asked.settings, false).ir.into(),
        ),
        Request::CheckTargets(asked) => {
            Answer::CheckTargets(target_matrix(&asked.ir, asked.settings).into())
        }
        Request::Check(asked) => Answer::Check(boxed(check(
            &asked.ir,
            release(asked.settings.llvm)?,
            asked.settings,
            all,
        ))?),
        Request::FixAll(asked) => {
            let fixed = fix(&asked.ir, release(asked.settings.llvm)?, asked.settings, all, false);
            Answer::FixAll(boxed(fixed.map(|fixed| fixed.ir))?)
        }
        Request::CheckEverywhere(asked) => Answer::CheckEverywhere(boxed(matrix(
            &asked.ir,
            release(asked.settings.llvm)?,
            asked.settings,
            all,
        ))?),
        Request::Compare(asked) => {
            Answer::Compare(compare(&asked.sides[0], &asked.sides[1]).into())
        }
        Request::ListKernels(asked) => Answer::ListKernels(fit::list(asked).into()),
        Request::Fit(asked) => Answer::Fit(fit::fit(&of_run(&asked.run)?, asked)?.into()),
        Request::CarryFile(asked) => Answer::CarryFile(drop_file(asked).into()),
        Request::Simulate(asked) => {
            Answer::Simulate(of_run(&asked.run)?.simulate(&asked.run).into())
        }
        Request::Record(asked) => Answer::Record(of_run(&asked.run)?.record(&asked).into()),
        Request::Stop(asked) => {
            Answer::Stop(of_run(&asked.run)?.stop(&asked.run, asked.focus, asked.step).into())
        }
        Request::TrySchedules(asked) => {
            Answer::TrySchedules(of_run(&asked.run)?.try_schedules(&asked.run, asked.count).into())
        }
        Request::GradeExercise(asked) => {
            // The solution is IR, and needs the page's target.
            let Run { llvm, sm, ptx, ir, .. } = asked.run;
            Answer::GradeExercise(simulator(llvm, sm, ptx)?.grade(&asked.lesson, &ir)?.into())
        }
        Request::RunCall(asked) => {
            let Link { llvm, sm, ptx, .. } = asked.link;
            Answer::RunCall(simulator(llvm, sm, ptx)?.call(&asked.link)?.into())
        }
    })
}
