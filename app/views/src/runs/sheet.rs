//! An array as a heat map and as a table.

use leptos::{
    ev::{MouseEvent, PointerEvent},
    html::{Canvas, Div},
    prelude::*,
};
use ptx_explorer_kit::{
    dom, views,
    widgets::{button, group, label, live, paragraph},
};
use ptx_explorer_present::{
    grouped,
    sheet::{Sheet, Standing},
};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlElement, ImageData};

const CELL_PX: usize = 14;
/// The rows of a heat map are squeezed into this height, down to one pixel each.
const MAP_PX: usize = 128;

/// Empties the canvas, and gives it so many pixels.
pub fn canvas_context(
    canvas: &HtmlCanvasElement,
    width: u32,
    height: u32,
) -> Option<CanvasRenderingContext2d> {
    canvas.set_width(width);
    canvas.set_height(height);
    Some(canvas.get_context("2d").ok()??.unchecked_into())
}

fn draw(canvas: &HtmlCanvasElement, sheet: &Sheet) -> Option<()> {
    let (columns, rows) = (sheet.columns, sheet.rows());
    let context = canvas_context(canvas, columns as u32, rows as u32)?;
    let style = HtmlElement::style(canvas);
    style.set_property("width", &format!("min(100%, {}px)", CELL_PX * columns)).ok()?;
    style.set_property("height", &format!("{}px", (CELL_PX * rows).min(MAP_PX).max(rows))).ok()?;
    // The image is a view of these bytes, and no copy.
    let pixels = sheet.heat_map();
    let image = ImageData::new_with_u8_clamped_array(Clamped(&pixels), columns as u32).ok()?;
    context.put_image_data(&image, 0.0, 0.0).ok()
}

fn table(sheet: &Sheet, row: usize) -> impl IntoView + use<> {
    let cell = |at| {
        let class = match sheet.standing(at) {
            Standing::Plain => None,
            Standing::Changed => Some("changed"),
            Standing::Busy => Some("busy"),
        };
        Some(view! { <td class=class data-at=at>{sheet.text(at)?}</td> })
    };
    let heading = |scope: &'static str, text: String| view! { <th scope=scope>{text}</th> };
    let line = |row| {
        let start = row * sheet.columns;
        view! { <tr>{heading("row", sheet.row_heading(row))}{(start..start + sheet.columns).filter_map(cell).collect_view()}</tr> }
    };
    let columns = (0..sheet.columns.min(sheet.count()))
        .map(|column| heading("col", sheet.column_heading(column)));
    view! {
        <table>
            <thead><tr><td></td>{columns.collect_view()}</tr></thead>
            <tbody>{sheet.page(row).map(line).collect_view()}</tbody>
        </table>
    }
}

pub fn sheet(read: impl Fn() -> Sheet + Send + Sync + 'static) -> AnyView {
    of_memo(Memo::new(move |_| read()))
}

fn of_memo(sheet: Memo<Sheet>) -> AnyView {
    let (pointed, row) = (RwSignal::new(None::<usize>), RwSignal::new(0));
    let (canvas, cells) = (NodeRef::<Canvas>::new(), NodeRef::<Div>::new());
    Effect::new(move |_| draw(&canvas.get()?, &sheet.read()));
    let under = move |event: &MouseEvent| {
        let (rect, sheet) =
            (canvas.get_untracked()?.get_bounding_client_rect(), sheet.read_untracked());
        let across =
            (f64::from(event.client_x()) - rect.left()) / rect.width() * sheet.columns as f64;
        let down = (f64::from(event.client_y()) - rect.top()) / rect.height() * sheet.rows() as f64;
        Some(down as usize * sheet.columns + (across as usize).min(sheet.columns - 1))
    };
    let find_in_table = move |event: MouseEvent| {
        let Some(at) = under(&event) else { return };
        pointed.set(Some(at));
        row.set(at / sheet.read_untracked().columns);
        dom::after_update(move || {
            let Some(cells) = cells.try_get_untracked().flatten() else { return };
            if let Ok(Some(cell)) = cells.query_selector(&format!("[data-at=\"{at}\"]")) {
                let cell: HtmlElement = cell.unchecked_into();
                cells.set_scroll_left(cell.offset_left() - cells.client_width() / 2);
                cells.set_scroll_top(cell.offset_top() - cells.client_height() / 2);
            }
        });
    };
    // A finger leaves as soon as it has tapped.
    let leave = move |event: PointerEvent| {
        pointed.update(|at| *at = at.filter(|_| event.pointer_type() == "touch"))
    };
    let pager = move || {
        let (page, rows) = (sheet.read().page(row.get()), sheet.read().rows());
        let (first, end) = (page.start, page.end);
        (page.len() < rows).then(|| {
            group(
                "row",
                views![
                    label(&format!(
                        "Rows {} to {} of {}",
                        grouped(first as u64),
                        grouped(end as u64 - 1),
                        grouped(rows as u64)
                    )),
                    button("Earlier")
                        .quiet()
                        .enabled(first > 0)
                        .on(move || row.set(first.saturating_sub(1))),
                    button("Later").quiet().enabled(end < rows).on(move || row.set(end)),
                ],
            )
        })
    };
    let readout = move || match sheet.read().count() {
        0 => paragraph("readout", "It holds no element of this type."),
        _ => paragraph("readout", &sheet.read().readout(pointed.get())),
    };
    let named = move |what: &'static str| move || format!("{what} of {}", sheet.read().name);
    view! {
        <div class="sheet" on:pointerleave=leave>
            <div class="heat" tabindex="0" role="group" aria-label="Heat map">
                <canvas
                    role="img"
                    aria-label=named("A heat map")
                    node_ref=canvas
                    on:pointermove=move |event| pointed.set(under(&event))
                    on:click=find_in_table
                ></canvas>
            </div>
            {live(readout)}
            <div
                class="cells"
                tabindex="0"
                role="group"
                aria-label=named("The values")
                node_ref=cells
                on:pointerover=move |event| pointed.set(dom::delegated(&event, "data-at").and_then(|at| at.parse().ok()))
            >
                {live(move || table(&sheet.read(), row.get()))}
            </div>
            {live(pager)}
        </div>
    }
    .into_any()
}
