//! Holds the present module and settings against a pinned pair.

use super::{
    bench::{Bench, inspect},
    lowering::refusal,
};
use crate::compiler::compile;
use leptos::prelude::*;
use ptx_explorer_catalog::target::DEFAULT_SM;
use ptx_explorer_kit::{
    asking::Asked,
    state::{Readiness, server::Server},
    views,
    widgets::{
        button, callout, group, live, obstacle, panel, paragraph, prose, record, record_note,
        region,
    },
};
use ptx_explorer_lowering::{Comparison, DiffLine, InspectRequest, Inspection, LowerRequest, Mark};
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_present::{
    Tone,
    messages::Compare,
    server::Obstacle,
    workbench::{cuda, panes, settings::in_words},
};
use ptx_explorer_protocol::{
    compile::reads_as_cuda,
    link::{Field, as_on_the_page},
};
use ptx_explorer_source::Severity;

/// Of a longer diff, only so many lines are shown.
const MOST_LINES: usize = 3000;

async fn to_sass(server: Server, module: LowerRequest) -> Result<Inspection, Obstacle> {
    let request = InspectRequest { module, sass: true, ..InspectRequest::default() };
    Ok(inspect(server, request).await?.inspection)
}

async fn of_cuda(
    server: Server,
    module: LowerRequest,
    llvm: ReleaseId,
) -> Result<Inspection, Obstacle> {
    let compilation = compile(server, module.ir, module.sm.unwrap_or(DEFAULT_SM)).await?;
    let assembled = match compilation.ptx.clone() {
        Some(ir) => Some(to_sass(server, LowerRequest { ir, ..LowerRequest::default() }).await?),
        None => None,
    };
    Ok(cuda::inspection(&compilation, assembled.as_ref(), llvm))
}

/// An error has the release of the side that could not be lowered, if that takes one.
async fn lower_both(
    server: Server,
    sides: [LowerRequest; 2],
) -> Result<[Inspection; 2], (Obstacle, Option<ReleaseId>)> {
    let present_llvm = sides[1].llvm.unwrap_or_default();
    let lower = async |module: LowerRequest| {
        let llvm = module.llvm;
        match reads_as_cuda(&module.ir) {
            true => {
                of_cuda(server, module, present_llvm).await.map_err(|hindrance| (hindrance, None))
            }
            false => to_sass(server, module).await.map_err(|hindrance| (hindrance, llvm)),
        }
    };
    let [old, new] = sides;
    Ok([lower(old).await?, lower(new).await?])
}

fn diff(title: &'static str, hunks: &[Vec<DiffLine>]) -> Option<AnyView> {
    let line = |class: &'static str, text: String| view! { <div class=class>{text}</div> };
    let marked = |DiffLine { mark, text, .. }: &DiffLine| match mark {
        Mark::Same => line("same", format!(" {text}")),
        Mark::Removed => line("removed", format!("-{text}")),
        Mark::Added => line("added", format!("+{text}")),
    };
    let place = |hunk: &[DiffLine]| {
        hunk.first().map(|first| line("comment", format!("line {}", first.line)))
    };
    let mut lines =
        hunks.iter().flat_map(|hunk| place(hunk).into_iter().chain(hunk.iter().map(marked)));
    let mut shown: Vec<_> = lines.by_ref().take(MOST_LINES).collect();
    shown.extend(lines.next().map(|_| line("comment", "… the rest is left out".into())));
    let code = view! { <h3>{title}</h3><div class="code" tabindex="0" role="group" aria-label=title>{shown}</div> };
    (!hunks.is_empty()).then(|| code.into_any())
}

