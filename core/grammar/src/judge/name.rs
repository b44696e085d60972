//! Says what is wrong with a name that no form has.

use super::{
    answer::{Fault, FaultKind, Guess},
    case::{Case, Unfitness},
};
use crate::{
    nearest::{Neighbour, allowed, neighbours},
    words::either,
};
use ptx_explorer_measured::grammar::{Entry, Pick};
use ptx_explorer_ptx::InstructionName;
use std::cmp::Reverse;
use strsim::osa_distance;

/// More choices than this are not all listed.
const LISTED: usize = 16;
/// A wrong letter or a word too many is one slip, and a missing word is two.
const MOST_SLIPS: usize = 3;
/// No valid name is nearly so long, and a guess for one that is would cost its length squared.
const LONGEST_GUESSED: usize = 300;

fn listed(words: Vec<&str>) -> String {
    let more = (words.len() > LISTED).then(|| format!("{} more", words.len() - LISTED));
    either(words.iter().take(LISTED).map(|word| format!("`.{word}`")).chain(more))
}

/// Those that one part may have, beside the rest of `pick`.
fn allowed_words<'e>(entry: &'e Entry, pick: &[u8], part: usize) -> Vec<&'e str> {
    allowed(entry, pick, part, None)
        .iter()
        .filter_map(|choice| entry.parts[part].word(choice))
        .collect()
}

/// What may be added to a valid pick.
fn offer_more(entry: &Entry, pick: &[u8]) -> Option<String> {
    let free = (0..pick.len()).filter(|&part| pick[part] == 0);
    let words = listed(free.flat_map(|part| allowed_words(entry, pick, part)).collect());
    (!words.is_empty()).then(|| format!("Beside its other modifiers, it may have {words}."))
}

/// What one part may be, beside the rest of `pick`.
fn offer(entry: &Entry, pick: &[u8], part: usize) -> Option<String> {
    let (words, what) = (listed(allowed_words(entry, pick, part)), &entry.parts[part].name);
    let or_none = if allowed(entry, pick, part, None).contains(0) { ", or left out" } else { "" };
    (!words.is_empty() && entry.parts[part].words.len() > 1)
        .then(|| format!("With these other modifiers, the {what} may be {words}{or_none}."))
}

/// The modifiers that have a place, and those that have none.
pub fn placed<'a>(entry: &Entry, modifiers: impl Iterator<Item = &'a str>) -> (Pick, Vec<&'a str>) {
    let mut pick = vec![0; entry.parts.len()];
    let misfits = modifiers.filter(|modifier| entry.place(&mut pick, modifier).is_none()).collect();
    (pick, misfits)
}

/// The neighbour that suits the operands and the target best, and is then spelt most like the text.
fn best(case: &Case<'_, '_, '_>, entry: &Entry, pick: &[u8], misfit: Option<&str>) -> Option<Pick> {
    let rank = |Neighbour { slips, pick: other }: &Neighbour| {
        let Unfitness { is_unfit, is_elsewhere, odd_widths } = case.unfitness(entry, other);
        let changed = (0..pick.len()).find(|&at| other[at] != pick[at]);
        let (old, new) = changed.map_or((None, None), |at| {
            (entry.parts[at].word(pick[at]), entry.parts[at].word(other[at]))
        });
        let typos = old.or(misfit).zip(new).map(|(old, new)| osa_distance(old, new));
        let is_respelt = old.is_none()
            && typos.zip(misfit).is_some_and(|(typos, word)| typos <= 1 + word.len() / 4);
        (is_unfit, !is_respelt, *slips, is_elsewhere, odd_widths, old.is_some(), typos)
    };
    neighbours(entry, pick).into_iter().min_by_key(rank).map(|one| one.pick)
}

/// Another instruction, whose own name the text has out of order or misspelt, and how many slips
/// that takes.
fn other_instruction(case: &Case<'_, '_, '_>, own: &str) -> Option<(Unfitness, usize, String)> {
    let grammar = case.names.grammar;
    let parts: Vec<&str> = case.instruction.name.parts().collect();
    let candidate = |stem: &str| {
        let (mut rest, mut slips) = (parts.clone(), 0);
        for word in stem.split('.') {
            let nearest = rest.iter().map(|part| osa_distance(part, word)).zip(0..).min();
            match nearest.filter(|&(typos, _)| typos < word.len().min(3)) {
                Some((typos, at)) => {
                    rest.remove(at);
                    slips += typos;
                }
                None if word == stem => return None,
                None => slips += 2,
            }
        }
        let entry = grammar.entry(stem).filter(|_| stem != own && slips <= MOST_SLIPS)?;
        let (pick, misfits) = placed(entry, rest.into_iter());
        slips += misfits.len();
        let is_near = slips <= MOST_SLIPS && !entry.forms_of(&pick).is_empty();
        is_near.then(|| (case.unfitness(entry, &pick), slips, entry.spell(&pick)))
    };
    grammar.names().filter_map(candidate).min_by_key(|(unfitness, slips, name)| {
        let is_other = InstructionName::new(name).mnemonic() != parts[0];
        (unfitness.is_unfit, *slips, is_other, *unfitness, Reverse(name.clone()))
    })
}

pub fn unknown_instruction<'a>(case: &Case<'_, '_, 'a>) -> Fault<'a> {
    let (name, mnemonic) = (case.name(), case.instruction.name.mnemonic());
    let is_kin = |stem: &&str| stem.split('.').next() == Some(mnemonic);
    let family: Vec<_> =
        case.names.grammar.names().filter(is_kin).map(|stem| format!("`{stem}`")).collect();
    let mut fault = match family[..] {
        [] => Fault::new(
            FaultKind::Instruction,
            mnemonic,
            format!("`{mnemonic}` is not a PTX instruction"),
        ),
        _ => Fault {
            help: Some(format!("It must start with {}.", either(family))),
            ..Fault::new(
                FaultKind::Instruction,
                name,
                format!("`{name}` starts with no PTX instruction"),
            )
        },
    };
    if name.len() <= LONGEST_GUESSED {
        fault.guess = other_instruction(case, "").map(|(.., other)| Guess::writing(name, other));
    }
    fault
}

