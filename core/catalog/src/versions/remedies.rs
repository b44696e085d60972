//! What to write for each thing of a diff that can break a caller.

use super::{
    Advice, Change, How, Kind, Sample, Setting, Timeline,
    attributes::{ATTRIBUTE, AttributeUse, Effect},
    diff::{Changed, Diff},
    subject::Subject,
};
use crate::names;
use ptx_explorer_measured::{Release, is_construct};
use std::collections::BTreeMap;

/// An attribute, how its usual value is spelt, and the attribute that this spelling needs.
const RESPELT: [(&str, &str, &str); 3] = [
    ("denormal-fp-math", "denormal_fpenv(preservesign)", "denormal_fpenv"),
    ("denormal-fp-math-f32", "denormal_fpenv(float: preservesign)", "denormal_fpenv"),
    ("denormal_fpenv", r#""denormal-fp-math-f32"="preserve-sign""#, "denormal-fp-math-f32"),
];

fn said(how: How, note: String) -> Advice {
    Advice { how, name: None, ir: Vec::new(), ptx: Vec::new(), note: Some(note) }
}

/// For an attribute that no longer takes effect on `to`, but has the effect `now`.
fn of_attribute(name: &str, now: Effect, to: &Release) -> Advice {
    let works = |other| !AttributeUse::new(other, &[to]).works_on.is_empty();
    match RESPELT.iter().find(|&&(old, _, new)| old == name && works(new)) {
        Some(&(_, spelling, _)) => Advice {
            ir: vec![spelling.into()],
            ..said(How::PlainIr, "This flushes subnormals. `check --fix` respells any mode.".into())
        },
        None if name == "unsafe-fp-math" && now == Effect::Ignored => said(
            How::PlainIr,
            "Put fast-math flags on each instruction, such as `afn` and `contract`, or `fast`."
                .into(),
        ),
        None => said(How::Unsupported, "Drop it: nothing was measured to take its place.".into()),
    }
}

impl<'a> Timeline<'a> {
    /// For a change of `subject` that breaks a caller, and leaves its types alone.
    fn remedy(
        &self,
        subject: &Subject,
        change: &Change,
        [from, to]: [&'a Release; 2],
    ) -> Vec<Advice> {
        let usual = || self.advise(subject, to, &self.spellings(subject));
        let as_asm = |ptx: Vec<String>| {
            let note = format!("For the calls that break, this is the PTX of LLVM {}.", from.id);
            Advice { ptx, ..said(How::InlineAsm, note) }
        };
        match change.kind {
            Kind::Immediate => {
                let values = change.after.first().map_or("a constant", String::as_str);
                let note = Some(format!("{}: pass {values}.", change.summary));
                usual().into_iter().map(|one| Advice { note: note.clone(), ..one }).collect()
            }
            Kind::Ptxas => vec![as_asm(change.before.clone())],
            Kind::Target => {
                let mut advice = usual();
                let was = change.showing.clone().and_then(|(sm, pick)| {
                    let intrinsic = from.intrinsic(&subject.name)?;
                    Sample::new(from, intrinsic, &Setting { sm: Some(sm), pick })
                });
                // The usual spelling of plain IR is the way out; that of a call is only another variant.
                let is_settled =
                    is_construct(&subject.name) || advice.iter().any(|one| one.how != How::Call);
                if let Some(was) = was.filter(|was| !is_settled && !was.ptx.is_empty()) {
                    advice = vec![as_asm(was.ptx)];
                }
                advice
            }
            _ => usual(),
        }
    }

    /// For each name and attribute of `diff` that can break a caller.
    pub(super) fn remedies(
        &self,
        diff: &Diff,
        subject: impl Fn(&str) -> Subject,
        sides: [&'a Release; 2],
    ) -> BTreeMap<String, Vec<Advice>> {
        let replacement = |name: &String| Some(diff.replacements.get(name)?.write.clone());
        let lost = diff.removed.iter().filter(|name| !diff.is_still_valid(name));
        let lost = lost.chain(&diff.no_longer_upgraded);
        let lost = lost.map(|name| (name.clone(), replacement(name).unwrap_or_default()));
        let changed = diff.changed.iter().chain(&diff.constructs).filter(|one| one.breaks);
        let changed = changed.map(|Changed { name, changes, .. }| {
            let subject = subject(names::short(name));
            let breaks = changes.iter().filter(|change| change.breaks);
            let write = replacement(name).unwrap_or_else(|| {
                let mut all = Vec::new();
                for advice in breaks.flat_map(|change| self.remedy(&subject, change, sides)) {
                    all.extend((!all.contains(&advice)).then_some(advice));
                }
                all
            });
            (name.clone(), write)
        });
        let attributes = diff.attributes.iter().filter(|one| one.breaks).map(|one| {
            let advice = of_attribute(&one.name, one.after, sides[1]);
            (format!("{ATTRIBUTE}{}", one.name), vec![advice])
        });
        lost.chain(changed).chain(attributes).collect()
    }
}
