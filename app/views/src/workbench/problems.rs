//! What the checker and the real tools say: as marks in the editor, and as a list with fixes.

use super::bench::Bench;
use crate::{
    desk::Refusal,
    editor::{Happening, Mark},
};
use leptos::prelude::*;
use ptx_explorer_catalog::target::Target;
use ptx_explorer_check::{Diagnostic, Report};
use ptx_explorer_kit::{
    asking::Asked,
    views,
    widgets::{button, checkbox, group, live, panel, paragraph, prose, term},
};
use ptx_explorer_present::{
    messages::{Check, FixAll},
    workbench::{
        cuda,
        problems::{self, Problem, Remedy, counts},
        settings,
    },
};
use ptx_explorer_protocol::link::Field;
use ptx_explorer_source::apply_edits;
use ptx_explorer_work::Change;

#[derive(Clone, Copy)]
struct Problems {
    bench: Bench,
    check: Asked<Check, Report>,
    /// Of the module that was checked last.
    all: Memo<Vec<Problem>>,
}

impl Problems {
    /// Whether the list is about the text in the editor.
    fn is_current(self) -> bool {
        let is_checked = match self.bench.desk.is_cuda.get() {
            true => !self.is_waiting(),
            false => matches!(self.check.current(), Some(Ok(_))),
        };
        is_checked && !self.bench.desk.is_typing.get()
    }

    fn is_waiting(self) -> bool {
        self.check.is_waiting() || self.bench.desk.is_cuda.get() && self.bench.is_waiting()
    }

    fn mend(self, ir: String) {
        self.bench.desk.edit(Change::Rewritten(ir));
        self.bench.desk.editor.focus();
    }

    fn apply(self, remedy: &Remedy) {
        let Bench { page, desk, .. } = self.bench;
        match *remedy {
            Remedy::Edit(ref fix) if untrack(|| self.is_current()) => {
                let mended = apply_edits(&desk.content.read_untracked().ir, &fix.edits);
                self.mend(mended);
            }
            Remedy::Edit(_) => {}
            Remedy::Retarget { target: Target { sm, written: Some(ptx), .. }, .. }
                if self.bench.is_ptx.get_untracked() =>
            {
                self.bench.retarget(sm, ptx);
            }
            Remedy::Retarget { target, short_ptr } => page.pick(|link| {
                (link.sm, link.ptx) = (Some(target.sm), Some(target.ptx));
                link.short_ptr = short_ptr.unwrap_or(link.short_ptr);
            }),
            Remedy::UseSm(sm) => page.pick(|link| link.sm = Some(sm)),
            Remedy::LinkLibdevice => page.pick(|link| link.fields.switch(Field::Libdevice, true)),
        }
    }

    fn fix_all(self) {
        let Bench { page, desk, module, .. } = self.bench;
        let (module, opened) = (module.get_untracked(), desk.opened.get_untracked());
        desk.tasks.spawn(async move {
            let fixed = page
                .library
                .ask(FixAll { settings: settings::checked(&module), ir: module.ir.clone() })
                .await;
            let is_same = desk.opened.get_untracked() == opened
                && untrack(|| desk.document(|open| open.content.ir == module.ir));
            match fixed {
                Ok(ir) if is_same => self.mend(ir),
                Ok(_) => {}
                Err(failure) => desk
                    .refusal
                    .set(Some(Refusal::Sentence(format!("Nothing was fixed. {failure}")))),
            }
        });
    }

    fn item(self, problem: &Problem) -> impl IntoView + use<> {
        let Diagnostic { severity, code, line, column, ref message, ref help, .. } =
            problem.diagnostic;
        let editor = self.bench.desk.editor;
        let place = line.map(|line| {
            button(format!("line {line}"))
                .link()
                .on(move || editor.go_to(line, column.unwrap_or(1)))
        });
        let message = match problem.is_verbatim {
            true => view! { <p class="verbatim">{message.clone()}</p> }.into_any(),
            false => paragraph("", message),
        };
        let remedies = problem
            .remedies
            .iter()
            .cloned()
            .map(|remedy| button(remedy.label()).on(move || self.apply(&remedy)));
        view! {
            <li class=severity.name()>
                <div class="where"><b>{severity.name()}</b>{place}{term(code.name())}<span>{prose(&problem.origin())}</span></div>
                {message}
                {help.as_ref().map(|help| paragraph("help", help))}
                {group("actions", remedies.collect())}
            </li>
        }
    }

