//! A part of a view that follows signals.

use leptos::prelude::*;

/// Leptos compiles some kilobytes of code for each type of closure in a view. Behind this box they
/// are all one type.
pub type Live = Box<dyn FnMut() -> AnyView + Send>;

pub fn live<V: IntoView + 'static>(view: impl Fn() -> V + Send + 'static) -> Live {
    Box::new(move || view().into_any())
}
