//! Parts of a view that follow signals.

use crate::dom;
use leptos::{prelude::*, tachys::view::either::EitherKeepAlive};

/// Leptos compiles some kilobytes of code for each type of closure in a view. Behind this box they
/// are all one type.
pub type Live = Box<dyn FnMut() -> AnyView + Send>;

pub fn live<V: IntoView + 'static>(view: impl Fn() -> V + Send + 'static) -> Live {
    Box::new(move || view().into_any())
}

/// A list in which an item that is the same as before costs nothing. `view` must read no signal.
pub fn live_list<T: PartialEq + Send + 'static>(
    items: impl Fn() -> Vec<T> + Send + 'static,
    view: impl Fn(&T) -> AnyView + Send + 'static,
) -> Live {
    let mut shown = Vec::new();
    Box::new(move || {
        let old = std::mem::replace(&mut shown, items());
        let changed = |(at, item)| (old.get(at) != Some(item)).then(|| view(item));
        let keep = |a| EitherKeepAlive { a, b: None::<()>, show_b: false };
        shown.iter().enumerate().map(changed).map(keep).collect::<Vec<_>>().into_any()
    })
}

/// Fires a frame after what `source` reads has changed. It is for what the user is not looking at,
/// which then does not hold up what they are.
pub fn lagging(source: impl Fn() + 'static) -> Trigger {
    let trigger = Trigger::new();
    Effect::new(move || {
        source();
        dom::after_paint(move || trigger.notify());
    });
    trigger
}
