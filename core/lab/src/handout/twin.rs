//! A lesson's twin in CUDA C++, with the PTX that was compiled from it ahead of time.

use super::hunks::{self, Hunk};
use crate::Lesson;
use serde::{Deserialize, Serialize};

/// What the compiler made of a twin.
pub struct Compiled {
    /// Its name and version.
    pub compiler: String,
    /// For each of the twin's [`Lesson::variants`].
    pub ptx: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Twin {
    pub lesson: Lesson,
    pub compiler: String,
    /// Of the kernel as it stands.
    ptx: String,
    /// What makes the PTX of each variant of that.
    variants: Vec<Vec<Hunk>>,
}

impl Twin {
    pub fn new(lesson: &Lesson, Compiled { compiler, ptx: all }: Compiled) -> Self {
        let ptx = all.first().cloned().unwrap_or_default();
        let variants = all.iter().map(|own| hunks::between(&ptx, own)).collect();
        Self { lesson: lesson.clone(), compiler, ptx, variants }
    }

    pub fn ptx_of(&self, source: &str) -> Option<String> {
        let mut variants = self.lesson.variants().zip(&self.variants);
        let (_, hunks) = variants.find(|&(variant, _)| self.lesson.source(variant) == source)?;
        Some(hunks::applied(&self.ptx, hunks))
    }
}