/// Why `modifier` has no place.
fn misfit_message(entry: &Entry, pick: &[u8], modifier: &str) -> String {
    let stem = &entry.name;
    let own: Vec<usize> =
        (0..pick.len()).filter(|&at| entry.parts[at].choice(modifier).is_some()).collect();
    match own[..] {
        [] => format!("`{stem}` has no modifier `.{modifier}`"),
        [part] => match entry.parts[part].word(pick[part]).filter(|&other| other != modifier) {
            Some(other) => format!(
                "`{stem}` takes one {}, and has both `.{other}` and `.{modifier}`",
                entry.parts[part].name
            ),
            None => format!("`.{modifier}` stands twice"),
        },
        _ => format!(
            "`.{modifier}` is one too many: `{stem}` takes at most {} of its kind",
            own.len()
        ),
    }
}

/// What is wrong with `part`, which the nearest form has otherwise.
fn part_message(case: &Case<'_, '_, '_>, entry: &Entry, pick: &[u8], part: usize) -> String {
    let (name, what) = (case.name(), &entry.parts[part].name);
    let Some(word) = entry.parts[part].word(pick[part]) else {
        return match &entry.parts[part].words[..] {
            [only] => format!("`{name}` lacks `.{only}`"),
            _ => format!("`{name}` lacks its {what}"),
        };
    };
    let others = || (0..pick.len()).filter(|&at| at != part);
    // The types and the shape come last, and a clash with one of them says the most.
    let clash =
        others().rev().find(|&at| pick[at] != 0 && allowed(entry, pick, at, None).count() > 0);
    let needs = others().find(|&at| pick[at] == 0 && allowed(entry, pick, at, None).count() > 0);
    match (needs, clash.and_then(|at| entry.parts[at].word(pick[at]))) {
        (Some(at), _) => {
            format!("`.{word}` needs {} beside it", listed(allowed_words(entry, pick, at)))
        }
        (_, Some(other)) => {
            format!("`{}` does not take `.{word}` together with `.{other}`", entry.name)
        }
        _ => format!("`.{word}` cannot be the {what} of `{name}`"),
    }
}

/// `misfit` is a modifier that is not in `pick`, for lack of a place.
pub fn invalid_name<'a>(
    case: &Case<'_, '_, 'a>,
    entry: &Entry,
    pick: &[u8],
    misfit: Option<&'a str>,
) -> Fault<'a> {
    let name = case.name();
    let is_guessed = name.len() <= LONGEST_GUESSED;
    let near = best(case, entry, pick, misfit.filter(|_| is_guessed));
    let changed: Vec<usize> =
        near.iter().flat_map(|near| (0..pick.len()).filter(|&at| near[at] != pick[at])).collect();
    let place_of = |part: usize| {
        let mut so_far = vec![0; pick.len()];
        entry.modifiers(name).find(|modifier| entry.place(&mut so_far, modifier) == Some(part))
    };
    let (place, message) = match (misfit, &changed[..]) {
        (Some(modifier), _) => (modifier, misfit_message(entry, pick, modifier)),
        (None, &[part]) => (place_of(part).unwrap_or(name), part_message(case, entry, pick, part)),
        (None, _) => (name, format!("no form of `{}` has the modifiers of `{name}`", entry.name)),
    };
    let help = match (&near, &changed[..]) {
        (Some(near), &[part, ..]) => offer(entry, near, part),
        _ => offer_more(entry, pick),
    };
    let is_unfit = near.as_ref().is_none_or(|near| case.unfitness(entry, near).is_unfit);
    let elsewhere = is_guessed.then(|| other_instruction(case, &entry.name)).flatten();
    let elsewhere = elsewhere
        .filter(|(other, slips, name)| {
            // As `mul.lo` is to `mul`.
            let is_longer =
                misfit.is_some() && *slips <= 2 && InstructionName::new(name).is_in(&entry.name);
            !other.is_unfit && (is_unfit || is_longer || *slips == 0 || changed.len() > 1)
        })
        .map(|one| one.2);
    let help = help.filter(|_| elsewhere.is_none());
    let guess =
        elsewhere.or(near.map(|near| entry.spell(&near))).map(|other| Guess::writing(name, other));
    Fault { help, guess, ..Fault::new(FaultKind::Modifier, place, message) }
}

/// Two modifiers that ptxas takes only the other way round.
pub fn out_of_order<'a>(case: &Case<'_, '_, 'a>, entry: &Entry) -> Option<Fault<'a>> {
    entry.ordered.first()?;
    let (name, mut pick) = (case.name(), vec![0; entry.parts.len()]);
    let in_text: Vec<(usize, &str)> = entry
        .modifiers(name)
        .filter_map(|word| Some((entry.place(&mut pick, word)?, word)))
        .collect();
    let find = |part: u8| in_text.iter().position(|one| one.0 == usize::from(part));
    let mut pairs =
        entry.ordered.iter().filter_map(|&(first, second)| find(first).zip(find(second)));
    let (first, second) = pairs.find(|(first, second)| first > second)?;
    let (first, second) = (in_text[first].1, in_text[second].1);
    let fault =
        Fault::new(FaultKind::Modifier, first, format!("`.{first}` must stand before `.{second}`"));
    Some(Fault { guess: Some(Guess::writing(name, entry.spell(&pick))), ..fault })
}
