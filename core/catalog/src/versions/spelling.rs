//! One way to write an operation: whether it works on a release, and how it reads there.

use super::{
    Advice, How, Sample, Setting, fate, picked,
    sample::{named, question},
    subject::Subject,
};
use crate::{
    answer::{Status, is_compare_and_swap_loop, operand_docs},
    names,
};
use ptx_explorer_measured::{
    Intrinsic, Outcome, Reading, Release, Signature, Snippet, Stage, Upgrade, Variant, full_name,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Works {
    No,
    /// The release was surveyed for signatures alone.
    Unknown,
    /// Only through auto-upgrade.
    AsText,
    Yes,
}

pub enum Form<'a> {
    /// A name with one of its signatures, as the last release with that signature has it.
    Native(&'a Release, &'a Intrinsic),
    Construct(&'a Intrinsic, &'a Variant),
    /// A call that only auto-upgrade knows.
    Legacy(&'a Upgrade),
    /// What the upgrade makes of its call.
    Upgraded(&'a Upgrade, &'a Snippet),
}

pub struct Spelling<'a> {
    pub form: Form<'a>,
    pub how: How,
    /// The name that it calls or is the upgrade of, with its overload and its operands.
    pub subject: Subject,
    pub note: Option<String>,
    /// It is an old call that auto-upgrade makes into the name.
    pub is_older: bool,
    /// It does only part of what the name does, as `barrier0` does of a barrier with a number.
    pub is_partial: bool,
}

pub fn has_same_types(a: &Signature, b: &Signature) -> bool {
    (&a.results, &a.operands, &a.overloads) == (&b.results, &b.operands, &b.overloads)
}

/// Whether it lowers with these types to PTX that ptxas does not always reject. What was not
/// surveyed is given the benefit of the doubt.
pub fn is_of_use(Intrinsic { lowering, assembly, .. }: &Intrinsic, types: &[String]) -> bool {
    let mut variants = lowering
        .variants
        .iter()
        .enumerate()
        .filter(|(_, one)| one.key.types.starts_with(types))
        .peekable();
    variants.peek().is_none()
        || variants.any(|(at, one)| {
            !one.forms.is_empty()
                && assembly.of_variant(at).is_none_or(|verdicts| !verdicts.accepts.is_empty())
        })
}

fn works(read: bool, built: bool) -> Works {
    match (read, built) {
        (true, true) => Works::Yes,
        (true, false) => Works::AsText,
        (false, _) => Works::No,
    }
}

fn construct_works(release: &Release, construct: &Intrinsic, variant: &Variant) -> Works {
    let built = construct.signature.pattern.as_ref().and_then(|pattern| pattern.in_memory);
    let takes_effect = |in_memory: bool| {
        let mut setting = Setting::of_variant(construct, variant);
        setting.pick.args.extend(built.map(|at| (at.to_string(), u8::from(in_memory).to_string())));
        // What a property does shows only on the targets that have it.
        setting.sm = release.targets.sms.last().map(|newest| newest.sm);
        let answer = question(release, release.intrinsic(construct.name())?, &setting)?.answer();
        (answer.status == Status::Lowers && !answer.ignored).then_some(())
    };
    works(takes_effect(false).is_some(), takes_effect(true).is_some())
}

impl<'a> Spelling<'a> {
    pub fn new(form: Form<'a>, how: How, subject: &Subject) -> Self {
        Self { form, how, subject: subject.clone(), note: None, is_older: false, is_partial: false }
    }

