//! The places to work in.

use crate::Content;
use ptx_explorer_lab::{Form, Handout, Lesson, STARTER, Variant};
use ptx_explorer_protocol::link::View;

/// In the place of a lesson's id.
pub const OWN: &str = "own";
/// After a lesson's id, in storage.
const AS_PTX: &str = ".ptx";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Workbench,
    /// Its IR and its PTX each have a draft.
    Lesson(&'static Handout, Form),
    /// In the Lab.
    OwnKernel,
}

/// The id and the form that [`Slot::stored_id`] stands for.
pub(crate) fn read_stored_id(stored: &str) -> (&str, Form) {
    stored.strip_suffix(AS_PTX).map_or((stored, Form::Ir), |id| (id, Form::Ptx))
}

impl Slot {
    /// What a link calls it.
    pub fn lab_id(self) -> Option<&'static str> {
        match self {
            Self::Workbench => None,
            Self::Lesson(handout, _) => Some(&handout.lesson.id),
            Self::OwnKernel => Some(OWN),
        }
    }

    /// What the Lab's drafts call it.
    pub(crate) fn stored_id(self) -> Option<String> {
        let ending = if self.form() == Form::Ptx { AS_PTX } else { "" };
        Some(format!("{}{ending}", self.lab_id()?))
    }

    pub fn lesson(self) -> Option<&'static Lesson> {
        if let Self::Lesson(handout, _) = self { Some(&handout.lesson) } else { None }
    }

    /// Of its original.
    pub fn form(self) -> Form {
        if let Self::Lesson(_, form) = self { form } else { Form::Ir }
    }

    pub fn view(self) -> View {
        if self == Self::Workbench { View::Workbench } else { View::Lab }
    }

    /// What its draft is before any edit.
    pub fn original(self) -> Content {
        match self {
            Self::Workbench => Content::new(include_str!("example.ll"), None, None),
            Self::OwnKernel => Content::new(STARTER[0], Some(STARTER[1]), None),
            Self::Lesson(handout, form) => {
                let launch = Some(&*handout.lesson.launch);
                Content::new(&handout.text(form, Variant::Plain), launch, None)
            }
        }
    }
}
