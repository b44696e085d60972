//! Finds the ways to write one operation.
//!
//! A name leads to its own signatures, to the IR that auto-upgrade makes of it, and to the old calls
//! that auto-upgrade makes into it. All of those are measured.

use super::{
    How, Timeline,
    fate::{self, calls_an_intrinsic},
    spelling::{Form, Spelling, has_same_types},
    subject::Subject,
};
use crate::{
    answer::{ABSENT, denormals_operand},
    names,
};
use ptx_explorer_measured::{Intrinsic, Reading, Release, Snippet, Upgrade, Variant, full_name};
use std::cmp::Reverse;

/// A construct with more variants of its types than this is spelt by its first alone. The others
/// then differ in meaning, as orderings do, and not in spelling, as flags do.
const MOST_SPELLINGS: usize = 6;

fn variants<'a>(construct: &'a Intrinsic, subject: &Subject) -> Vec<&'a Variant> {
    let denormals = denormals_operand(construct);
    let flushes = subject.flushes(construct);
    let Intrinsic { signature, lowering, .. } = construct;
    let built = signature.pattern.as_ref().and_then(|pattern| pattern.in_memory);
    let is_spelling = |variant: &&Variant| {
        let is_aside = lowering.chosen(&variant.key).any(|(at, value)| {
            let names = signature.immediates.get(&at).map_or(&[][..], |one| &one.value_names);
            built == Some(at) && value != 0
                || denormals == Some(at) && (value != 0) != flushes
                || names.contains(&(value, ABSENT.into()))
        });
        !is_aside && !variant.key.short && variant.key.types == subject.types
    };
    lowering.variants.iter().filter(is_spelling).collect()
}

fn construct_spellings<'a>(construct: &'a Intrinsic, subject: &Subject) -> Vec<Spelling<'a>> {
    let mut variants = variants(construct, subject);
    if variants.len() > MOST_SPELLINGS {
        variants.retain(|variant| subject.is_variant(construct, variant));
        variants.truncate(1);
    }
    let spelling =
        |variant| Spelling::new(Form::Construct(construct, variant), How::PlainIr, subject);
    variants.into_iter().map(spelling).collect()
}

/// The IR that is as good as the call: what it becomes, or itself if it is still valid.
fn equivalent(upgrade: &Upgrade) -> Option<&Snippet> {
    match &upgrade.reading {
        Reading::Becomes(ir) => Some(ir),
        Reading::Kept => upgrade.read.ptx().map(|_| &upgrade.call),
        Reading::Refused(_) => None,
    }
}

/// Of one name's upgrades, that of the subject's overload, or else the first of its newest signature.
fn best<'a>(same: &'a [Upgrade], subject: &Subject) -> Option<&'a Upgrade> {
    same.iter().min_by_key(|one| (Reverse(one.last), !subject.is_called_by(one)))
}

fn calls(release: &Release, ir: &Snippet, name: &str) -> bool {
    let mut alike = ir.callees().filter(|callee| callee.contains(name));
    alike.any(|callee| names::find(release, callee).is_some_and(|(found, _)| found.name() == name))
}

