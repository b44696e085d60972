//! Finds what each operand of a form may be, by trying one other thing at a time in its place.

use super::{
    layout::{Arg, statement},
    names::Found,
    trials::{Shows, TELLING_VALUES, Trial, of_value, trials},
};
use crate::{
    anywhere::Anywhere,
    error::{Error, Result},
    prober::{Frame, Prober, Verdict},
};
use indexmap::IndexMap;
use ptx_explorer_measured::grammar::{Entry, Kind, Kinds, OperandRule, Usual, Values};
use std::{
    collections::{BTreeSet, HashMap},
    mem::discriminant,
};

/// Operands that agree on these are taken to agree on all values.
const SORTING_VALUES: std::ops::RangeInclusive<i64> = -2..=18;
const FAR_VALUES: [i64; 9] =
    [-1 << 31, -4096, -32, 2048, 4096, 1 << 16, (1 << 31) - 1, (1 << 32) - 1, 1 << 32];

/// One leaf of one form.
#[derive(Default)]
struct Place {
    form: usize,
    leaf: usize,
    is_address: bool,
    shown: BTreeSet<Shows>,
    values: Option<Values>,
    /// Some value was not tried here, so that none is known to be wrong.
    is_unsure: bool,
}

impl Place {
    /// Ascending.
    fn taken_values(&self) -> Vec<i64> {
        self.shown
            .iter()
            .filter_map(|shows| if let Shows::Value(value) = shows { Some(*value) } else { None })
            .collect()
    }
}

struct Measurement<'a> {
    anywhere: &'a Anywhere<'a>,
    entry: &'a Entry,
    forms: &'a [&'a Found],
    places: Vec<Place>,
}

