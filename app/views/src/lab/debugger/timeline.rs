//! Draws a run's events in lanes, with a cursor at the step.

use super::panes::Panes;
use leptos::{ev::MouseEvent, html::Div, prelude::*};
use ptx_explorer_kit::{dom, widgets::live};
use ptx_explorer_present::debugger::{
    origins::Spot,
    timeline::{LANE_PX, Mark, Ring, Timeline, part},
};
use std::sync::Arc;

const EVENT_PX: usize = 6;

fn per_cent(share: f64) -> String {
    format!("{share:.3}%")
}

fn line(class: &'static str, (x1, y1): (f64, usize), (x2, y2): (f64, usize)) -> AnyView {
    view! { <line class=class x1=per_cent(x1) y1=y1 x2=per_cent(x2) y2=y2 /> }.into_any()
}

fn picture(panes: Panes, timeline: &Timeline) -> impl IntoView + use<> {
    let rule = |lane| {
        line("rule", (0.0, lane * LANE_PX + LANE_PX / 2), (100.0, lane * LANE_PX + LANE_PX / 2))
    };
    let mark = |&Mark { class, x, until, y, height, step, ref text }: &Mark| {
        let (width, shift) = until.map_or(("5".into(), Some("translate(-2.5)")), |end| {
            (per_cent((end - x).max(0.1)), None)
        });
        view! { <rect class=class x=per_cent(x) y=y width=width height=height rx="1" transform=shift data-step=step aria-description=text.clone() /> }
    };
    let ring = |&Ring { x, y, ref place, joined_to }: &Ring| {
        let (spot, place) = (Spot::from(place), place.clone());
        let text = format!("{}: {}", panes.session.origins.read().heading(&spot), place.label);
        let joint = joined_to.map(|from| line("joint", from, (x, y)));
        view! { {joint}<circle class="culprit" cx=per_cent(x) cy=y r="7" aria-description=text on:click=move |_| panes.visit(&place, &spot) /> }
    };
    (
        (0..timeline.lanes.len()).map(rule).collect_view(),
        timeline.marks.iter().map(mark).collect_view(),
        timeline.rings.iter().map(ring).collect_view(),
    )
}

pub fn timeline(panes: Panes) -> AnyView {
    let session = panes.session;
    // Most steps change nothing in the picture but its cursor.
    let subject = Memo::new_with_compare(
        move |_| {
            let moment = session.moment.get()?;
            let (block, step) =
                (moment.position.focus.block, moment.position.step_in(&moment.trace));
            Some((block, part(&moment.trace, block, step), moment.trace))
        },
        |old, new| {
            let key = |one: Option<&Option<(u64, usize, Arc<_>)>>| {
                one?.as_ref().map(|(block, part, trace)| (*block, *part, Arc::as_ptr(trace)))
            };
            key(old) != key(new)
        },
    );
    let drawn = move |_: Option<&_>| {
        subject
            .get()
            .map(|(block, part, trace)| Timeline::new(&trace, &session.origins.read(), block, part))
            .unwrap_or_default()
    };
    let timeline = Memo::new_with_compare(drawn, |_, _| true);
    let cursor = move || {
        session
            .moment
            .read()
            .as_ref()
            .map_or(0.0, |moment| timeline.read().x(moment.position.step_in(&moment.trace)))
    };
    let (height, track) = (move || timeline.read().lanes.len() * LANE_PX, NodeRef::<Div>::new());
    Effect::new(move |_| {
        let (share, track) = (cursor(), track.get()?);
        dom::after_update(move || {
            let place = (share / 100.0 * f64::from(track.scroll_width())) as i32;
            if !(track.scroll_left()..track.scroll_left() + track.client_width()).contains(&place) {
                track.set_scroll_left(place - track.client_width() / 2);
            }
        });
        Some(())
    });
    let seek = move |event: MouseEvent| {
        if let Some(Ok(step)) = dom::delegated(&event, "data-step").map(|step| step.parse()) {
            session.go(|position, moment| position.at(step, &moment.trace));
        }
    };
    let lanes = move || {
        timeline.read().lanes.iter().map(|name| view! { <li>{name.clone()}</li> }).collect_view()
    };
    let legend = move || {
        let Timeline { legend, caveat, .. } = &*timeline.read();
        (
            legend
                .iter()
                .map(|&(class, meaning)| view! { <span class=class>{meaning}</span> })
                .collect_view(),
            caveat.clone(),
        )
    };
    view! {
        <div id="timeline">
            <ul class="lanes">{live(lanes)}</ul>
            <div class="track" tabindex="0" role="group" aria-label="Timeline" node_ref=track on:click=seek>
                <svg
                    width="100%"
                    height=height
                    role="img"
                    aria-label="The events of the run, in lanes"
                    style:min-width=move || format!("{}px", timeline.read().steps.len() * EVENT_PX)
                >
                    {live(move || picture(panes, &timeline.read()))}
                    {live(move || line("cursor", (cursor(), 0), (cursor(), height())))}
                </svg>
            </div>
            <p class="kinds">{live(legend)}</p>
        </div>
    }
    .into_any()
}
