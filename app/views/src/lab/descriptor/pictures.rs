//! The operand beside shared memory. Pointing at either rings the same element in both.

use leptos::{
    ev::{KeyboardEvent, PointerEvent},
    html::Div,
    prelude::*,
};
use ptx_explorer_kit::{
    files, views,
    widgets::{button, group, live, panel, paragraph},
};
use ptx_explorer_present::descriptor::{Half, Picture, Spot, Subject};

const HINT: &str = "Point at an element or a byte, or use the arrow keys in either picture.";
const LEGEND: &str = "A block is 16 bytes. In the operand it shows its address, and in memory its first element. Red blocks are read from the wrong place, and dashed ones should have been read.";

#[derive(Clone, Copy)]
struct Boards {
    picture: Memo<Option<Picture>>,
    /// With the half in which it was pointed at, if that was by a pointer.
    pointed: RwSignal<Option<(Spot, Option<Half>)>>,
}

impl Boards {
    /// Left, top, width and height, as shares of the drawing.
    fn ring(self, half: Half) -> Option<[f64; 4]> {
        let (picture, (spot, _)) = (self.picture.read(), self.pointed.get()?);
        let picture = picture.as_ref()?;
        let ([x, y, width, height], [across, down]) =
            (picture.ring(half, spot)?, picture.size(half));
        Some([x / across, y / down, width / across, height / down])
    }

    fn point(self, half: Half, drawing: NodeRef<Div>, event: &PointerEvent) -> Option<()> {
        let (picture, rect) =
            (self.picture.read_untracked(), drawing.get_untracked()?.get_bounding_client_rect());
        let picture = picture.as_ref()?;
        let scale = picture.size(half)[0] / rect.width();
        let place =
            [f64::from(event.client_x()) - rect.left(), f64::from(event.client_y()) - rect.top()];
        let spot = picture.spot_at(half, place.map(|at| at * scale))?;
        self.pointed.set(Some((spot, Some(half))));
        Some(())
    }

    fn press(self, half: Half, event: &KeyboardEvent) {
        let by = match event.key().as_str() {
            "ArrowLeft" => [-1, 0],
            "ArrowRight" => [1, 0],
            "ArrowUp" => [0, -1],
            "ArrowDown" => [0, 1],
            _ => return,
        };
        event.prevent_default();
        let from = self.pointed.get_untracked().map(|(spot, _)| spot);
        let to =
            self.picture.read_untracked().as_ref().map(|picture| picture.moved(half, from, by));
        self.pointed.set(to.map(|spot| (spot, None)));
    }

    fn board(self, half: Half, name: &'static str) -> AnyView {
        let (frame, drawing) = (NodeRef::<Div>::new(), NodeRef::<Div>::new());
        Effect::new(move |_| {
            let svg = self.picture.read().as_ref().map(|picture| picture.svg(half));
            drawing.get()?.set_inner_html(&svg.unwrap_or_default());
            Some(())
        });
        // The half that is under the pointer stays still.
        Effect::new(move |_| {
            let ([_, top, _, height], frame) = (self.ring(half)?, frame.get()?);
            let [top, bottom] =
                [top, top + height].map(|share| (share * f64::from(frame.scroll_height())) as i32);
            let is_in_sight =
                top >= frame.scroll_top() && bottom <= frame.scroll_top() + frame.client_height();
            (!is_in_sight && self.pointed.get()?.1 != Some(half))
                .then(|| frame.set_scroll_top(top - frame.client_height() / 2))
        });
        let ring = move || {
            let [left, top, width, height] =
                self.ring(half)?.map(|share| format!("{}%", 100.0 * share));
            Some(
                view! { <div class="ring" style:left=left style:top=top style:width=width style:height=height></div> },
            )
        };
        let point = move |event: PointerEvent| _ = self.point(half, drawing, &event);
        view! {
            <div class="half-picture" tabindex="0" role="group" aria-label=name node_ref=frame on:keydown=move |event| self.press(half, &event)>
                <div on:pointerdown=point on:pointermove=point>
                    <div role="img" aria-label=name node_ref=drawing></div>
                    {live(ring)}
                </div>
            </div>
        }
        .into_any()
    }
}

pub fn pictures(subject: Memo<Option<Subject>>) -> AnyView {
    let picture = Memo::new(move |_| Picture::new(subject.read().as_ref()?));
    let boards = Boards { picture, pointed: RwSignal::new(None) };
    Effect::new(move || {
        picture.track();
        boards.pointed.set(None);
    });
    let readout = move || {
        let (spot, _) = boards.pointed.get()?;
        Some(picture.read().as_ref()?.readout(spot))
    };
    let save = move || {
        if let Some((subject, picture)) = subject.get_untracked().zip(picture.get_untracked()) {
            files::save("descriptor.svg", &picture.saved(&subject.title()));
        }
    };
    let halves = vec![
        boards.board(Half::Matrix, "The operand"),
        boards.board(Half::Memory, "Shared memory"),
    ];
    let body = views![
        view! { <p id="read-from" class="callout" role="status">{live(move || readout().unwrap_or(HINT.into()))}</p> },
        group("halves", halves),
        paragraph("label", LEGEND),
    ];
    let tools = vec![button("Save as SVG").quiet().on(save)];
    let all =
        panel("reads", "The operand, and the shared memory that it is read from", tools, body);
    view! { <div hidden=move || picture.read().is_none()>{all}</div> }.into_any()
}