impl Measurement<'_> {
    fn verdicts(&self, all: &[&(usize, Trial)], prober: Prober<'_>) -> Result<Vec<Verdict>> {
        let probe = |(place, trial): &&(usize, Trial)| {
            let Place { form, leaf, .. } = self.places[*place];
            let Found { pick, args, .. } = self.forms[form];
            let text = statement(&self.entry.spell(pick), args, Some((leaf, &trial.text)));
            trial
                .declaration
                .iter()
                .fold(text, |text, declaration| format!("{{ {declaration} {text} }}"))
        };
        Ok(self
            .anywhere
            .with(prober)
            .judge(&Vec::from_iter(all.iter().map(probe)))?
            .into_iter()
            .map(|(verdict, _)| verdict)
            .collect())
    }

    /// Notes what the trials show, and gives their verdicts.
    fn run(&mut self, all: &[&(usize, Trial)], is_first: bool) -> Result<Vec<Verdict>> {
        let mut verdicts = vec![Verdict::default(); all.len()];
        let usual = self.anywhere.prober;
        let probers = [usual.lightly(), usual.lightly().within(Frame::Kernel), usual];
        let prober_of = |(place, trial): &(usize, Trial)| match trial.shows {
            Shows::Kind(Kind::KernelParam) => 1,
            // Only its last checks find a narrow address, and a predicate among a matrix's registers.
            Shows::Kind(Kind::Pred) if is_first => 2,
            Shows::Kind(Kind::B32) if self.places[*place].is_address => 2,
            _ => 0,
        };
        let chosen: Vec<usize> = all.iter().map(|one| prober_of(one)).collect();
        for (number, prober) in probers.into_iter().enumerate() {
            let due: Vec<usize> = (0..all.len()).filter(|&at| chosen[at] == number).collect();
            for (&at, verdict) in due
                .iter()
                .zip(self.verdicts(&Vec::from_iter(due.iter().map(|&at| all[at])), prober)?)
            {
                let (place, Trial { shows, .. }) = all[at];
                let narrow = (verdict.is_narrow && *shows == Shows::Kind(Kind::B32))
                    .then_some(Shows::Kind(Kind::Narrow));
                self.places[*place]
                    .shown
                    .extend(verdict.accepts().then_some(*shows).into_iter().chain(narrow));
                self.places[*place].is_unsure |=
                    verdict.is_late && matches!(shows, Shows::Value(_));
                verdicts[at] = verdict;
            }
        }
        Ok(verdicts)
    }

    /// Each stop costs a run of ptxas, so a trial that stops it is not made again at the same place
    /// of the instruction's other forms. If it stopped late, for a reason that may be the form's
    /// own, the trial is not held against those, unless it is a predicate.
    fn try_kinds(&mut self) -> Result<()> {
        let (mut firsts, mut others, mut at) = (IndexMap::new(), Vec::new(), 0);
        for form in self.forms {
            for (number, arg) in form.args.iter().enumerate() {
                for (within, all) in trials(arg, number == 0).into_iter().enumerate() {
                    for trial in all {
                        let key = (number, within, discriminant(arg), trial.shows);
                        match firsts.get_index_of(&key) {
                            Some(first) => others.push((first, (at, trial))),
                            None => _ = firsts.insert(key, (at, trial)),
                        }
                    }
                    at += 1;
                }
            }
        }
        let verdicts = self.run(&Vec::from_iter(firsts.values()), true)?;
        for (_, (place, trial)) in others.iter().filter(|(first, (_, trial))| {
            verdicts[*first].is_late && trial.shows != Shows::Kind(Kind::Pred)
        }) {
            self.places[*place].shown.insert(trial.shows);
            self.places[*place].is_unsure |= matches!(trial.shows, Shows::Value(_));
        }
        self.run(
            &Vec::from_iter(
                others.iter().filter(|(first, _)| !verdicts[*first].is_fatal).map(|(_, one)| one),
            ),
            false,
        )?;
        Ok(())
    }

    fn try_values(
        &mut self,
        places: &[usize],
        values: impl Iterator<Item = i64> + Clone,
    ) -> Result<()> {
        let all: Vec<_> = places
            .iter()
            .flat_map(|&place| values.clone().map(move |value| (place, of_value(value))))
            .collect();
        self.run(&Vec::from_iter(&all), false).map(drop)
    }

    /// For the places that take some integers and not others.
    fn find_values(&mut self) -> Result<()> {
        let is_choosy = |&at: &usize| {
            let taken = self.places[at].taken_values();
            !self.places[at].is_unsure
                && !taken.is_empty()
                && !TELLING_VALUES.iter().all(|value| taken.contains(value))
        };
        let choosy: Vec<usize> = (0..self.places.len()).filter(is_choosy).collect();
        self.try_values(&choosy, SORTING_VALUES.chain([64, 255, 256]))?;
        let mut alike = IndexMap::<_, Vec<usize>>::new();
        for at in choosy.into_iter().filter(|&at| !self.places[at].is_unsure) {
            alike
                .entry((self.places[at].leaf, self.places[at].taken_values()))
                .or_default()
                .push(at);
        }
        self.try_values(
            &Vec::from_iter(alike.values().map(|all| all[0])),
            Values::TRIED.chain(FAR_VALUES),
        )?;
        for all in alike.into_values() {
            let values = Values::new(&self.places[all[0]].taken_values());
            all.into_iter().for_each(|at| self.places[at].values = Some(values.clone()));
        }
        Ok(())
    }
}

