//! The places to work in.

use crate::Content;
use ptx_explorer_lab::{Lesson, lessons};
use ptx_explorer_protocol::link::View;

/// In the place of a lesson's id.
const OWN: &str = "own";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Workbench,
    /// By its id.
    Lesson(&'static str),
    /// In the Lab.
    OwnKernel,
}

impl Slot {
    /// By a lesson's id, or `own`.
    pub fn in_lab(id: &str) -> Option<Self> {
        let lesson = Lesson::named(id).map(|lesson| Self::Lesson(&lesson.id));
        lesson.or((id == OWN).then_some(Self::OwnKernel))
    }

    pub fn first_lesson() -> Self {
        Self::Lesson(&lessons()[0].id)
    }

    /// What a link and the Lab's drafts call it.
    pub fn lab_id(self) -> Option<&'static str> {
        match self {
            Self::Workbench => None,
            Self::Lesson(id) => Some(id),
            Self::OwnKernel => Some(OWN),
        }
    }

    pub fn lesson(self) -> Option<&'static Lesson> {
        Lesson::named(self.lab_id()?)
    }

    pub fn view(self) -> View {
        if self == Self::Workbench { View::Workbench } else { View::Lab }
    }

    /// What its draft is before any edit.
    pub fn original(self) -> Content {
        if self == Self::Workbench {
            return Content::new(include_str!("example.ll"), None, None);
        }
        let lesson = self.lesson().unwrap_or(&lessons()[0]);
        Content::new(&lesson.kernel, Some(&lesson.launch), None)
    }
}
