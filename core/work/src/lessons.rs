//! The lessons that the page has fetched, and the way from a lesson's name to its slot.

use crate::{Slot, slot::OWN};
use ptx_explorer_lab::{Form, Handout, Heading};

/// A slot of the Lab, whose lesson may still have to be fetched.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Lesson(&'static Heading, Form),
    OwnKernel,
}

impl Wanted {
    /// By a lesson's id, or `own`.
    pub fn named(id: &str, form: Form) -> Option<Self> {
        let lesson = Heading::named(id).map(|heading| Self::Lesson(heading, form));
        lesson.or((id == OWN).then_some(Self::OwnKernel))
    }
}

#[derive(Default)]
pub struct Lessons(Vec<&'static Handout>);

impl Lessons {
    pub fn add(&mut self, handout: &'static Handout) {
        self.0.push(handout);
    }

    /// A lesson that has no twin in CUDA C++ opens as IR. Fails with the lesson to fetch first.
    pub fn slot(&self, wanted: Wanted) -> Result<Slot, &'static Heading> {
        let Wanted::Lesson(heading, form) = wanted else { return Ok(Slot::OwnKernel) };
        let form = if form == Form::Cuda && !heading.has_twin { Form::Ir } else { form };
        let handout = self.0.iter().find(|handout| handout.lesson.id == heading.id);
        Ok(Slot::Lesson(handout.ok_or(heading)?, form))
    }
}
