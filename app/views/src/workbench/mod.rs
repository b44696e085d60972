//! The Workbench: a module, what is wrong with it, and what it really becomes.

mod bench;
mod compare;
mod cuda;
mod grid;
mod launch;
mod lowering;
mod matrix;
mod notes;
mod panes;
mod problems;
mod targets;

use crate::{
    desk::{self, Desk},
    editor::{Editors, with_editors},
};
use bench::Bench;
use leptos::prelude::*;
use ptx_explorer_check::Hint;
use ptx_explorer_kit::{
    state::Page,
    views,
    widgets::{Direction, group, live, split},
};

/// A lit test that is pasted or opened brings its target.
fn follow_run_lines(desk: Desk) {
    let follow = move |_: &_, _: Option<&_>, last: Option<Option<Hint>>| {
        let hint = Hint::of_run_line(&desk.content.read_untracked().ir);
        if let Some(Hint { sm, ptx, short_ptr, .. }) = hint.filter(|_| last != Some(hint)) {
            desk.page
                .type_in(|link| (link.sm, link.ptx, link.short_ptr) = (Some(sm), ptx, short_ptr));
        }
        hint
    };
    Effect::watch(move || desk.pasted.get(), follow, false);
}

fn view(page: Page, editors: Editors) -> AnyView {
    let desk = desk::desk(
        page,
        editors,
        "Paste LLVM IR: a module, a few lines, a diff or a lit test. Or paste PTX or CUDA C++.",
        false,
    );
    let bench = Bench::new(desk);
    follow_run_lines(desk);
    let tools = views![
        desk::kept_texts(desk),
        desk::undo_buttons(desk),
        desk::file_buttons(desk, "module"),
        notes::add_button(desk)
    ];
    let source = desk::source_panel(desk, "source", bench.is_ptx, tools);
    let about = group(
        "stack",
        views![problems::problems(bench), notes::notes(desk), launch::launch(bench)],
    );
    let output = split(
        page,
        "comparison",
        Direction::Down,
        compare::compare(bench),
        panes::panes(bench, editors),
    );
    let matrix = move || {
        let view = if bench.is_ptx.get() { targets::targets } else { matrix::matrix };
        (!desk.is_cuda.get()).then(|| untrack(|| view(bench)))
    };
    let class = move || match desk.is_cuda.get() {
        true => "workbench of-cuda",
        false if bench.is_ptx.get() && !bench.is_loose.get() => "workbench of-ptx",
        false => "workbench",
    };
    let results = group("stack results", views![live(matrix), lowering::lowering(bench), output]);
    let writing = split(page, "editor", Direction::Down, source, about);
    views![
        view! { <h1 class="unseen">"Workbench"</h1> },
        desk::notices(desk),
        view! { <div class=class>{split(page, "source", Direction::Across, writing, results)}</div> },
    ]
    .into_any()
}

pub fn workbench(page: Page) -> AnyView {
    with_editors(page, view)
}
