//! The list of lessons, which is all that the page holds of them until one is opened.

/// A kernel and its launch to start from, which are the first lesson's.
pub const STARTER: [&str; 2] = [
    include_str!("../lessons/01-threads/kernel.ll"),
    include_str!("../lessons/01-threads/launch.json"),
];

#[derive(Debug, PartialEq, Eq)]
pub struct Heading {
    pub id: &'static str,
    pub title: &'static str,
    /// Whether it can be shown as CUDA C++.
    pub has_twin: bool,
}

/// In the order in which they are taught.
pub const CONTENTS: &[Heading] = &include!(concat!(env!("OUT_DIR"), "/contents.rs"));

impl Heading {
    pub fn named(id: &str) -> Option<&'static Self> {
        CONTENTS.iter().find(|heading| heading.id == id)
    }

    /// Of its [`Handout`](crate::Handout), beside the page.
    pub fn path(&self) -> String {
        format!("lessons/{}.json", self.id)
    }
}