impl<'a> Timeline<'a> {
    fn newest_construct(&self, name: &str) -> Option<&'a Intrinsic> {
        let newest = self.shipped().rev().find_map(|release| release.intrinsic(name));
        newest.filter(|one| one.is_construct())
    }

    /// Where a construct's choices are ways to spell it, the pick does not keep the advice to one.
    pub(super) fn without_spelling_choices(&self, mut subject: Subject) -> Subject {
        if let Some(construct) = self.newest_construct(&subject.name)
            && variants(construct, &self.completed(&subject)).len() <= MOST_SPELLINGS
        {
            let denormals = denormals_operand(construct);
            subject.picked.retain(|one| {
                !construct.is_immediate(one.position) || Some(one.position) == denormals
            });
        }
        subject
    }

    fn natives(&self, subject: &Subject) -> Vec<Form<'a>> {
        let mut found: Vec<(&'a Release, &'a Intrinsic)> = Vec::new();
        let own = self.releases.iter().copied().filter(|release| release.id.shipped().is_none());
        for release in self.shipped().rev().chain(own) {
            let is_new = |one: &&Intrinsic| {
                !found.iter().any(|(_, known)| has_same_types(&known.signature, &one.signature))
            };
            let new = release.intrinsic(&subject.name).filter(is_new);
            found.extend(new.map(|intrinsic| (release, intrinsic)));
        }
        found.into_iter().map(|(release, one)| Form::Native(release, one)).collect()
    }

    /// For each release, newest first, one upgrade of each name, with what it is as good as.
    fn equivalents(
        &self,
        subject: &Subject,
    ) -> impl Iterator<Item = (&'a Release, &'a Upgrade, &'a Snippet)> {
        self.releases.iter().rev().flat_map(move |&release| {
            let each = release
                .upgrades
                .chunk_by(|a, b| a.name == b.name)
                .filter_map(|same| best(same, subject));
            each.filter_map(move |upgrade| Some((release, upgrade, equivalent(upgrade)?)))
        })
    }

    fn successors(&self, subject: &Subject) -> Vec<Spelling<'a>> {
        let mut seen = Vec::new();
        let own = self.equivalents(subject).filter(|&(release, upgrade, ir)| {
            let is_new = upgrade.name == subject.name
                && !calls(release, ir, &subject.name)
                && !seen.contains(&ir);
            seen.extend(is_new.then_some(ir));
            is_new
        });
        let spelling = |(_, upgrade, ir): (_, &'a Upgrade, &'a Snippet)| {
            let how = if calls_an_intrinsic(ir) { How::OtherIntrinsic } else { How::PlainIr };
            let other = upgrade
                .call
                .callees()
                .next()
                .filter(|_| !subject.types.is_empty() && !subject.is_called_by(upgrade));
            let note = other.map(|callee| {
                format!("This is for `{callee}`: the upgrade of your overload was not surveyed.")
            });
            Spelling { note, ..Spelling::new(Form::Upgraded(upgrade, ir), how, subject) }
        };
        own.map(spelling).collect()
    }

    /// `is_exact` keeps to those for the subject's overload.
    fn predecessors(&self, subject: &Subject, is_exact: bool) -> Vec<Spelling<'a>> {
        let (mut seen, mut all) = (Vec::new(), Vec::new());
        for (release, upgrade, ir) in self.equivalents(subject) {
            if upgrade.name == subject.name
                || !calls(release, ir, &subject.name)
                || seen.contains(&&upgrade.call)
            {
                continue;
            }
            seen.push(&upgrade.call);
            let has_other_types = ir.callees().all(|callee| callee != full_name(&subject.text()));
            if is_exact && has_other_types {
                continue;
            }
            let Some(old) = subject.as_old_call(upgrade, ir) else { continue };
            let operands =
                release.intrinsic(&subject.name).map_or(0, |one| one.signature.operands.len());
            let (call, docs) = (&upgrade.call, fate::docs(&upgrade.name, &upgrade.call));
            let constant = if call.constants.is_empty() { "" } else { ", with a constant" };
            let note = format!("It stands for `{}`{constant}.", fate::lines(ir, &docs).join("; "));
            all.extend(self.natives(&old).into_iter().map(|form| Spelling {
                note: Some(note.clone()),
                is_older: true,
                is_partial: has_other_types
                    || call.operands.len() < operands
                    || !call.constants.is_empty(),
                ..Spelling::new(form, How::OtherIntrinsic, &old)
            }));
        }
        all.sort_by_key(|spelling| spelling.is_partial);
        all
    }

    /// Best first: the name itself, then what it becomes, newest first, then what becomes it.
    pub(super) fn spellings(&self, asked: &Subject) -> Vec<Spelling<'a>> {
        let subject = &self.completed(asked);
        if let Some(construct) = self.newest_construct(&subject.name) {
            let mut constructs = vec![construct];
            if subject.flushes(construct) {
                constructs
                    .extend(self.shipped().rev().filter_map(|one| one.intrinsic(&subject.name)));
                constructs.dedup_by_key(|one| &one.signature.pattern);
            }
            return constructs.iter().flat_map(|one| construct_spellings(one, subject)).collect();
        }
        let mut own = self.natives(subject);
        if own.is_empty() {
            own.extend(self.upgrades().find(|one| one.name == subject.name).map(Form::Legacy));
        }
        let own = own.into_iter().map(|form| Spelling::new(form, How::Call, subject));
        own.chain(self.successors(subject))
            .chain(self.predecessors(subject, !asked.types.is_empty()))
            .collect()
    }
}