    /// The upgrade that `release` has for this call.
    fn upgrade_on<'r>(&self, release: &'r Release) -> Option<&'r Upgrade> {
        let (upgrades, subject) = (release.upgrades.iter(), &self.subject);
        match &self.form {
            Form::Native(last, _) => upgrades
                .filter(|one| one.name == subject.name && one.last == Some(last.major()))
                .min_by_key(|one| !subject.is_called_by(one)),
            Form::Legacy(upgrade) => upgrades.into_iter().find(|one| one.call == upgrade.call),
            Form::Upgraded(..) | Form::Construct(..) => None,
        }
    }

    fn native_on<'r>(&self, release: &'r Release) -> Option<&'r Intrinsic> {
        let Form::Native(_, intrinsic) = self.form else { return None };
        release
            .intrinsic(intrinsic.name())
            .filter(|here| has_same_types(&here.signature, &intrinsic.signature))
    }

    fn outcome_on<'r>(&self, release: &'r Release) -> Option<&'r Outcome> {
        let Form::Upgraded(_, ir) = self.form else {
            return self.upgrade_on(release).map(|upgrade| &upgrade.read);
        };
        release
            .replacements
            .iter()
            .find(|replacement| replacement.ir == *ir)
            .map(|one| &one.outcome)
    }

    pub fn is_upgrade_of(&self, release: &Release) -> bool {
        let Form::Upgraded(_, ir) = self.form else { return false };
        release
            .upgrades
            .iter()
            .any(|one| matches!(&one.reading, Reading::Becomes(own) if own == ir))
    }

    pub fn works_on(&self, release: &Release) -> Works {
        let lowers = self.outcome_on(release).and_then(Outcome::ptx).is_some();
        match (self.native_on(release), &self.form) {
            (Some(here), _) => {
                let is_taken = self.subject.is_taken_by(release, here);
                works(is_taken && is_of_use(here, &self.subject.types), true)
            }
            (_, Form::Native(last, old)) if !self.subject.is_taken_by(last, old) => Works::No,
            _ if !release.has(Stage::Replacements) => Works::Unknown,
            (_, Form::Construct(construct, variant)) => {
                let pattern = release.intrinsic(construct.name()).map(|own| &own.signature.pattern);
                if self.subject.flushes(construct) && pattern != Some(&construct.signature.pattern)
                {
                    return Works::No;
                }
                construct_works(release, construct, variant)
            }
            (_, Form::Upgraded(..)) => works(lowers, true),
            _ => works(
                lowers,
                self.upgrade_on(release).and_then(|one| one.built.as_ref()?.ptx()).is_some(),
            ),
        }
    }

    pub fn advice(&self, release: &Release) -> Advice {
        let subject = &self.subject;
        let outcome = self.outcome_on(release).and_then(Outcome::ptx);
        let ptx = |docs: &[_]| outcome.map(|ptx| named(ptx, docs)).unwrap_or_default();
        let sample = |release, intrinsic, setting: Setting| {
            Sample::new(release, intrinsic, &setting)
                .map(|one| (one.ir, one.ptx))
                .unwrap_or_default()
        };
        let (name, (ir, ptx)) = match &self.form {
            Form::Native(last, intrinsic) => {
                let old = || {
                    (
                        sample(last, intrinsic, subject.setting()).0,
                        ptx(&operand_docs(&intrinsic.signature)),
                    )
                };
                let own = |here| sample(release, here, subject.setting());
                (Some(intrinsic.name()), self.native_on(release).map_or_else(old, own))
            }
            Form::Construct(construct, variant) => {
                let setting = Setting::of_variant(construct, variant).with(subject.args());
                let own = |here| sample(release, here, setting);
                (
                    Some(construct.name()),
                    release.intrinsic(construct.name()).map(own).unwrap_or_default(),
                )
            }
            Form::Legacy(upgrade) => {
                let docs = fate::docs(&upgrade.name, &upgrade.call);
                (
                    Some(upgrade.name.as_str()),
                    (picked::lines(&upgrade.call, &docs, &subject.picked), ptx(&docs)),
                )
            }
            Form::Upgraded(upgrade, ir) => {
                let docs = fate::docs(&upgrade.name, &upgrade.call);
                let used = ir.callees().find_map(|callee| names::find(release, callee));
                (
                    used.map(|(used, _)| used.name()),
                    (picked::lines(ir, &docs, &subject.picked), ptx(&docs)),
                )
            }
        };
        let looped = is_compare_and_swap_loop(&ptx.clone().into())
            .then_some("It becomes a compare-and-swap loop.");
        let left_out = subject.left_out.iter().map(String::as_str);
        let notes: Vec<_> =
            self.note.as_deref().into_iter().chain(looped).chain(left_out).collect();
        let note = (!notes.is_empty()).then(|| notes.join(" "));
        Advice { how: self.how, name: name.map(full_name), ir, ptx, note }
    }
}
