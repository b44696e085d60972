//! What the driver makes of a map, what a kernel must know of it, and its exports.

use crate::desk::Desk;
use leptos::prelude::*;
use ptx_explorer_kit::{
    files,
    state::Page,
    views,
    widgets::{
        button, callout, cell, copy_button, group, label, live, panel, paragraph, plain_code,
        table, titled,
    },
};
use ptx_explorer_lab::designer::{Conflicts, Design, Layout};
use ptx_explorer_launch::{
    Argument, ArgumentPath, Launch,
    tensor_map::{Problem, TensorMap},
};
use ptx_explorer_present::{Tone, counted, designer::Subject, forms::MapField};
use ptx_explorer_protocol::link::Field;
use ptx_explorer_work::Change;
use std::sync::Arc;

#[derive(Clone)]
pub struct Designed {
    pub subject: Subject,
    pub design: Arc<Design>,
}

impl PartialEq for Designed {
    fn eq(&self, other: &Self) -> bool {
        self.subject == other.subject
    }
}

pub fn verdict(Design { verdict, layout }: &Design) -> AnyView {
    let rule =
        |Problem { field, message }: &Problem| paragraph("", &format!("`{field}`: {message}"));
    let of_corner =
        layout.iter().flat_map(|layout| &layout.corner_problems).map(|text| paragraph("", text));
    let remarks: Vec<_> = verdict.warnings.iter().map(rule).chain(of_corner).collect();
    let (tone, title) = if verdict.valid {
        (Tone::Good, "The driver takes it")
    } else {
        (Tone::Bad, "The driver refuses it")
    };
    views![
        titled(tone, title, verdict.problems.iter().map(rule).collect()),
        (!remarks.is_empty()).then(|| callout(Tone::Warn, remarks))
    ]
    .into_any()
}

fn conflicts(page: Page, subject: &Subject, all: &[Conflicts]) -> AnyView {
    let row = |&Conflicts { swizzle, allowed, row, column, matrix }: &Conflicts| {
        let other =
            Subject { map: TensorMap { swizzle, ..subject.map.clone() }, ..subject.clone() };
        let chip = button(MapField::Swizzle.control(&other.map).value)
            .chip(swizzle == subject.map.swizzle);
        let ways = |count: usize| match count {
            _ if !allowed => cell("label", "refused".into_any()),
            ..=1 => cell("", "none".into_any()),
            _ => cell("problem", format!("{count}-way").into_any()),
        };
        vec![
            cell("", chip.on(move || page.type_in(|link| other.write(link)))),
            ways(row),
            ways(column),
            ways(matrix),
        ]
    };
    let headings = [
        "swizzle",
        "row: 32 lanes read neighbouring elements of one row.",
        "column: 32 lanes read one element of each row.",
        "ldmatrix: 8 lanes read 16 bytes of each row.",
    ];
    view! { <div id="conflicts"><h3>"Bank conflicts"</h3>{table("Bank conflicts", &headings, all.iter().map(row).collect())}</div> }.into_any()
}

/// For a map that came from an argument of the launch.
fn back_to_launch(desk: Desk, map: &TensorMap) -> Option<AnyView> {
    let path =
        ArgumentPath::from_dotted(desk.page.place.read().link.fields.get(Field::MapArgument)?)?;
    let mut launch: Launch = serde_json::from_str(desk.content.read().launch.as_ref()?).ok()?;
    let Argument::TensorMap(old) = launch.argument_mut(&path)? else { return None };
    **old = TensorMap { buffer: old.buffer.take(), ..map.clone() };
    let back = button("Use it in the launch").primary().on(move || {
        desk.edit(Change::Launch(Some(launch.text())));
        desk.page.pick(|link| {
            link.fields.retain(|field| !matches!(field, Field::Tool | Field::MapArgument))
        });
    });
    Some(group(
        "row",
        vec![back, label("A launch has the map. The corner is the kernel's to give.")],
    ))
}

pub fn figures(desk: Desk, Designed { subject, design }: &Designed) -> Option<Vec<AnyView>> {
    let layout = design.layout.as_ref()?;
    let facts = [
        ("Expect on the barrier", layout.expected_bytes),
        ("Shared memory taken", layout.shared_bytes),
        ("From row to row", layout.row_pitch),
        ("Align the tile to", layout.alignment),
    ];
    let facts =
        facts.map(|(name, bytes)| view! { <dt>{name}</dt><dd>{counted(bytes, "byte")}</dd> });
    Some(views![
        back_to_launch(desk, &subject.map),
        view! { <dl id="bytes">{facts.collect_view()}</dl> },
        conflicts(desk.page, subject, &layout.conflicts)
    ])
}

pub fn exports(page: Page, designed: Memo<Option<Designed>>) -> AnyView {
    type Part = fn(&Subject, &Layout) -> String;
    let text = move |part: Part| {
        designed.get().and_then(|one| Some(part(&one.subject, one.design.layout.as_ref()?)))
    };
    let [map, call, kernel, launch]: [Part; 4] = [
        |subject, _| subject.map_text() + "\n",
        |_, layout| layout.encode.clone(),
        |_, layout| layout.kernel.clone(),
        |_, layout| layout.launch.text(),
    ];
    let save = move |name: &'static str, part| {
        button(format!("Save {name}"))
            .quiet()
            .on(move || untrack(|| text(part)).iter().for_each(|text| files::save(name, text)))
    };
    let run = move || {
        let Some(Designed { subject, design }) = designed.get_untracked() else { return };
        page.hand_over(|link| {
            link.fields.retain(|field| matches!(field, Field::Own(_)));
            subject.write(link);
            link.sm = design.layout.as_ref().and_then(|layout| layout.sm).or(link.sm);
            link.fields.set(Field::LabIr, untrack(|| text(kernel)));
            link.fields.set(Field::LabLaunch, untrack(|| text(launch)));
        });
    };
    let code = move |id, part| views![live(move || text(part).map(|text| plain_code(id, &text)))];
    let is_drawn =
        Memo::new(move |_| designed.read().as_ref().is_some_and(|one| one.design.layout.is_some()));
    let panels = move || {
        let of_kernel = vec![
            button("Run it").on(run),
            save("kernel.ll", kernel),
            save("launch.json", launch),
            copy_button("the kernel", move || text(kernel)),
        ];
        group(
            "stack",
            vec![
                panel(
                    "driver-call",
                    "The driver call",
                    vec![save("map.json", map), copy_button("the driver call", move || text(call))],
                    code(Some("encode"), call),
                ),
                panel("exported", "A kernel that loads this box", of_kernel, code(None, kernel)),
            ],
        )
    };
    live(move || {
        if is_drawn.get() {
            untrack(panels)
        } else {
            paragraph("empty", "The box is drawn once the driver would take the map.")
        }
    })
    .into_any()
}
