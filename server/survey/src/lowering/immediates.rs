//! Sorts an intrinsic's immediates into choices and holes, by sweeping each on one target.

use super::overloads::overload_candidates;
use crate::{
    Result,
    prober::{Lowered, Prober, Request},
};
use llvm_ir_parser::Type;
use ptx_explorer_catalog::{call::Call, extract::extract};
use ptx_explorer_measured::{
    Cell, Choice, Hole, Immediate, Numbers, Signature, Slot, Spelling, Targets, Template,
};
use ptx_explorer_ptx::{OwnedStatement, SmKind, TokenKind};
use std::collections::{BTreeMap, BTreeSet};

/// A declared range of at most this many values is a choice, even if they are printed as numbers.
const LARGEST_SMALL_RANGE: i64 = 8;
/// The most values that a choice with no declared range can have.
const LARGEST_CHOICE: usize = 16;
/// Where any value of the ladder is refused, every value up to this is tried.
const DENSE_LIMIT: i64 = 264;
/// Tried in turn for an immediate with no range, to find a call that lowers at all.
pub const OPENING_VALUES: [i64; 2] = [0, 128];

#[derive(Default)]
pub struct Immediates {
    pub choices: Vec<Choice>,
    /// Each with the value that marks its place in a probe's PTX.
    pub holes: Vec<(Hole, i64)>,
}

/// The values of an integer type at which limits tend to lie, ascending.
pub fn ladder(ty: &Type) -> Vec<i64> {
    let unused = if let Type::Int(bits @ ..=64) = ty { 64 - bits } else { 0 };
    let (min, max) = (i64::MIN >> unused, i64::MAX >> unused);
    let powers = [5, 6, 7, 8, 9, 10, 12, 15, 16, 20, 24, 31, 32, 48].map(|power| 1i64 << power);
    let edges = powers.into_iter().flat_map(|edge| [edge - 1, edge, edge + 1, -edge, -edge - 1]);
    let all = (-2..=17).chain([24, 100, 1000, min, max]).chain(edges);
    all.filter(|value| (min..=max).contains(value)).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Puts the hole of the operand at `position` wherever `number` is printed.
pub fn punch(template: &Template, position: usize, number: &str) -> Template {
    let hole = Slot::Hole { position }.to_string();
    let line = |line: &OwnedStatement| {
        let tokens = line
            .tokens()
            .map(|t| if t.kind == TokenKind::Number && t.text == number { &hole } else { t.text });
        OwnedStatement::from(tokens.collect::<String>())
    };
    Template(template.0.iter().map(line).collect())
}

/// Gives each immediate the lowest value of its range, or else `opening`.
pub fn set_opening(call: &mut Call<'_>, opening: i64) {
    for (&position, immediate) in &call.signature.immediates {
        call.set_immediate(position, immediate.range.map_or(opening, |(low, _)| low));
    }
}

/// A call, and a target on which it lowers.
struct Foothold<'a> {
    prober: &'a Prober,
    call: Call<'a>,
    cell: Cell,
}

/// What each value became; `None` if LLVM refused it.
type Sweep = BTreeMap<i64, Option<Template>>;

impl<'a> Foothold<'a> {
    fn find(
        prober: &'a Prober,
        targets: &Targets,
        signature: &'a Signature,
    ) -> Result<Option<Self>> {
        let mut cells: Vec<Cell> = targets.newest_cells().collect();
        let newest = cells.last().copied();
        cells.retain(|&cell| cell.sm.kind == SmKind::Architecture || Some(cell) == newest);
        for opening in OPENING_VALUES {
            for overloads in overload_candidates(signature) {
                let mut call = Call::new(signature, overloads)?;
                set_opening(&mut call, opening);
                for &cell in &cells {
                    let request = Request { id: 0, call: &call, group: 0 };
                    if prober.lower_each(&[request], cell, false, |_, ptx| ptx.is_ok())? == [true] {
                        return Ok(Some(Self { prober, call, cell }));
                    }
                }
            }
        }
        Ok(None)
    }

