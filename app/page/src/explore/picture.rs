//! Gives the picture of an intrinsic the line of PTX that the call becomes.

use super::detail::Detail;
use leptos::prelude::*;
use ptx_explorer_present::picture::Subject;

pub fn picture(Detail { page, shown, .. }: Detail) -> AnyView {
    let subject = move || Subject::of_call(&shown.read().as_ref()?.answer);
    ptx_explorer_views::picture(page, Box::new(subject))
}
