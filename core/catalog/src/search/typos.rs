//! Respells the words of a query that mean nothing.

use super::{
    limits::{CORRECTIONS, TERMS},
    ranking::Field,
    spelling::{one_slip_apart, parts},
    vocabulary::{Vocabulary, Word},
};

/// A shorter word is one slip from too many others, unless its neighbours tell which.
const SHORTEST_ALONE: usize = 4;

/// From this length a word may also be the misspelt start of one, or a word of a description.
const LONG: usize = 6;

pub fn note(typed: &str, meant: &str) -> String {
    format!("Read `{typed}` as `{meant}`.")
}

/// The text with each unknown word replaced, the likeliest reading first.
pub fn corrections(vocabulary: &Vocabulary, text: &str) -> impl Iterator<Item = String> {
    let text = text.to_ascii_lowercase();
    let alone = parts(&text).count() == 1;
    let mut pieces: Vec<(String, Vec<String>)> = Vec::new();
    let mut rest = text.as_str();
    for word in parts(&text).take(TERMS) {
        let Some((before, after)) = rest.split_once(word) else { break };
        let is_last = after.is_empty();
        let known =
            vocabulary.has(word) || is_last && vocabulary.starting_with(word).next().is_some();
        let forgivable = !known && word.len() >= if alone { SHORTEST_ALONE } else { 2 };
        let mut readings = if forgivable { readings(vocabulary, word) } else { Vec::new() };
        if readings.is_empty() {
            readings.push(word.to_owned());
        }
        pieces.push((before.to_owned(), readings));
        rest = after;
    }
    let attempts = pieces.iter().map(|(_, readings)| readings.len()).max().unwrap_or(0);
    let rest = rest.to_owned();
    let attempt = move |attempt: usize| {
        let mut text = String::new();
        for (before, readings) in &pieces {
            text.extend([before.as_str(), &readings[attempt.min(readings.len() - 1)]]);
        }
        text + &rest
    };
    (0..attempts).map(attempt).filter(move |attempt| *attempt != text)
}

/// The words one slip away, and `typed` as two words run together.
fn readings(vocabulary: &Vocabulary, typed: &str) -> Vec<String> {
    let long = typed.len() >= LONG;
    let slip = |word: &[u8]| one_slip_apart(word, typed.as_bytes());
    let mut near: Vec<(bool, &Word)> = Vec::new();
    for word in vocabulary.words().iter().filter(|word| long || word.field < Field::Description) {
        let text = word.text.as_bytes();
        let mut starts = (typed.len()..=typed.len() + 1).filter_map(|length| text.get(..length));
        if slip(text) {
            near.push((false, word));
        } else if long && word.field < Field::Description && starts.any(slip) {
            near.push((true, word));
        }
    }
    let mut readings = Vec::new();
    let rank = |&(cut, word): &(bool, &Word)| (cut, word.field, usize::MAX - word.uses.len());
    while readings.len() < CORRECTIONS
        && let Some(best) = (0..near.len()).min_by_key(|&at| rank(&near[at]))
    {
        readings.push(near.remove(best).1.text.clone());
    }
    let is_part = |text: &str| text.len() > 1 && vocabulary.is_name_part(text);
    let mut halves = (1..typed.len()).filter_map(|at| typed.split_at_checked(at));
    if let Some((first, second)) = halves.find(|(first, second)| is_part(first) && is_part(second))
    {
        readings.push([first, ".", second].concat());
    }
    readings
}