    fn sweep(&self, position: usize, values: impl IntoIterator<Item = i64>) -> Result<Sweep> {
        let with_value = |value| {
            let mut call = self.call.clone();
            call.set_immediate(position, value);
            (value, call)
        };
        let calls: BTreeMap<i64, Call<'_>> = values.into_iter().map(with_value).collect();
        let requests: Vec<_> =
            calls.values().enumerate().map(|(id, call)| Request { id, call, group: 0 }).collect();
        let templates = self.prober.lower_each(&requests, self.cell, false, |request, ptx| {
            ptx.ok().map(|Lowered { function, .. }| extract(function, request.call).template)
        })?;
        Ok(calls.keys().copied().zip(templates).collect())
    }
}

fn spanning(sweep: &Sweep, member: impl Fn(i64, Option<&Template>) -> bool) -> Numbers {
    let samples: Vec<i64> = sweep.keys().copied().collect();
    Numbers::spanning(&samples, |value| member(value, sweep[&value].as_ref()))
}

/// The spelling that explains most of the sweep, if any explains more than a choice would.
fn as_hole(position: usize, sweep: &Sweep) -> Option<(Hole, i64)> {
    // From 13 on, a value is unlike any other number that these instructions hold.
    let (&marker, marked) =
        sweep.range(13..).find_map(|(value, ptx)| Some((value, ptx.as_ref()?)))?;
    let widths = [64, 32, 16, 8];
    let spellings =
        [widths.map(Spelling::Signed), widths.map(Spelling::Unsigned), widths.map(Spelling::Hex)];
    let fits = spellings.into_iter().flatten().map(|spelling| {
        let skeleton = punch(marked, position, &spelling.spell(marker));
        let fill = |value| {
            skeleton.filled(|slot| (slot == Slot::Hole { position }).then(|| spelling.spell(value)))
        };
        let fit = sweep.iter().filter(|&(&value, ptx)| ptx.as_ref() == Some(&fill(value)));
        let fit: BTreeSet<i64> = fit.map(|(&value, _)| value).collect();
        (spelling, fit, skeleton != *marked)
    });
    let (spelling, fit, printed) = fits.min_by_key(|(_, fit, _)| std::cmp::Reverse(fit.len()))?;
    let ignored = fit.len() == sweep.values().flatten().count();
    (fit.len() > 1 && (printed || ignored)).then(|| {
        // Given a number wider than it prints, LLVM crashes or not from one run to the next.
        let (Spelling::Signed(bits) | Spelling::Unsigned(bits) | Spelling::Hex(bits)) = spelling;
        let held = |value: i64| (-(1i128 << (bits - 1))..1i128 << bits).contains(&value.into());
        let lowers = spanning(sweep, |value, _| held(value) && fit.contains(&value));
        let refused = spanning(sweep, |value, ptx| held(value) && ptx.is_none());
        (Hole { operand: position, spelling, lowers, refused }, marker)
    })
}

/// Where LLVM takes any number and has a few meanings for them, the smallest number of each.
fn choice_values(sweep: &Sweep) -> Vec<i64> {
    let lowering = || sweep.iter().filter(|(_, ptx)| ptx.is_some());
    let few = lowering().count() <= LARGEST_CHOICE;
    let mut seen = Vec::new();
    let distinct = lowering().filter(|&(&value, ptx)| {
        let new = value >= 0 && !seen.contains(&ptx);
        seen.extend(new.then_some(ptx));
        few || new
    });
    distinct.map(|(&value, _)| value).take(LARGEST_CHOICE).collect()
}

/// The values of an immediate that is a choice by its declaration.
fn declared_choice(immediate: &Immediate) -> Option<(i64, i64)> {
    immediate
        .range
        .filter(|(low, high)| high - low < LARGEST_SMALL_RANGE || !immediate.value_names.is_empty())
}