/// Takes from `places` one for each leaf of `arg`.
fn rule(arg: &Arg, places: &mut impl Iterator<Item = Place>) -> OperandRule {
    let place = if matches!(arg, Arg::Pair(_)) { None } else { places.next() };
    let Place { shown, values, .. } = place.unwrap_or_default();
    let kind = |shows: &Shows| match shows {
        Shows::Kind(kind) => Some(*kind),
        Shows::Value(_) => Some(Kind::Integer),
        Shows::Length(_) => None,
    };
    let takes: Kinds = shown.iter().filter_map(kind).collect();
    let length =
        |shows: &Shows| if let Shows::Length(length) = shows { Some(*length) } else { None };
    match *arg {
        Arg::Scalar(usual) => OperandRule::Scalar { usual, takes, values },
        Arg::Vector(usual, own) => OperandRule::Vector {
            length: own,
            usual,
            takes,
            also: shown.iter().filter_map(length).collect(),
        },
        Arg::Address(usual, ref rest) => OperandRule::Address {
            usual,
            takes,
            rest: rest.iter().map(|arg| rule(arg, places)).collect(),
        },
        Arg::Pair(ref halves) => {
            OperandRule::Pair(Box::new(halves.each_ref().map(|half| rule(half, places))))
        }
    }
}

/// The rules for the operands of each form.
pub fn measure(
    anywhere: &Anywhere<'_>,
    entry: &Entry,
    forms: &[&Found],
) -> Result<Vec<Vec<OperandRule>>> {
    let places_of = |(form, found): (usize, &&Found)| {
        let is_address =
            found.args.iter().flat_map(Arg::leaves).map(|leaf| matches!(leaf, Arg::Address(..)));
        Vec::from_iter(is_address.zip(0..).map(|(is_address, leaf)| Place {
            form,
            leaf,
            is_address,
            ..Place::default()
        }))
    };
    let mut measurement = Measurement {
        anywhere,
        entry,
        forms,
        places: forms.iter().enumerate().flat_map(places_of).collect(),
    };
    measurement.try_kinds()?;
    measurement.find_values()?;
    if let Some(place) = measurement.places.iter().find(|place| place.shown.is_empty()) {
        return Err(Error::Unexpected(format!(
            "ptxas takes nothing in `{}`",
            forms[place.form].statement(entry)
        )));
    }
    let mut places = measurement.places.into_iter();
    Ok(forms
        .iter()
        .map(|form| form.args.iter().map(|arg| rule(arg, &mut places)).collect())
        .collect())
}

/// A list with one operand more or fewer than a form's, or with a predicate beside its result, that
/// ptxas takes and the candidates lack.
pub fn unwritten_list(
    anywhere: &Anywhere<'_>,
    entry: &Entry,
    forms: &[&Found],
    all: &[Found],
) -> Result<Option<String>> {
    let mut written = HashMap::<_, Vec<&[Arg]>>::new();
    all.iter().for_each(|one| written.entry(&one.pick).or_default().push(&one.args));
    let mut probes = Vec::new();
    for Found { pick, args, .. } in forms {
        let shorter = (0..args.len()).map(|at| [&args[..at], &args[at + 1..]].concat());
        let spare = [Kind::Pred, Kind::B16, Kind::B32, Kind::B64].map(Usual::Of).map(Arg::Scalar);
        let longer = spare
            .iter()
            .chain([&Arg::Scalar(Usual::Integer(1))])
            .chain(args.last())
            .map(|arg| [&args[..], std::slice::from_ref(arg)].concat());
        let mut paired = args.clone();
        if let Some(first @ (Arg::Scalar(_) | Arg::Vector(..))) = paired.first_mut() {
            *first = Arg::Pair(Box::new([first.clone(), spare[0].clone()]));
        }
        let is_pair = |list: &[Arg]| matches!(list.first(), Some(Arg::Pair(_)));
        let is_new = |list: &Vec<Arg>| {
            !written[pick]
                .iter()
                .any(|own| own.len() == list.len() && is_pair(own) == is_pair(list))
        };
        probes.extend(
            shorter
                .chain(longer)
                .chain([paired])
                .filter(is_new)
                .map(|list| statement(&entry.spell(pick), &list, None)),
        );
    }
    let placed = anywhere.judge(&probes)?;
    Ok(probes
        .into_iter()
        .zip(placed)
        .find(|(_, (verdict, _))| verdict.accepts())
        .map(|(probe, _)| probe))
}
