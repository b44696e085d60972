//! Results that a link carries, so that a reader sees them without a server. Anyone can write a
//! link, so they are always shown as recorded, never as measured.

use super::{
    Link,
    key::{Field, Key, Section},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Whether a result may depend on this member. The others only say where to look.
fn member_matters(key: &Key) -> bool {
    use Key::{AsAsm, Family, From, History, Query, Sass, To, Works};
    !matches!(key, Query | Family | Works | History | From | To | AsAsm | Sass)
}

fn field_matters(field: &Field) -> bool {
    match field {
        Field::Lines | Field::Notes | Field::Panes => false,
        Field::Lesson
        | Field::LessonPtx
        | Field::LessonCuda
        | Field::LabIr
        | Field::LabLaunch
        | Field::Input(_) => true,
        _ => field.section() == Some(Section::Workbench),
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recorded<T> {
    /// The version of PTX Explorer. The result names LLVM's, and the driver's.
    pub by: String,
    pub result: T,
}

impl Link {
    pub fn record(&mut self, field: Field, result: impl Serialize) {
        let recorded = Recorded { by: env!("CARGO_PKG_VERSION").into(), result };
        self.fields.set(field, serde_json::to_string(&recorded).ok());
    }

    /// `None` too for one that cannot be read.
    pub fn recorded<T: DeserializeOwned>(&self, field: Field) -> Option<Recorded<T>> {
        serde_json::from_str(self.fields.get(field)?).ok()
    }

    /// What results depend on.
    fn subject(&self) -> impl PartialEq {
        let mut members = self.members();
        members.retain(|(key, _)| member_matters(key));
        (members, self.fields.iter().filter(|(field, _)| field_matters(field)).collect::<Vec<_>>())
    }

    /// For a link that was edited from `old`: takes out the records that are no longer about it.
    pub fn drop_stale_records(&mut self, old: &Self) {
        let has_results = self.fields.iter().any(|(field, _)| field.is_result());
        let is_stale = has_results && self.subject() != old.subject();
        let named = self.releases();
        self.fields.retain(|field| match field {
            Field::Own(name) => named.iter().any(|llvm| llvm.as_str() == name),
            _ => !(is_stale && field.is_result()),
        });
    }
}
