//! Gathers what the release cannot read, so that each thing is reported once.

use crate::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
};
use indexmap::IndexMap;
use llvm_ir_parser::Span;
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::{Code, Edit};

/// Stands in for the last attribute of a group, which may not be empty. Nothing unwinds on a GPU.
pub const FILLER: &str = "nounwind";

/// Every use of one thing that the release cannot read.
struct Use {
    what: String,
    first: Span,
    count: usize,
    repair: Option<Repair>,
}

/// By feature. Each gets one diagnostic and one fix, however often it stands in the module.
#[derive(Default)]
pub struct Unreadables(IndexMap<String, Use>);

impl Unreadables {
    /// `edit` is `None` where this use has no respelling. One guess makes the whole fix a guess.
    pub fn add(
        &mut self,
        feature: FeatureName<'_>,
        what: &str,
        span: Span,
        edit: Option<Edit>,
        kind: impl Into<Option<SafeFix>>,
    ) -> Option<&mut Repair> {
        let entry = self.0.entry(feature.stored().into_owned());
        let one =
            entry.or_insert_with(|| Use { what: what.into(), first: span, count: 0, repair: None });
        (one.count, one.first) = (one.count + 1, one.first.min(span));
        let (edit, kind) = (edit?, kind.into());
        let verb = if edit.text.trim().is_empty() { "Drop" } else { "Respell" };
        let title = || format!("{verb} {what}");
        let repair = one.repair.get_or_insert_with(|| Repair::new(kind, title(), Vec::new()));
        repair.kind = kind.and(repair.kind);
        repair.edits.push(edit);
        Some(repair)
    }

    pub fn report(self, cx: &mut Context<'_, '_>) {
        for (stored, Use { what, first, count, repair }) in self.0 {
            let help = (count > 1).then(|| format!("It stands {count} times in this module."));
            cx.report(unreadable(cx, &stored, &what).at(first).help(help).repair(repair));
        }
    }

    /// Gives one fix to all the uses that were added.
    pub fn answer(&mut self, feature: FeatureName<'_>, repair: Option<Repair>) {
        if let Some(one) = self.0.get_mut(&*feature.stored()) {
            one.repair = repair;
        }
    }
}

/// The end of a sentence that names the releases in which `feature` has an effect.
pub fn heeding(cx: &Context<'_, '_>, feature: FeatureName<'_>) -> Option<String> {
    let those =
        cx.setup.releases.those(|other| other.feature(feature).is_some_and(|one| !one.ignored));
    those.map(|those| format!("; it works on {those}"))
}

/// `stored` is the feature's name in the registry.
pub fn unreadable(cx: &Context<'_, '_>, stored: &str, what: &str) -> Finding {
    let reads = |other: &ptx_explorer_measured::Release| {
        other.stored_feature(stored).is_some_and(|one| !one.unread && one.refusal.is_none())
    };
    let those = cx.setup.releases.those(reads).map(|those| format!(", which needs {those}"));
    let message = format!("{} cannot read {what}{}", cx.setup.llvm(), those.unwrap_or_default());
    Finding::error(Code::Unreadable, message)
}
