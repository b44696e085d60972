//! One call on one release, as much of it as a comparison shows.

use crate::{
    answer::{Pick, Question, Status},
    target::Target,
};
use ptx_explorer_measured::{Intrinsic, Release, Template, Variant};
use ptx_explorer_ptx::Sm;
use ptx_explorer_written::OperandDoc;
use serde::Serialize;

/// What the user chose. Each release takes as much of it as applies there.
#[derive(Debug, Clone, Default)]
pub struct Setting {
    pub sm: Option<Sm>,
    pub pick: Pick,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Sample {
    pub signature: String,
    pub attributes: Vec<String>,
    /// The lines that a user writes.
    pub ir: Vec<String>,
    pub requires: String,
    /// On `sm`: the chosen one if it lowers there, or else the nearest on which it does.
    pub ptx: Vec<String>,
    pub sm: Option<Sm>,
    /// Why it lowers nowhere, or what else to know.
    pub notes: Vec<String>,
}

/// A template with its registers called after the operands.
pub fn named(template: &Template, docs: &[OperandDoc]) -> Vec<String> {
    let name = |position: usize| docs.get(position).map(|doc| &*doc.name);
    template.filled(|slot| slot.named(name)).into()
}

pub fn question<'a>(
    release: &'a Release,
    intrinsic: &'a Intrinsic,
    setting: &Setting,
) -> Option<Question<'a>> {
    let default = Target::resolve(release, None, None).ok()?;
    let target = Target::nearest(release, setting.sm.unwrap_or(default.sm), default.ptx).ok()?;
    Question::new(release, intrinsic, target, &setting.pick).ok()
}

impl Sample {
    pub fn new(release: &Release, intrinsic: &Intrinsic, setting: &Setting) -> Option<Self> {
        let question = question(release, intrinsic, setting)?;
        let answer = question.answer();
        let (ptx, target) = match answer.status {
            Status::Lowers => (answer.expected, Some(answer.target)),
            _ => (answer.expected_there, answer.suggestion),
        };
        Some(Self {
            signature: answer.signature,
            attributes: [answer.attributes, answer.properties].concat(),
            ir: question.essence(),
            requires: answer.requires,
            ptx,
            sm: target.map(|target| target.sm),
            notes: answer
                .reason
                .filter(|_| target.is_none())
                .into_iter()
                .chain(answer.notes)
                .collect(),
        })
    }
}

impl Setting {
    pub(super) fn with(mut self, args: Vec<(String, String)>) -> Self {
        self.pick.args.extend(args);
        self
    }

    pub fn of_variant(intrinsic: &Intrinsic, variant: &Variant) -> Self {
        let values = intrinsic.lowering.chosen(&variant.key);
        let args = values.map(|(position, value)| (position.to_string(), value.to_string()));
        let (overloads, short_ptr) = (variant.key.types.clone(), variant.key.short);
        Self { sm: None, pick: Pick { args: args.collect(), overloads, short_ptr } }
    }
}
