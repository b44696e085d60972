//! Changes in where a variant lowers, in its PTX, and in what ptxas says of that.

use super::{
    Change, Comparison, InRelease, Kind, ptx,
    variants::{Pair, pairs},
};
use crate::{answer::targets_in_words, target::DEFAULT_SM, versions::sample::named};
use fixedbitset::FixedBitSet;
use ptx_explorer_measured::{CRASHES, Cell, Cells, Template};
use std::{
    borrow::Cow,
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

/// More kinds of change than this in one intrinsic's modifiers or targets are told as one.
const MOST_TOLD_APART: usize = 3;

/// The best example of a change so far.
struct Finding<'a> {
    rank: (bool, usize, Reverse<(i64, Cell)>),
    pair: Pair,
    cell: Cell,
    ptx: Option<[Cow<'a, Template>; 2]>,
    /// What to say in place of it and its like, if they are many.
    theme: Option<&'static str>,
}

/// By kind, whether it breaks, and summary.
type Findings<'a> = BTreeMap<(Kind, bool, String), Finding<'a>>;

struct Finder<'a, 'b> {
    comparison: &'b Comparison<'a>,
    sides: [&'b InRelease<'a>; 2],
    findings: Findings<'a>,
    words: HashMap<FixedBitSet, String>,
}

impl<'a> Finder<'a, '_> {
    /// The example is on the default sm if it can be. Of a construct it has the first types and the
    /// strongest ordering.
    fn note(
        &mut self,
        key: (Kind, bool, String),
        pair: Pair,
        on: &FixedBitSet,
        ptx: Option<&[Cow<'a, Template>; 2]>,
        theme: Option<&'static str>,
    ) {
        let cells = || on.ones().rev().map(|at| self.comparison.cells[at]);
        let Some(cell) = cells().find(|cell| cell.sm == DEFAULT_SM).or(cells().next()) else {
            return;
        };
        let (new, variant) = (self.sides[1].intrinsic, &self.sides[1].variant(pair[1]).key);
        let first_of_its_types =
            new.lowering.variants.iter().position(|one| one.key.types == variant.types);
        let strength = variant.values.first().copied().filter(|_| new.name().starts_with("ir."));
        let rank = (
            cell.sm != DEFAULT_SM,
            first_of_its_types.unwrap_or(0),
            Reverse((strength.unwrap_or(0), cell)),
        );
        if self.findings.get(&key).is_none_or(|known| rank < known.rank) {
            self.findings.insert(key, Finding { rank, pair, cell, ptx: ptx.cloned(), theme });
        }
    }

    fn union(&self, sets: impl Iterator<Item = &'a Cells>) -> FixedBitSet {
        let empty = FixedBitSet::with_capacity(self.comparison.cells.len());
        sets.fold(empty, |all, set| &all | &self.comparison.mask(set))
    }

    fn lowers(&self, side: usize, pair: Pair) -> FixedBitSet {
        let (side, index) = (self.sides[side], pair[side]);
        self.union(
            side.variant(index).forms.iter().map(|form| &side.intrinsic.lowering.supports[form.on]),
        )
    }

    /// Where ptxas accepts it, and where it rejects it.
    fn verdicts(&self, side: usize, pair: Pair) -> [FixedBitSet; 2] {
        let verdicts = self.sides[side].intrinsic.assembly.of_variant(pair[side]).into_iter();
        let rejections = verdicts.clone().flat_map(|verdicts| &verdicts.rejects);
        [
            self.union(verdicts.map(|verdicts| &verdicts.accepts)),
            self.union(rejections.map(|one| &one.on)),
        ]
    }

    fn in_words(&mut self, mask: &FixedBitSet) -> String {
        let Comparison { targets, cells, .. } = self.comparison;
        let member = |cell| cells.binary_search(&cell).is_ok_and(|at| mask.contains(at));
        self.words.entry(mask.clone()).or_insert_with(|| targets_in_words(targets, member)).clone()
    }

    /// Where each variant stopped lowering, and where it started. A change that did not befall
    /// every variant that lowers says so.
    fn compare_targets(&mut self, pairs: &[Pair]) {
        let sets: Vec<_> =
            pairs.iter().map(|&pair| [self.lowers(0, pair), self.lowers(1, pair)]).collect();
        for (side, verb) in [(0, "no longer lower"), (1, "now lower")] {
            let only = |sets: &[FixedBitSet; 2]| &sets[side] ^ &(&sets[0] & &sets[1]);
            let mut lowering = sets.iter().filter(|sets| !sets[side].is_clear()).map(only);
            let is_uniform =
                lowering.next().is_none_or(|first| lowering.all(|other| other == first));
            for (&pair, cells) in
                pairs.iter().zip(sets.iter().map(only)).filter(|(_, cells)| !cells.is_clear())
            {
                // Nothing is lost where ptxas never took what LLVM emitted.
                let [accepted, rejected] = self.verdicts(0, pair);
                let is_harmless = cells.is_disjoint(&accepted) && !cells.is_disjoint(&rejected);
                let caveat =
                    if side == 0 && is_harmless { ", where ptxas rejected the PTX" } else { "" };
                let subject = if is_uniform { "Calls" } else { "Some variants" };
                let summary = match self.sides[1].variant(pair[1]).refusal.as_deref() {
                    Some(CRASHES) if side == 0 => format!("{subject} now crash LLVM{caveat}"),
                    Some(_) if side == 0 => format!("{subject} {verb} at all{caveat}"),
                    _ => format!("{subject} {verb} on {}{caveat}", self.in_words(&cells)),
                };
                let theme = match (side, is_harmless) {
                    (0, false) => "Some variants no longer lower on some targets",
                    (0, true) => "Some variants no longer lower where ptxas rejected the PTX",
                    _ => "Some variants now lower on more targets",
                };
                self.note(
                    (Kind::Target, side == 0 && !is_harmless, summary),
                    pair,
                    &cells,
                    None,
                    Some(theme),
                );
            }
        }
    }

    fn compare_ptx(&mut self, pair: Pair, ptx: [Cow<'a, Template>; 2], on: &FixedBitSet) {
        let [old, new] = self.sides;
        if new.intrinsic.name().starts_with("kernel.") {
            let Some(cell) = on.ones().next_back().map(|at| self.comparison.cells[at]) else {
                return;
            };
            let ignored = [old.is_ignored(pair[0], cell), new.is_ignored(pair[1], cell)];
            if ignored[0] != ignored[1] {
                let values = new.intrinsic.lowering.chosen(&new.variant(pair[1]).key);
                let names: Vec<_> = values.map(|(at, value)| new.value_name(at, value)).collect();
                let effect =
                    if ignored[1] { "is now ignored in silence" } else { "is no longer ignored" };
                let place =
                    if on.is_full() { String::new() } else { format!(" on {}", self.in_words(on)) };
                let breaks = ignored[1] && !on.is_disjoint(&self.verdicts(0, pair)[0]);
                let summary = format!("`{}` {effect}{place}", names.join("`, `"));
                return self.note((Kind::Ignored, breaks, summary), pair, on, Some(&ptx), None);
            }
        }
        let (summary, is_minor) = ptx::summary(&ptx[0], &ptx[1]);
        self.note(
            (Kind::Ptx, false, summary),
            pair,
            on,
            Some(&ptx),
            is_minor.then_some("The PTX has other modifiers"),
        );
        let ([accepted, rejected], [accepts, rejects]) =
            (self.verdicts(0, pair), self.verdicts(1, pair));
        for (breaks, verb, cells) in
            [(true, "rejects", &accepted & &rejects), (false, "accepts", &rejected & &accepts)]
        {
            self.note(
                (Kind::Ptxas, breaks, format!("ptxas now {verb} the PTX")),
                pair,
                &(&cells & on),
                Some(&ptx),
                None,
            );
        }
    }

    fn compare(&mut self, pair: Pair) {
        let [old, new] = self.sides;
        let (was, is) = (old.variant(pair[0]), new.variant(pair[1]));
        for (before, after) in was.forms.iter().flat_map(|a| is.forms.iter().map(move |b| (a, b))) {
            let masks = [(old, before), (new, after)].map(|(side, form)| {
                self.comparison.mask(&side.intrinsic.lowering.supports[form.on])
            });
            if masks[0].is_disjoint(&masks[1]) {
                continue;
            }
            let ptx =
                [old.filled(&before.ptx, new, &is.key), new.filled(&after.ptx, old, &was.key)];
            if !ptx::is_same(&ptx[0], &ptx[1]) {
                self.compare_ptx(pair, ptx, &(&*masks[0] & &*masks[1]));
            }
        }
    }

    fn merge_themes(&mut self) {
        let themes = self.findings.iter().filter_map(|(key, one)| Some((key.0, key.1, one.theme?)));
        let themes: Vec<_> = themes.collect();
        for &(kind, breaks, theme) in &themes {
            if themes.iter().filter(|other| other.2 == theme).count() > MOST_TOLD_APART {
                let alike = self.findings.extract_if(.., |_, one| one.theme == Some(theme));
                let best = alike.map(|(_, one)| one).min_by_key(|one| (one.rank, one.pair));
                let best = best.map(|best| Finding { theme: None, ..best });
                self.findings.extend(best.map(|best| ((kind, breaks, theme.to_owned()), best)));
            }
        }
    }

    fn change(
        &self,
        (kind, breaks, summary): (Kind, bool, String),
        Finding { pair, cell, ptx, .. }: Finding<'_>,
    ) -> Change {
        let [before, after] = [0, 1].map(|at| {
            let side = self.sides[at];
            let lowers =
                |cell| side.intrinsic.lowering.form(side.variant(pair[at]), cell).is_some();
            match &ptx {
                Some(ptx) => named(&ptx[at], &side.docs),
                None => vec![targets_in_words(&side.release.targets, lowers)],
            }
        });
        let new = self.sides[1];
        let (example, showing) =
            (Some(new.describe(pair[1], cell)), Some((cell.sm, new.pick(pair[1]))));
        Change { kind, breaks, summary, example, before, after, showing }
    }
}

impl<'a> Comparison<'a> {
    pub(super) fn lowering_changes(&self, old: &InRelease<'a>, new: &InRelease<'a>) -> Vec<Change> {
        if old.intrinsic.lowering == new.intrinsic.lowering {
            return Vec::new();
        }
        let mut finder = Finder {
            comparison: self,
            sides: [old, new],
            findings: Findings::new(),
            words: HashMap::new(),
        };
        let pairs = pairs(old, new);
        finder.compare_targets(&pairs);
        pairs.into_iter().for_each(|pair| finder.compare(pair));
        finder.merge_themes();
        std::mem::take(&mut finder.findings)
            .into_iter()
            .map(|(key, one)| finder.change(key, one))
            .collect()
    }
}
