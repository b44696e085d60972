//! The components that views are made of.
//!
//! Each is a plain function that gives an `AnyView`. Leptos compiles some kilobytes for each type of
//! view, and this way there is one type for each component.

mod boxes;
mod button;
mod code;
mod controls;
mod copy;
mod live;
mod obstacle;
mod prose;
mod provenance;
mod recorded;
mod select;
mod split;

pub use boxes::{
    callout, cell, group, group_named, label, notice, panel, paragraph, region, table, titled,
};
pub use button::{Button, button};
pub use code::{code, code_line, plain_code};
pub use controls::{checkbox, field, number_field, setting_form, text_area};
pub use copy::{Copier, copy_button};
pub use live::{Live, lagging, live, live_list};
pub use obstacle::{install, install_compiler, obstacle};
pub use prose::{dotted, prose, term};
pub use provenance::{Provenance, remark_tag, tag};
pub use recorded::{Record, record, record_note};
pub use select::{range_picker, release_options, select};
pub use split::{Direction, split};

/// A list of views of any types.
#[macro_export]
macro_rules! views {
    ($($view:expr),* $(,)?) => {
        vec![$(::leptos::prelude::IntoAny::into_any($view)),*]
    };
}
