//! One lesson as the page fetches it: with its terms, and with the PTX that the real compilers make
//! of it. The tests that have them write these files.

mod hunks;
mod key_lines;
mod twin;

use crate::{Lesson, Variant, course};
use hunks::Hunk;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt};
pub use twin::Compiled;
use twin::Twin;

/// The language in which a lesson is shown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Ir,
    Ptx,
    /// Only for a lesson that has a twin.
    Cuda,
}

/// What LLVM made of one variant.
pub struct Lowered {
    pub ptx: String,
    /// For each line of the PTX, the line of the IR that it comes from, counted from 1.
    pub origins: Vec<Option<u32>>,
}

#[derive(Serialize, Deserialize)]
pub struct Handout {
    made_by: String,
    pub lesson: Lesson,
    /// The entries that its texts use.
    pub glossary: BTreeMap<String, String>,
    /// Of the kernel as it stands.
    ptx: String,
    /// In the order of [`Lesson::variants`].
    variants: Vec<PtxVariant>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    twin: Option<Twin>,
}

#[derive(Serialize, Deserialize)]
struct PtxVariant {
    /// What makes it of the PTX as it stands.
    hunks: Vec<Hunk>,
    /// Where each of the lesson's key lines went, counted from 1.
    key_lines: Vec<Option<u32>>,
}

impl Handout {
    /// `lowered` has each of [`Lesson::variants`], and `made_by` is the command that got them.
    pub fn new(lesson: &Lesson, lowered: &[Lowered], made_by: &str) -> Self {
        let ptx = lowered.first().map(|plain| plain.ptx.clone()).unwrap_or_default();
        let variant = |(variant, Lowered { ptx: own, origins }): (Variant, &Lowered)| {
            let ir = lesson.source(variant);
            let lines =
                lesson.lines.iter().map(|line| key_lines::place(&line.find, &ir, own, origins));
            PtxVariant { hunks: hunks::between(&ptx, own), key_lines: lines.collect() }
        };
        let prose = |one: &Lesson| format!("{} {} ", one.text, one.exercise.task).to_lowercase();
        let texts: String = [lesson].into_iter().chain(lesson.twin()).map(prose).collect();
        let mut glossary = course().glossary.clone();
        glossary.retain(|term, _| texts.contains(&format!("{{{term}")));
        let variants = lesson.variants().zip(lowered).map(variant).collect();
        Self {
            made_by: made_by.into(),
            lesson: lesson.clone(),
            glossary,
            ptx,
            variants,
            twin: None,
        }
    }

    #[must_use]
    pub fn with_twin(self, twin: &Lesson, compiled: Compiled) -> Self {
        Self { twin: Some(Twin::new(twin, compiled)), ..self }
    }

    /// The twin for CUDA C++, and otherwise the lesson.
    pub fn lesson_in(&self, form: Form) -> &Lesson {
        self.twin.as_ref().filter(|_| form == Form::Cuda).map_or(&self.lesson, |twin| &twin.lesson)
    }

    /// The PTX of a text in CUDA C++, if that is one of the twin's variants.
    pub fn compiled(&self, source: &str) -> Option<String> {
        self.twin.as_ref()?.ptx_of(source)
    }

    /// What made that PTX.
    pub fn compiler(&self) -> &str {
        self.twin.as_ref().map_or("", |twin| &twin.compiler)
    }

    fn ptx_variants(&self) -> impl Iterator<Item = (Variant, &PtxVariant)> {
        self.lesson.variants().zip(&self.variants)
    }

    pub fn text(&self, form: Form, variant: Variant) -> String {
        if form != Form::Ptx {
            return self.lesson_in(form).source(variant);
        }
        let found = self.ptx_variants().find(|&(one, _)| one == variant);
        hunks::applied(&self.ptx, found.map_or(&[], |(_, found)| &found.hunks))
    }

    /// `None` for a text with edits of the user's own, or with several switches on.
    pub fn variant_of(&self, form: Form, text: &str) -> Option<Variant> {
        self.lesson.variants().find(|&variant| self.text(form, variant) == text)
    }

    /// Whether a text has the mistake of the switch at this place.
    pub fn is_on(&self, form: Form, switch: usize, text: &str) -> bool {
        match form {
            Form::Ir | Form::Cuda => self.lesson_in(form).switches[switch].is_on(text),
            Form::Ptx => self.text(form, Variant::Broken(switch)) == text,
        }
    }

    /// With that mistake made, or mended. `None` if that would undo an edit.
    ///
    /// LLVM numbers a kernel's registers afresh for each mistake, so two of its outputs cannot be
    /// mixed. In PTX a switch therefore gives a whole text, and turns the others off. So it
    /// does in a twin that has no edit, whose PTX is then always at hand.
    pub fn flipped(&self, form: Form, switch: usize, text: &str) -> Option<String> {
        let variant = match (form, self.variant_of(form, text)) {
            (Form::Ptx, None | Some(Variant::Solved)) => return None,
            (Form::Ir, _) | (Form::Cuda, None | Some(Variant::Solved)) => {
                return self.lesson_in(form).switches[switch].flipped(text);
            }
            (_, Some(Variant::Broken(on))) if on == switch => Variant::Plain,
            _ => Variant::Broken(switch),
        };
        Some(self.text(form, variant))
    }

    /// Where in a text each of the lesson's key lines is, counted from 1.
    pub fn key_lines(&self, form: Form, text: &str) -> Vec<Option<u32>> {
        let lines = &self.lesson_in(form).lines;
        if form != Form::Ptx {
            return lines.iter().map(|line| key_lines::first_with(&line.find, text)).collect();
        }
        let known = self.variant_of(form, text);
        let sources = self.ptx_variants().filter(|&(one, _)| known.is_none_or(|it| it == one));
        let mut found = vec![None; lines.len()];
        for (variant, PtxVariant { key_lines, .. }) in sources {
            let source = self.text(form, variant);
            for (found, line) in found.iter_mut().zip(key_lines) {
                *found = found.or_else(|| key_lines::followed((*line)?, &source, text));
            }
        }
        found
    }
}

/// A lesson has one handout.
impl PartialEq for Handout {
    fn eq(&self, other: &Self) -> bool {
        self.lesson.id == other.lesson.id
    }
}

impl Eq for Handout {}

impl fmt::Debug for Handout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lesson.id)
    }
}
