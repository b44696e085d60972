//! Views that are not in the first load, by the part of the module that they are fetched with.
//!
//! | part | is fetched |
//! |---|---|
//! | `explore` | as soon as the first intrinsic is painted |
//! | `readers` | with the rest of a release, or for a first link to a construct |
//! | `views` | for Versions, a history, Share, Run, inline asm, SASS or an instruction |
//! | `workbench`, `lab` | for that view |
//! | `designer` | for either of the Lab's designers, or its Launch tab |
//! | `runs` | for the first launch in the Workbench |
//! | `picture` | for an entry of Explore that has a picture |
//! | `encodings` | to read a file |

use leptos::prelude::*;
use ptx_explorer_kit::{
    dom::{self, Pending},
    loading::{Maker, preload_editor, style_sheet, when_loaded},
    state::Page,
};

pub type View = fn(Page) -> AnyView;

/// `view_on_demand!(part: fn name = view)` declares a view `name`, which shows `view` once `part` has come.
macro_rules! view_on_demand {
    ($part:ident: fn $name:ident = $view:expr) => {
        fn $name(page: ptx_explorer_kit::state::Page) -> leptos::prelude::AnyView {
            ptx_explorer_kit::on_demand!($part: fn $name() -> $crate::parts::View = $view);
            $crate::parts::show(page, stringify!($part), || Box::pin(async { $name().await.ok() }))
        }
    };
}
pub(crate) use view_on_demand;

/// All that a part needs is asked for at once.
async fn load(page: Page, part: &str, code: fn() -> Pending<Option<View>>) -> Option<View> {
    if part == "explore" {
        if !page.painted.get_untracked() {
            dom::next_paint().await;
        }
        return code().await;
    }
    let has_editor = part != "views";
    let (shared, own) = (style_sheet("views"), has_editor.then(|| style_sheet(part)));
    has_editor.then(preload_editor);
    let view = code().await;
    let has_own = if let Some(own) = own { own.await } else { true };
    let has_shared = shared.await;
    view.filter(|_| has_own && has_shared)
}

pub fn show(page: Page, part: &'static str, code: fn() -> Pending<Option<View>>) -> AnyView {
    when_loaded(Box::new(move || {
        Box::pin(async move {
            let view = load(page, part, code).await?;
            Some(Box::new(move || view(page)) as Maker)
        })
    }))
}