pub fn classify(prober: &Prober, targets: &Targets, signature: &Signature) -> Result<Immediates> {
    let is_flag = |position: &usize| signature.operands[*position] == "i1";
    let only_flags = signature.immediates.keys().all(is_flag);
    let foothold = if only_flags { None } else { Foothold::find(prober, targets, signature)? };
    let refused = |sweep: &Sweep| spanning(sweep, |_, ptx| ptx.is_none());
    let mut found = Immediates::default();
    for (&operand, immediate) in &signature.immediates {
        let choice = |values, refused| Choice { operand, values, refused };
        let declared = if is_flag(&operand) { Some((0, 1)) } else { declared_choice(immediate) };
        let Some(foothold) = foothold.as_ref().filter(|_| !is_flag(&operand)) else {
            let (low, high) = declared.unwrap_or((0, 0));
            found.choices.push(choice((low..=high).collect(), Numbers::default()));
            continue;
        };
        let ladder = ladder(&foothold.call.operands[operand].0);
        if let Some((low, high)) = declared {
            let ends = [ladder.first(), ladder.last()].into_iter().flatten().copied();
            let mut sweep = foothold.sweep(operand, ends.chain([low - 1, high + 1, high + 2]))?;
            sweep.insert(low, Some(Template::default()));
            found.choices.push(choice((low..=high).collect(), refused(&sweep)));
            continue;
        }
        let mut sweep = foothold.sweep(operand, ladder)?;
        let dense = immediate
            .range
            .map_or(0..=DENSE_LIMIT, |(low, high)| low - 1..=(high + 1).min(low + DENSE_LIMIT));
        if sweep.values().any(Option::is_none) {
            sweep.extend(foothold.sweep(operand, dense)?);
        }
        match as_hole(operand, &sweep) {
            Some(hole) => found.holes.push(hole),
            None => found.choices.push(choice(choice_values(&sweep), refused(&sweep))),
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sweep(ptx: impl Fn(i64) -> Option<String>) -> Sweep {
        ladder(&Type::Int(16))
            .into_iter()
            .map(|value| (value, ptx(value).map(|line| vec![line].into())))
            .collect()
    }

    #[test]
    fn a_printed_number_is_a_hole_with_its_spelling() {
        let (hole, _) =
            as_hole(0, &sweep(|value| Some(format!("pmevent.mask {:#x}U;", value as u16))))
                .unwrap();
        assert_eq!((hole.spelling, hole.lowers.0), (Spelling::Hex(16), vec![(-32768, 32767)]));
        let (hole, _) = as_hole(
            0,
            &sweep(|value| (0..16).contains(&value).then(|| format!("wait {value}, 1;"))),
        )
        .unwrap();
        assert_eq!(
            (hole.lowers.0, hole.refused.0),
            (vec![(0, 15)], vec![(-32768, -1), (16, 32767)])
        );
    }

    #[test]
    fn a_number_too_wide_for_its_spelling_stays_unknown() {
        let cut = sweep(|value| (value > -1000).then(|| format!("offset {};", value as i8)));
        let (hole, _) = as_hole(0, &cut).unwrap();
        assert_eq!((hole.lowers.0, hole.refused.0), (vec![(-128, 255)], vec![]));
    }

    #[test]
    fn a_number_that_picks_a_modifier_or_has_one_value_is_a_choice() {
        let modifier = sweep(|value| Some(if value == 0 { "red.min;" } else { "red.max;" }.into()));
        assert!(as_hole(0, &modifier).is_none());
        assert_eq!(choice_values(&modifier), [0, 1]);
        let fixed = sweep(|value| (value == 128).then(|| "discard 128;".into()));
        assert!(as_hole(0, &fixed).is_none());
        assert_eq!(choice_values(&fixed), [128]);
    }
}
