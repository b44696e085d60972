//! Whether a release heeds one spelling of a kernel's property.

use crate::setup::Setup;
use ptx_explorer_catalog::answer::Question;

pub fn question<'r>(setup: &Setup<'_, 'r>, property: &str, spelling: &str) -> Option<Question<'r>> {
    let built = if setup.in_memory { "in_memory" } else { "text" };
    Question::of_property(setup.release, setup.target, property, [spelling, built])
}

/// Whether a spelling lowers and leaves a trace. `None` where that was not measured.
pub fn works(setup: &Setup<'_, '_>, property: &str, spelling: &str) -> Option<bool> {
    let question = question(setup, property, spelling)?;
    Some(question.works_on(setup.cell?) && !question.is_ignored())
}
