//! Inline asm for any name that Explore shows, with the checker's verdict on it.

use crate::{Releases, Report, commands::check, settings::Settings};
use ptx_explorer_catalog::{
    answer::{Pick, Question},
    asm::{Field, InlineAsm, Offer, Style, from_line},
    names,
    target::Target,
};
use ptx_explorer_measured::{Release, ReleaseId, full_name};
use serde::Serialize;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct AsmAnswer {
    pub name: String,
    /// Only the `asm.` entries have these three.
    pub description: &'static str,
    pub fields: Vec<Field>,
    pub ptx: Option<String>,
    /// For an intrinsic, the release whose PTX it is.
    pub taken_from: Option<ReleaseId>,
    #[serde(flatten)]
    pub asm: Option<InlineAsm>,
    pub problems: Vec<String>,
    #[serde(rename = "check")]
    pub report: Option<Report>,
}

fn of_offer(name: &str, offer: Offer, style: &Style) -> AsmAnswer {
    let Offer { description, fields, ptx, operands, mut problems } = offer;
    let asm =
        from_line(&ptx, &operands, style).map_err(|error| problems.push(error.to_string())).ok();
    let (name, ptx) = (name.into(), Some(ptx));
    AsmAnswer { name, description, fields, ptx, asm, problems, ..AsmAnswer::default() }
}

fn of_intrinsic(
    name: &str,
    pick: &Pick,
    holder: &Release,
    target: Target,
    style: &Style,
) -> Option<AsmAnswer> {
    let (intrinsic, suffixes) = names::find(holder, name)?;
    let pick = Pick { overloads: [suffixes, pick.overloads.clone()].concat(), ..pick.clone() };
    let target = Target::nearest(holder, target.sm, target.ptx).ok()?;
    let question = Question::new(holder, intrinsic, target, &pick).ok()?;
    let (asm, name) = (question.as_inline_asm_in(style), full_name(intrinsic.name()));
    let mut problems: Vec<_> =
        question.answer().problems.into_iter().map(|problem| problem.message).collect();
    problems.extend(asm.is_none().then(|| {
        format!("`{name}` has no inline asm: it becomes no PTX, or PTX that ptxas rejects, or that needs registers or symbols of its own")
    }));
    Some(AsmAnswer { name, taken_from: Some(holder.id), asm, problems, ..AsmAnswer::default() })
}

impl AsmAnswer {
    /// `None` for a name that nothing has. An intrinsic may be another release's.
    pub fn new<'r>(
        name: &str,
        pick: &Pick,
        (release, target): (&'r Release, Target),
        releases: &Releases<'r>,
    ) -> Option<Self> {
        let style = Style::new(release.major());
        let mut asked = match Offer::new(name, &pick.args) {
            Some(offer) => of_offer(name, offer, &style),
            None => {
                let holders = std::iter::once(release).chain(releases.around(release.major()));
                let mut all = holders
                    .filter_map(|holder| of_intrinsic(name, pick, holder, target, &style))
                    .peekable();
                let first = all.peek()?.clone();
                all.find(|one| one.asm.is_some()).unwrap_or(first)
            }
        };
        let (sm, ptx) = (Some(target.sm), Some(target.ptx));
        let settings = Settings { sm, ptx, short_ptr: pick.short_ptr, ..Settings::default() };
        asked.report =
            asked.asm.as_ref().and_then(|asm| check(&asm.ir, release, settings, releases).ok());
        Some(asked)
    }
}
