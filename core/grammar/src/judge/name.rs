//! Says what is wrong with a name that no form has.

use super::{
    answer::{Fault, FaultKind, Guess},
    case::Case,
};
use crate::{
    nearest::{Neighbour, allowed, neighbours},
    words::either,
};
use ptx_explorer_measured::grammar::{Choices, Entry, Pick};
use strsim::osa_distance;

/// More choices than this are not all listed.
const LISTED: usize = 16;
/// No valid name is nearly so long, and a guess for one that is would cost its length squared.
const LONGEST_GUESSED: usize = 300;

fn listed(entry: &Entry, part: usize, choices: Choices) -> String {
    let words: Vec<_> =
        choices.iter().filter_map(|choice| entry.parts[part].word(choice)).collect();
    let more = (words.len() > LISTED).then(|| format!("{} more", words.len() - LISTED));
    either(words.iter().take(LISTED).map(|word| format!("`.{word}`")).chain(more))
}

/// What one part may be, beside the rest of `pick`.
fn offer(entry: &Entry, pick: &[u8], part: usize) -> Option<String> {
    let choices = allowed(entry, pick, part, None);
    let (words, what) = (listed(entry, part, choices), &entry.parts[part].name);
    let or_none = if choices.contains(0) { ", or left out" } else { "" };
    (!words.is_empty())
        .then(|| format!("With these other modifiers, the {what} may be {words}{or_none}."))
}

/// The modifiers that have a place, and the first that has none.
fn placed<'a>(entry: &Entry, modifiers: impl Iterator<Item = &'a str>) -> (Pick, Option<&'a str>) {
    let (mut pick, mut misfit) = (vec![0; entry.parts.len()], None);
    for modifier in modifiers {
        if entry.place(&mut pick, modifier).is_none() {
            misfit.get_or_insert(modifier);
        }
    }
    (pick, misfit)
}

/// The neighbour that suits the operands and the target best, and is then spelt most like the text.
fn best(case: &Case<'_, '_, '_>, entry: &Entry, pick: &[u8], misfit: Option<&str>) -> Option<Pick> {
    let rank = |Neighbour { slips, pick: other }: &Neighbour| {
        let (is_unfit, is_elsewhere) = case.unfitness(entry, other);
        let added = (0..pick.len())
            .filter(|&at| other[at] != pick[at])
            .find_map(|at| entry.parts[at].word(other[at]));
        let typos = misfit.zip(added).map(|(misfit, added)| osa_distance(misfit, added));
        let is_respelt = typos.zip(misfit).is_some_and(|(typos, word)| typos <= 1 + word.len() / 4);
        let is_lacking = entry.words(other).count() < entry.words(pick).count();
        (is_unfit, !is_respelt, *slips, is_elsewhere, typos, is_lacking)
    };
    neighbours(entry, pick).into_iter().min_by_key(rank).map(|one| one.pick)
}

/// Another instruction whose own name the text has out of order, or misspelt.
fn other_instruction(case: &Case<'_, '_, '_>, own: Option<&Entry>) -> Option<String> {
    let grammar = case.names.grammar;
    let parts: Vec<&str> = case.instruction.name.parts().collect();
    let candidate = |stem: &str| {
        let (mut rest, mut typos) = (parts.clone(), 0);
        for word in stem.split('.') {
            let (distance, at) = rest.iter().map(|part| osa_distance(part, word)).zip(0..).min()?;
            typos += distance.min(word.len());
            if distance < word.len().min(3) {
                rest.remove(at);
            }
        }
        let is_own = own.is_some_and(|own| own.name == stem);
        let entry = grammar.entry(stem).filter(|_| !is_own && typos <= 2.max(stem.len() / 2))?;
        let (pick, misfit) = placed(entry, rest.into_iter());
        let is_valid = misfit.is_none() && !entry.forms_of(&pick).is_empty();
        is_valid.then(|| (case.unfitness(entry, &pick), typos, entry.spell(&pick)))
    };
    let ((is_unfit, _), typos, name) = grammar.names().filter_map(candidate).min()?;
    (own.is_none() || !is_unfit && typos <= 2).then_some(name)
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
        fault.guess = other_instruction(case, None).map(|other| Guess::writing(name, other));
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
        return format!("`{name}` lacks its {what}");
    };
    let others = || (0..pick.len()).filter(|&at| at != part);
    // The types and the shape come last, and a clash with one of them says the most.
    let clash =
        others().rev().find(|&at| pick[at] != 0 && allowed(entry, pick, at, None).count() > 0);
    let needs = others().find(|&at| pick[at] == 0 && allowed(entry, pick, at, None).count() > 0);
    match (needs, clash.and_then(|at| entry.parts[at].word(pick[at]))) {
        (Some(at), _) => format!(
            "`.{word}` needs {} beside it",
            listed(entry, at, allowed(entry, pick, at, None))
        ),
        (_, Some(other)) => {
            format!("`{}` does not take `.{word}` together with `.{other}`", entry.name)
        }
        _ => format!("`.{word}` cannot be the {what} of `{name}`"),
    }
}

pub fn invalid_name<'a>(case: &Case<'_, '_, 'a>, entry: &Entry) -> Fault<'a> {
    let name = case.name();
    let (pick, misfit) = placed(entry, entry.modifiers(name));
    let is_guessed = name.len() <= LONGEST_GUESSED;
    let near = best(case, entry, &pick, misfit.filter(|_| is_guessed));
    let changed: Vec<usize> =
        near.iter().flat_map(|near| (0..pick.len()).filter(|&at| near[at] != pick[at])).collect();
    let place_of = |part: usize| {
        let mut so_far = vec![0; pick.len()];
        entry.modifiers(name).find(|modifier| entry.place(&mut so_far, modifier) == Some(part))
    };
    let (place, message) = match (misfit, &changed[..]) {
        (Some(modifier), _) => (modifier, misfit_message(entry, &pick, modifier)),
        (None, &[part]) => (place_of(part).unwrap_or(name), part_message(case, entry, &pick, part)),
        (None, _) => (name, format!("no form of `{}` has the modifiers of `{name}`", entry.name)),
    };
    let help = match (&near, &changed[..]) {
        (Some(near), &[part, ..]) => offer(entry, near, part),
        _ => None,
    };
    let elsewhere =
        (misfit.is_some() && is_guessed).then(|| other_instruction(case, Some(entry))).flatten();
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
