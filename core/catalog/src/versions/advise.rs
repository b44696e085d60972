//! Finds the best spelling that works on a release, or what is left when none does.

use super::{
    Advice, How, Sample, Setting, Timeline, picked,
    sample::question,
    spelling::{Spelling, Works, is_of_use},
    subject::Subject,
};
use ptx_explorer_measured::{Cell, Intrinsic, Release, Stage, Template, Variant, full_name};
use ptx_explorer_written as written;

fn instruction_key(ptx: &Template) -> Option<String> {
    let [only] = &ptx.0[..] else { return None };
    Some(only.text().replace(' ', ""))
}

/// What stands in the way of inline asm on a release that is too old for the instruction's targets.
fn target_caveat(
    release: &Release,
    holder: &Release,
    Intrinsic { lowering, assembly, .. }: &Intrinsic,
) -> String {
    let is_usable = |&cell: &Cell| match &assembly.verdicts[..] {
        [] => lowering.lowers_on(cell),
        verdicts => verdicts.iter().any(|one| one.accepts.contains(cell)),
    };
    let usable: Vec<Cell> = holder.targets.cells().filter(is_usable).collect();
    let known: Vec<_> =
        usable.iter().filter_map(|cell| Some((release.targets.sm(cell.sm)?, cell.ptx))).collect();
    match known.iter().map(|&(_, ptx)| ptx).min() {
        None => format!("This LLVM knows none of the sms that LLVM {} emits it for.", holder.id),
        Some(_) if known.iter().any(|(sm, ptx)| sm.takes.contains(ptx)) => String::new(),
        Some(ptx) => format!(
            "LLVM {} emits it from PTX {ptx}, which this LLVM does not know: ptxas may refuse it.",
            holder.id
        ),
    }
}

impl<'a> Timeline<'a> {
    /// Something in `release` with the same types and the same single instruction as an intrinsic
    /// that has but one variant.
    fn same_ptx(
        &self,
        release: &'a Release,
        holder: &Release,
        intrinsic: &Intrinsic,
        subject: &Subject,
    ) -> Option<Advice> {
        let index = self.same_ptx[self.position(release.id).ok()?].get_or_init(|| {
            let variants = release
                .intrinsics
                .iter()
                .flat_map(|one| one.lowering.variants.iter().map(move |v| (one, v)));
            let long = variants.filter(|(_, variant)| !variant.key.short).rev();
            long.filter_map(|(one, variant)| {
                Some((instruction_key(&variant.forms.last()?.ptx)?, (one, variant)))
            })
            .collect()
        });
        let mut long = intrinsic.lowering.variants.iter().filter(|variant| !variant.key.short);
        let only = long.next().filter(|_| long.next().is_none())?;
        let &(twin, variant) = index.get(&instruction_key(&only.forms.last()?.ptx)?)?;
        let types = |release, one, setting: &Setting| {
            let call = question(release, one, setting)?.call().clone();
            let ordinary = call
                .operands
                .into_iter()
                .enumerate()
                .filter(|(at, _)| !Intrinsic::is_immediate(one, *at));
            Some((call.result, ordinary.map(|(_, (ty, _))| ty).collect::<Vec<_>>()))
        };
        let setting = Setting::of_variant(twin, variant);
        (types(holder, intrinsic, &Setting::default())? == types(release, twin, &setting)?)
            .then_some(())?;
        let Sample { ir, ptx, .. } = Sample::new(release, twin, &setting.with(subject.args()))?;
        let how = if twin.is_construct() { How::PlainIr } else { How::OtherIntrinsic };
        let note =
            Some("It gives the same instruction. The optimizer may treat it differently.".into());
        Some(Advice { how, name: Some(full_name(twin.name())), ir, ptx, note })
    }

