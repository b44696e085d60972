//! The places to work in.

use crate::Content;
use ptx_explorer_lab::{Form, Handout, Lesson, STARTER, Variant};
use ptx_explorer_protocol::link::View;

/// In the place of a lesson's id.
pub const OWN: &str = "own";
/// After a lesson's id, in storage. Its IR has none.
const ENDINGS: [(Form, &str); 2] = [(Form::Ptx, ".ptx"), (Form::Cuda, ".cu")];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Workbench,
    /// Each of its forms has a draft.
    Lesson(&'static Handout, Form),
    /// In the Lab.
    OwnKernel,
}

/// The id and the form that [`Slot::stored_id`] stands for.
pub(crate) fn read_stored_id(stored: &str) -> (&str, Form) {
    let read = |(form, ending)| Some((stored.strip_suffix(ending)?, form));
    ENDINGS.into_iter().find_map(read).unwrap_or((stored, Form::Ir))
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
        let ending =
            ENDINGS.iter().find(|(form, _)| *form == self.form()).map_or("", |(_, ending)| ending);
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