fn outcome(sides: &[Inspection; 2], comparison: &Comparison) -> Vec<AnyView> {
    let failure = |(side, name): (&Inspection, &str)| {
        let verb = match (&side.ptx, &side.compiler) {
            (Some(_), _) => "ptxas rejects",
            (None, Some(_)) => "The compiler refuses",
            (None, None) => "LLVM refuses",
        };
        let title = format!("{verb} {name}, on {} for {}", side.tool(), side.sm);
        side.diagnostics
            .iter()
            .any(|one| one.severity == Severity::Error)
            .then(|| refusal(&title, &side.diagnostics))
    };
    let tone = if comparison.same_ptx == Some(true) && comparison.same_sass != Some(false) {
        Tone::Good
    } else {
        Tone::Warn
    };
    views![
        callout(tone, vec![prose(&comparison.summary())]),
        sides.iter().zip(["the baseline", "the present side"]).filter_map(failure).collect_view(),
        diff("PTX diff", &comparison.hunks),
        diff("SASS diff", &comparison.sass_hunks),
    ]
}

pub fn compare(bench: Bench) -> AnyView {
    let page = bench.page;
    let pair = Memo::new(move |_| {
        let (link, module) = (&page.place.read().link, LowerRequest::clone(&bench.module.read()));
        let ir = link.fields.get(Field::BaselineIr).map_or_else(|| module.ir.clone(), Into::into);
        Some([as_on_the_page(LowerRequest { ir, ..link.baseline()? }), module])
    });
    let question =
        move || Some((pair.get().filter(|[old, new]| old != new)?, page.server.changes.get()));
    let lowered = Asked::new(question, move |(sides, _)| lower_both(page.server, sides));
    let recorded = record::<[Inspection; 2]>(page, Field::RecordedComparison);
    let sides = move || match lowered.current()? {
        Ok(fresh) => Some(Compare { sides: Box::new(<[_; 2]>::clone(&fresh)) }),
        Err(_) => Some(Compare { sides: Box::new(recorded.read().result()?.clone()) }),
    };
    let compared = Asked::new(sides, move |sides| page.library.ask(sides));
    page.sharing.offer(move |link| {
        lowered
            .current()
            .into_iter()
            .flatten()
            .for_each(|sides| link.record(Field::RecordedComparison, &*sides));
        if lowered.is_waiting() { Readiness::Waiting } else { Readiness::Ready }
    });

    let body = move || {
        if lowered.question().is_none() {
            let text = match bench.is_ir() {
                false => "Now choose another sm, or change the module.",
                true => "Now change the release, the target, an option or the module.",
            };
            return vec![paragraph("empty", text)];
        }
        let texts = |sides: &[Inspection; 2]| {
            sides.each_ref().map(|side| panes::result(side).map(str::to_owned))
        };
        let is_same = |old: &_| Some(texts(&*lowered.current()?.ok()?) == texts(old));
        let tools = |[old, new]: &[Inspection; 2]| format!("{} and {}", old.tool(), new.tool());
        let what = if bench.is_ptx.get() { "SASS" } else { "PTX" };
        let result = match compared.current().zip(compared.question()) {
            Some((Ok(comparison), asked)) => outcome(&asked.sides, &comparison),
            Some((Err(failure), _)) => vec![paragraph("callout bad", &failure.to_string())],
            None if lowered.is_waiting() || compared.is_waiting() => {
                vec![paragraph("empty", "Comparing…")]
            }
            None => Vec::new(),
        };
        let hindrance = lowered.current().and_then(Result::err);
        let hindrance = hindrance.map(|(one, llvm)| {
            obstacle(page.server, &one, "Comparing", llvm, Box::new(move || lowered.retry()))
        });
        views![record_note(&recorded.read(), tools, (what, is_same), "a server"), result, hindrance]
    };
    let legend = move || {
        let [old, new] = pair.get()?;
        let other = if old.ir == new.ir { "" } else { ", another module" };
        let lines = vec![
            paragraph("removed", &format!("− {}", in_words(&old))),
            paragraph("added", &format!("+ {}{other}", in_words(&new))),
        ];
        Some(group("sides", lines))
    };
    let unpin = move || {
        page.pick(|link| {
            link.fields.retain(|field| !matches!(field, Field::Baseline | Field::BaselineIr))
        })
    };
    let is_pinned = Memo::new(move |_| pair.read().is_some());
    let whole = move || {
        panel(
            "compare",
            "Against the baseline",
            vec![button("Unpin").quiet().on(unpin)],
            views![live(legend), region("compared", views![live(body)])],
        )
    };
    live(move || is_pinned.get().then(whole)).into_any()
}