    fn last_resort(
        &self,
        subject: &Subject,
        release: &'a Release,
        spellings: &[Spelling<'a>],
    ) -> Advice {
        let name = subject.name.as_str();
        let advice = |how, ptx, note: &str| Advice {
            how,
            name: None,
            ir: Vec::new(),
            ptx,
            note: Some(note.to_owned()).filter(|note| !note.is_empty()),
        };
        if !release.has(Stage::Replacements) && release.intrinsic(name).is_none() {
            return advice(
                How::Unknown,
                Vec::new(),
                "Only the signatures of this LLVM were surveyed.",
            );
        }
        if let Some(construct) = release.intrinsic(name).filter(|one| one.is_construct()) {
            let mut variants = construct.lowering.variants.iter().filter(|one| {
                one.key.types.starts_with(&subject.types) && subject.is_variant(construct, one)
            });
            let note = match variants.next().map(|variant| variant.refusal.as_deref()) {
                None => return advice(How::Unknown, Vec::new(), "These types were not surveyed."),
                Some(None) => "Every spelling is ignored in silence.".into(),
                // What follows is a dump of LLVM's graph.
                Some(Some(refusal)) if refusal.starts_with("Cannot select") => {
                    written::describe(name)
                }
                Some(Some(refusal)) => format!("LLVM: {refusal}. {}", written::describe(name)),
            };
            return advice(How::Unsupported, Vec::new(), &note);
        }
        let mut others = self.releases.clone();
        others.sort_by_key(|other| other.major().abs_diff(release.major()));
        let lowering = others.iter().find_map(|&other| {
            let lowers =
                |one: &Variant| one.key.types.starts_with(&subject.types) && !one.forms.is_empty();
            let intrinsic = other.intrinsic(name)?;
            (intrinsic.lowering.variants.iter().any(lowers)
                && subject.is_taken_by(other, intrinsic))
            .then_some((other, intrinsic))
        });
        let Some((holder, intrinsic)) = lowering else {
            let working = others.iter().find_map(|other| {
                Some((
                    other,
                    spellings
                        .iter()
                        .find(|one| matches!(one.works_on(other), Works::Yes | Works::AsText))?,
                ))
            });
            return match working {
                Some((other, spelling)) => advice(How::InlineAsm, spelling.advice(other).ptx, ""),
                None => advice(How::Nothing, Vec::new(), "No release lowers it."),
            };
        };
        let ptx = Sample::new(holder, intrinsic, &subject.setting())
            .map(|sample| sample.ptx)
            .unwrap_or_default();
        if ptx.is_empty() {
            advice(How::Nothing, ptx, &format!("In LLVM {} it becomes no instruction.", holder.id))
        } else if !is_of_use(intrinsic, &subject.types) {
            advice(
                How::Nothing,
                ptx,
                &format!("LLVM {} lowers it to PTX that ptxas rejects.", holder.id),
            )
        } else if let Some(twin) = self.same_ptx(release, holder, intrinsic, subject) {
            twin
        } else {
            advice(How::InlineAsm, ptx, &target_caveat(release, holder, intrinsic))
        }
    }

    /// Never empty. `spellings` are those of `subject`.
    pub(super) fn advise(
        &self,
        subject: &Subject,
        release: &'a Release,
        spellings: &[Spelling<'a>],
    ) -> Vec<Advice> {
        let working: Vec<_> =
            spellings.iter().filter(|one| one.works_on(release) == Works::Yes).collect();
        let own = working.iter().find(|one| one.is_upgrade_of(release));
        match working.first() {
            None => {
                let advice = self.last_resort(subject, release, spellings);
                let asm = if advice.how == How::InlineAsm { &advice.ptx[..] } else { &[] };
                let (own, values) =
                    (advice.note.clone(), picked::in_registers(&subject.picked, asm));
                let notes = [Vec::from_iter(own), values, subject.left_out.clone()].concat();
                vec![Advice { note: (!notes.is_empty()).then(|| notes.join(" ")), ..advice }]
            }
            // Several old intrinsics may each do a part of a new one.
            Some(best) if best.is_older => working.iter().map(|one| one.advice(release)).collect(),
            Some(best) if best.how == How::Call => vec![best.advice(release)],
            Some(best) => vec![own.unwrap_or(best).advice(release)],
        }
    }
}
