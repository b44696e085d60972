//! A grid of squares on a canvas.

use crate::runs::canvas_context;
use leptos::{
    ev::PointerEvent,
    html::{Canvas, Div},
    prelude::*,
};
use ptx_explorer_kit::widgets::live;
use ptx_explorer_present::designer::Square;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{HtmlElement, ResizeObserver};

const LARGEST_PX: i64 = 22;
const SMALLEST_PX: i64 = 3;
/// Browsers draw nothing on a canvas that is much taller.
const TALLEST_PX: i64 = 4096;
/// Both pictures fit a laptop's window at this height, which is kept unless squares would get too small to hit.
const USUAL_HEIGHT_PX: i64 = 290;
const HANDY_PX: i64 = 8;
/// For a scroll bar.
const MARGIN_PX: i64 = 12;

#[derive(Clone, Copy)]
pub struct Board {
    pub canvas: NodeRef<Canvas>,
    pub frame: NodeRef<Div>,
    /// The square that is ringed.
    pub pointed: RwSignal<Option<Square>>,
    width: RwSignal<i64>,
    side: RwSignal<i64>,
}

impl Board {
    pub fn new() -> Self {
        let (frame, width) = (NodeRef::<Div>::new(), RwSignal::new(0));
        Effect::new(move |_| {
            let frame = frame.get()?;
            let observed = frame.clone();
            let measure = Closure::<dyn Fn()>::new(move || {
                let now = frame.client_width().into();
                width.try_maybe_update(|old| (std::mem::replace(old, now) != now, ()));
            });
            ResizeObserver::new(measure.into_js_value().unchecked_ref())
                .ok()
                .map(|observer| observer.observe(&observed))
        });
        Self {
            canvas: NodeRef::new(),
            frame,
            pointed: RwSignal::new(None),
            width,
            side: RwSignal::new(LARGEST_PX),
        }
    }

    /// Fits so many columns to its width, which it follows, and paints each square in its colour.
    pub fn draw(
        self,
        [columns, rows]: Square,
        squares: &mut dyn Iterator<Item = (Square, String)>,
    ) -> Option<()> {
        let (canvas, scale) = (self.canvas.get()?, window().device_pixel_ratio());
        let side = ((self.width.get() - MARGIN_PX) / columns.max(1))
            .min((USUAL_HEIGHT_PX / rows.max(1)).max(HANDY_PX))
            .min(TALLEST_PX / rows.max(1))
            .clamp(SMALLEST_PX, LARGEST_PX);
        self.side.set(side);
        let pixels = |squares: i64| (squares * side) as f64 * scale;
        let context = canvas_context(&canvas, pixels(columns) as u32, pixels(rows) as u32)?;
        HtmlElement::style(&canvas).set_property("width", &format!("{}px", columns * side)).ok()?;
        canvas.set_attribute("data-side", &side.to_string()).ok()?;
        let size = pixels(1) - if side > 4 { scale } else { 0.0 };
        for ([column, row], colour) in squares {
            context.set_fill_style_str(&colour);
            context.fill_rect(pixels(column), pixels(row), size, size);
        }
        Some(())
    }

    pub fn under(self, event: &PointerEvent) -> Option<Square> {
        let rect = self.canvas.get_untracked()?.get_bounding_client_rect();
        let point =
            [f64::from(event.client_x()) - rect.left(), f64::from(event.client_y()) - rect.top()];
        Some(point.map(|at| (at / self.side.get_untracked() as f64).floor() as i64))
    }

    /// `point` is told of a pointer that comes down or moves.
    pub fn view(
        self,
        label: &'static str,
        point: impl Fn(PointerEvent) + Copy + 'static,
    ) -> AnyView {
        let ring = move || {
            let [column, row] = self.pointed.get()?;
            let [left, top, size] =
                [column, row, 1].map(|squares| format!("{}px", squares * self.side.get()));
            Some(
                view! { <div class="pointer" style:left=left style:top=top style:width=size></div> },
            )
        };
        view! {
            <div class="board" tabindex="0" role="group" aria-label=label node_ref=self.frame>
                <canvas role="img" aria-label=label node_ref=self.canvas on:pointerdown=point on:pointermove=point></canvas>
                {live(ring)}
            </div>
        }
        .into_any()
    }
}
