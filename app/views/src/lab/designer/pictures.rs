//! The tensor with the box on it, and the box as it lies in shared memory.

use super::{board::Board, report::Designed};
use leptos::{
    ev::{KeyboardEvent, PointerEvent},
    prelude::*,
};
use ptx_explorer_kit::{
    state::Page,
    views,
    widgets::{label, live, panel},
};
use ptx_explorer_lab::designer::Cell;
use ptx_explorer_present::designer::{Frame, Pictures, Square, Subject};

const INSIDE: &str = "#80808050";
const OUTSIDE: &str = "#80808010";
const HINT: &str = "Drag the box. Point at an element of it, in either picture.";

#[derive(Clone, Copy)]
struct Boards {
    page: Page,
    designed: Memo<Option<Designed>>,
    tensor: Board,
    tile: Board,
    frame: Memo<Frame>,
    /// Where the box was taken hold of, and its corner then.
    grip: RwSignal<Option<(Square, Vec<i32>)>>,
    readout: RwSignal<Option<String>>,
}

fn with_pictures<T>(
    designed: Memo<Option<Designed>>,
    read: impl FnOnce(&Pictures<'_>) -> T,
) -> Option<T> {
    let Designed { subject, design } = designed.get()?;
    Some(read(&Pictures { subject: &subject, layout: design.layout.as_ref()? }))
}

impl Boards {
    fn draw(self, pictures: &Pictures<'_>) {
        let (frame, cells) = (self.frame.get(), &pictures.layout.cells);
        let all =
            (0..frame.size[1]).flat_map(|row| (0..frame.size[0]).map(move |column| [column, row]));
        let ground = all.map(|square| {
            (square, if pictures.is_in_tensor(frame, square) { INSIDE } else { OUTSIDE }.into())
        });
        let on_tensor = cells
            .iter()
            .filter_map(|cell| Some((pictures.on_tensor(frame, cell)?, pictures.colour(cell))));
        self.tensor.draw(frame.size, &mut ground.chain(on_tensor));
        self.tile.draw(
            pictures.tile_size(),
            &mut cells.iter().map(|cell| (pictures.on_tile(cell), pictures.colour(cell))),
        );
        self.point(pictures, None);
    }

    fn point(self, pictures: &Pictures<'_>, cell: Option<&Cell>) {
        self.tensor
            .pointed
            .set(cell.and_then(|cell| pictures.on_tensor(self.frame.get_untracked(), cell)));
        self.tile.pointed.set(cell.map(|cell| pictures.on_tile(cell)));
        self.readout.set(cell.map(|cell| pictures.readout(cell)));
    }

    fn shift(self, pictures: &Pictures<'_>, from: &[i32], by: Square) {
        let moved = Subject { corner: pictures.moved(from, by), ..pictures.subject.clone() };
        if moved != *pictures.subject {
            self.page.type_in(|link| moved.write(link));
        }
    }

    fn on_tensor(self, pictures: &Pictures<'_>, event: &PointerEvent) -> Option<()> {
        let (square, frame) = (self.tensor.under(event)?, self.frame.get_untracked());
        if event.type_() == "pointerdown" {
            self.grip.set(Some((square, pictures.subject.corner.clone())));
            self.tensor.canvas.get_untracked()?.set_pointer_capture(event.pointer_id()).ok();
        } else if let Some((held, corner)) = self.grip.get_untracked() {
            self.shift(pictures, &corner, [square[0] - held[0], square[1] - held[1]]);
            return None;
        }
        self.point(
            pictures,
            pictures
                .layout
                .cells
                .iter()
                .find(|cell| pictures.on_tensor(frame, cell) == Some(square)),
        );
        Some(())
    }

    fn on_key(self, pictures: &Pictures<'_>, event: &KeyboardEvent) {
        let [across, down] = pictures.pace();
        let by = match event.key().as_str() {
            "ArrowLeft" => [-across, 0],
            "ArrowRight" => [across, 0],
            "ArrowUp" => [0, -down],
            "ArrowDown" => [0, down],
            _ => return,
        };
        event.prevent_default();
        self.shift(pictures, &pictures.subject.corner, by);
    }
}

pub fn pictures(page: Page, designed: Memo<Option<Designed>>) -> AnyView {
    let grip = RwSignal::new(None);
    // The picture stays still under a box that is being dragged.
    let frame = Memo::new(move |old: Option<&Frame>| {
        let old = old.copied().unwrap_or_default();
        with_pictures(
            designed,
            |pictures| if grip.read().is_some() { old } else { pictures.frame(old) },
        )
        .unwrap_or(old)
    });
    let boards = Boards {
        page,
        designed,
        tensor: Board::new(),
        tile: Board::new(),
        frame,
        grip,
        readout: RwSignal::new(None),
    };
    Effect::new(move |_| with_pictures(designed, |pictures| boards.draw(pictures)));
    let handle = move |handler: &dyn Fn(&Pictures<'_>)| {
        _ = untrack(|| with_pictures(boards.designed, handler))
    };
    let on_tensor =
        move |event: PointerEvent| handle(&|pictures| _ = boards.on_tensor(pictures, &event));
    let on_tile = move |event: PointerEvent| {
        let square = boards.tile.under(&event);
        handle(&|pictures| {
            boards.point(
                pictures,
                pictures.layout.cells.iter().find(|cell| Some(pictures.on_tile(cell)) == square),
            )
        });
    };
    let tensor = view! {
        <div on:keydown=move |event| handle(&|pictures| boards.on_key(pictures, &event)) on:lostpointercapture=move |_| _ = grip.try_set(None)>
            {boards.tensor.view("The tensor. Arrow keys move the box.", on_tensor)}
        </div>
    };
    let caption =
        live(move || with_pictures(designed, |pictures| label(&pictures.caption(frame.get()))));
    let banks =
        label("128 bytes to a line: banks 0 to 31. A colour is a 16-byte column of the box.");
    view! {
        <div class="pictures" hidden=move || with_pictures(designed, |_| ()).is_none()>
            {panel("tensor", "Tensor", views![caption], views![tensor])}
            <p id="element" class="callout" role="status">{live(move || boards.readout.get().unwrap_or(HINT.into()))}</p>
            {panel("tile", "Shared memory", vec![banks], vec![boards.tile.view("The box in shared memory", on_tile)])}
        </div>
    }
    .into_any()
}