    fn mark_in_editor(self) {
        let editor = self.bench.desk.editor;
        let placed = move || self.all.get().into_iter().filter(|one| one.diagnostic.line.is_some());
        let mark = |Problem { diagnostic, remedies, .. }| Mark {
            end: diagnostic.detail.end_line.zip(diagnostic.detail.end_column),
            actions: remedies.iter().map(|remedy| remedy.label().replace('`', "")).collect(),
            ..Mark::from(&diagnostic)
        };
        Effect::new(move || {
            self.bench.desk.opened.track();
            if self.is_current() {
                editor.mark(&placed().map(mark).collect::<Vec<_>>());
            }
        });
        editor.listen(move |happening| {
            if let Happening::Acted(problem, remedy) = *happening {
                let remedy =
                    untrack(placed).nth(problem).and_then(|one| one.remedies.get(remedy).cloned());
                remedy.iter().for_each(|remedy| self.apply(remedy));
            }
        });
    }

    fn summary_of_cuda(self) -> String {
        match self.bench.built.get() {
            _ if self.bench.is_waiting() => "Compiling…".into(),
            _ if self.check.is_waiting() => "Checking its PTX…".into(),
            Some(built) => format!("{} on {}", counts(&self.all.read()), built.compilation.sm),
            None => "Not compiled, so not checked".into(),
        }
    }

    fn summary(self) -> AnyView {
        match self.check.last() {
            None | Some((_, Ok(_))) if self.bench.desk.is_cuda.get() => {
                prose(&self.summary_of_cuda())
            }
            None if self.bench.is_ptx.get() => prose("Loading the checker…"),
            None => prose("Loading the releases…"),
            Some((_, Err(failure))) => paragraph("problem", &failure.to_string()),
            Some((_, Ok(report))) if report.is_ptx => {
                let Target { sm, ptx, .. } = report.target;
                prose(&format!("{} on {sm}, PTX {ptx}", counts(&self.all.read())))
            }
            Some((asked, Ok(report))) => {
                let (llvm, sm) =
                    (report.target.llvm, asked.settings.sm.unwrap_or(report.target.sm));
                prose(&format!("{} on LLVM {llvm}, {sm}", counts(&self.all.read())))
            }
        }
    }

    fn action(self) -> Option<AnyView> {
        let Ok(report) = self.check.last()?.1 else {
            return Some(button("Retry").on(move || self.check.retry()));
        };
        let llvm =
            if report.is_ptx { String::new() } else { format!(" for LLVM {}", report.target.llvm) };
        let fix_all = button(format!("Fix all{llvm}")).primary();
        let fix_all = fix_all.help("Applies every fix that keeps the meaning, and no guess.");
        let has_fix = !self.bench.desk.is_cuda.get() && report.fixes.iter().any(|fix| fix.safe);
        has_fix.then(|| fix_all.on(move || self.fix_all()))
    }
}

fn of_cuda(bench: Bench, check: Asked<Check, Report>) -> Option<Vec<Problem>> {
    let built = bench.built.get()?;
    let checked =
        check.last().filter(|(asked, _)| built.compilation.ptx.as_ref() == Some(&asked.ir));
    let report = checked.and_then(|(_, report)| report.ok());
    let of_ptxas = built.assembled.as_ref().map_or(&[][..], |one| &one.diagnostics);
    Some(cuda::problems(&built.compilation, report.as_deref(), of_ptxas))
}

pub fn problems(bench: Bench) -> AnyView {
    let Bench { page, module, lowering, .. } = bench;
    let question = move || {
        let code = bench.code.get()?;
        Some(Check { settings: settings::checked(&code), ir: code.ir.clone() })
    };
    let check = Asked::new(question, move |question| page.library.ask(question));
    let all = Memo::new(move |_| {
        if bench.desk.is_cuda.get() {
            return of_cuda(bench, check).unwrap_or_default();
        }
        let Some((_, Ok(report))) = check.last() else { return Vec::new() };
        let real = lowering
            .current()
            .and(check.current())
            .and_then(|_| bench.with_shown(|shown| shown.diagnostics.clone()));
        problems::problems(&report, &real.unwrap_or_default(), module.read().options)
    });
    let problems = Problems { bench, check, all };
    problems.mark_in_editor();

    let in_memory = move || {
        let help = "Judge the module as if it were made through LLVM's API, where nothing is auto-upgraded.";
        let set = move |is_on| page.pick(|link| link.fields.switch(Field::InMemory, is_on));
        checkbox("built in memory", module.read().in_memory, Some(help), Some(Box::new(set)))
    };
    let tools = views![
        view! { <span id="summary" class="label" role="status">{live(move || problems.summary())}</span> },
        live(move || bench.is_ir().then(in_memory)),
        live(move || problems.action()),
    ];
    let items = move || all.read().iter().map(|problem| problems.item(problem)).collect_view();
    let list = view! { <ul id="problems" aria-label="Problems" aria-busy=move || ptx_explorer_kit::dom::aria(problems.is_waiting())>{live(items)}</ul> };
    panel("checked", "Problems", tools, views![list])
}
