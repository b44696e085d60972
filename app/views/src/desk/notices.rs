//! Says whose text is open and whether it is kept, and leads to the other texts.

use super::state::{Desk, Refusal};
use leptos::prelude::*;
use ptx_explorer_kit::{
    dom, views,
    widgets::{button, live, notice, obstacle, region, select},
};
use ptx_explorer_work::{Home, Kept, Origin, Slot, Work, lacks_its_text};

const NO_ROOM: &str = "This browser has no room for your latest edits, or forbids storing them. \
                       Save the text as a file, or discard another that is kept.";

fn noun(desk: Desk) -> &'static str {
    if desk.slot.get() == Slot::Workbench { "module" } else { "kernel" }
}

fn to_draft(desk: Desk) {
    desk.switch(|work| work.open_draft(work.document().slot));
}

fn beside_the_draft(desk: Desk) -> Option<AnyView> {
    let (home, is_stored, has_draft, is_empty) = desk.work(|work| {
        let open = work.document();
        (open.home, open.is_stored(), work.has_draft(), open.content.ir.is_empty())
    });
    let (Home::Beside(origin), noun) = (home, noun(desk)) else { return None };
    let back = button("Back to my draft").on(move || to_draft(desk));
    if is_empty && lacks_its_text(&desk.page.link()) {
        let text = format!(
            "This link was copied from the address bar, which had no room for its {noun}. Ask for the link that Share gives."
        );
        return Some(notice(&text, vec![back]));
    }
    // The first edit changes no word and moves no button, since it may come with a click on one.
    let kept = "Your own draft is kept. So is this one, if you edit it.";
    let text = match origin {
        // It will be the draft, once it is edited.
        _ if !has_draft && !is_stored => return None,
        Origin::Link => format!("This {noun} is from a link. {kept}"),
        Origin::View => format!("This {noun} is from another view. {kept}"),
        Origin::Conflict => format!(
            "Another tab changed this {noun} while you were editing it. Both texts are kept, and this is yours."
        ),
        Origin::Replaced => format!("This {noun} was your draft, until another took its place."),
    };
    let adopt = move || {
        if !desk.arrange(Work::adopt) {
            desk.refusal.set(Some(Refusal::Sentence(
                "This browser has no room to keep both texts, so your draft is as it was.".into(),
            )));
        }
    };
    let discard = button("Discard").enabled(is_stored).on(move || desk.switch(Work::discard));
    Some(notice(&text, views![back, button("Make this my draft").on(adopt), discard]))
}

pub fn notices(desk: Desk) -> AnyView {
    let refusal = move || {
        Some(match desk.refusal.get()? {
            Refusal::Sentence(text) => notice(&text, Vec::new()),
            Refusal::Bitcode(hindrance) => {
                let choose_again = Box::new(|| {
                    dom::first("#source input[type=file]").iter().for_each(|input| input.click())
                });
                obstacle(
                    desk.page.server,
                    &hindrance,
                    "Opening bitcode",
                    desk.page.link().llvm,
                    choose_again,
                )
            }
        })
    };
    let unsaved = move || desk.work(Work::has_unsaved).then(|| notice(NO_ROOM, Vec::new()));
    region(
        "desk-notices",
        views![live(refusal), live(unsaved), live(move || beside_the_draft(desk))],
    )
}

/// A menu of the draft and the texts beside it, if there are any.
pub fn kept_texts(desk: Desk) -> AnyView {
    live(move || {
        let (kept, open) = desk.work(|work| {
            let open = work.document();
            let is_alone = !work.has_draft() && !open.is_stored();
            let kept = work.kept().into_iter().filter(|one| !(is_alone && one.id == open.id()));
            (kept.collect::<Vec<_>>(), open.id())
        });
        let option = |Kept { id, origin, title }: &Kept| {
            let whence = match origin {
                Origin::Link => "From a link",
                Origin::View => "From another view",
                Origin::Conflict => "From a conflict",
                Origin::Replaced => "An earlier draft",
            };
            (id.to_string(), format!("{whence}: {title}"))
        };
        let draft = (String::new(), format!("My draft ({} more kept)", kept.len()));
        let chosen = kept.iter().find(|one| one.id == open).map(|one| one.id.to_string());
        let choose = move |id: String| match id.parse() {
            Ok(id) => desk.switch(|work| work.open_kept(id)),
            Err(()) => to_draft(desk),
        };
        let options = [draft].into_iter().chain(kept.iter().map(option)).collect();
        (!kept.is_empty())
            .then(|| select("Kept texts", options, &chosen.unwrap_or_default(), Box::new(choose)))
    })
    .into_any()
}
