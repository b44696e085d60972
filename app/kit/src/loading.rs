//! Code that is fetched when it is first needed.
//!
//! The page is linked as one module, and then cut up: whatever only the items of one part refer to goes
//! into that part's file. So every part shares the page's state and components as any Rust code does.

use crate::{
    dom::{self, Pending},
    widgets::{button, live, notice},
};
use futures::channel::oneshot;
use leptos::{prelude::*, task::spawn_local};
use web_sys::Element;

pub const NOT_LOADED: &str = "A part of the page could not be loaded.";

/// `on_demand!(part: fn name() -> Type = value)` declares `async fn name() -> Result<Type, _>`, which
/// fetches `part` and gives the value. That is usually a function.
#[macro_export]
macro_rules! on_demand {
    ($part:ident: $visibility:vis fn $name:ident() -> $ty:ty = $value:expr) => {
        #[::leptos::wasm_split::wasm_split($part, wasm_split_path = ::leptos::wasm_split, fallible)]
        $visibility fn $name() -> Result<$ty, ::leptos::wasm_split::SplitLoaderError> {
            Ok($value)
        }
    };
}

/// Makes a view that has been loaded.
pub type Maker = Box<dyn FnOnce() -> AnyView>;

/// Shows nothing until `load` gives a view. If that fails, it offers to try again.
pub fn when_loaded(load: Box<dyn Fn() -> Pending<Option<Maker>>>) -> AnyView {
    let (load, maker) = (StoredValue::new_local(load), StoredValue::new_local(None::<Maker>));
    let is_loaded = RwSignal::new(None::<bool>);
    let start = move || {
        let loading = load.read_value()();
        spawn_local(async move {
            let loaded = loading.await;
            let worked = loaded.is_some();
            maker.try_set_value(loaded);
            is_loaded.try_set(Some(worked));
        });
    };
    start();
    live(move || match is_loaded.get()? {
        true => maker.try_update_value(Option::take).flatten().map(untrack),
        false => Some(notice(NOT_LOADED, vec![button("Retry").on(start)])),
    })
    .into_any()
}

fn add_link(id: &str, relation: &str, path: &str) -> Option<Element> {
    document().get_element_by_id(id).or_else(|| {
        let link = document().create_element("link").ok()?;
        for (key, value) in [("id", id), ("rel", relation), ("href", &dom::file(path))] {
            link.set_attribute(key, value).ok()?;
        }
        document().head()?.append_child(&link).ok().map(|_| link)
    })
}

pub fn preload_editor() {
    add_link("editor-script", "modulepreload", "pkg/web/editor.js");
}

/// Adds `css/NAME.css` to the page at once, unless it is there. The answer is false if it does not load.
pub fn style_sheet(name: &str) -> Pending<bool> {
    const LOADED: &str = "data-loaded";
    let link = add_link(&format!("{name}-styles"), "stylesheet", &format!("css/{name}.css"));
    let Some(link) = link.filter(|link| !link.has_attribute(LOADED)) else {
        return Box::pin(async { true });
    };
    let (sender, answer) = oneshot::channel();
    spawn_local(async move {
        let is_loaded = dom::first_of(&link, ["load", "error"]).await == 0;
        if is_loaded {
            link.set_attribute(LOADED, "").ok();
        } else {
            link.remove();
        }
        sender.send(is_loaded).ok();
    });
    Box::pin(async { answer.await == Ok(true) })
}
