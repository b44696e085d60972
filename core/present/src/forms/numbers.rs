//! Numbers and fills, as they are typed.

use ptx_explorer_launch::{Bytes, Element, Fill, Number};
use std::{fmt::Display, str::FromStr};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',' || c == '×').filter(|word| !word.is_empty())
}

pub fn listed<T: Display>(values: &[T]) -> String {
    values.iter().map(T::to_string).collect::<Vec<_>>().join(", ")
}

/// Whole numbers, with commas or blanks between them.
pub fn list<T: FromStr>(text: &str) -> Result<Vec<T>, String> {
    let number = |word: &str| {
        word.parse().map_err(|_| match word.parse::<i128>() {
            Ok(..0) if "-1".parse::<T>().is_err() => format!("`{word}` is negative"),
            Ok(_) => format!("`{word}` is out of range"),
            Err(_) => format!("`{word}` is not a whole number"),
        })
    };
    words(text).map(number).collect()
}

/// `None` for an empty field.
pub fn single<T: FromStr>(text: &str) -> Result<Option<T>, String> {
    let mut numbers = list(text)?;
    if numbers.len() > 1 { Err("it takes one number".into()) } else { Ok(numbers.pop()) }
}

pub fn bytes(text: &str) -> Result<Bytes, String> {
    let digits: String = text.split_whitespace().collect();
    hex::decode(digits).map(Bytes).map_err(|_| "give pairs of hex digits, such as `00ff`".into())
}

pub fn element(text: &str) -> Result<Element, String> {
    Element::named(text).ok_or(format!("`{text}` is not a type"))
}

fn random(words: &[&str]) -> Result<Fill, String> {
    let (seed, min, max) = match *words {
        [seed] => (seed, None, None),
        [seed, "from", min] => (seed, Some(min), None),
        [seed, "to", max] => (seed, None, Some(max)),
        [seed, "from", min, "to", max] => (seed, Some(min), Some(max)),
        _ => return Err("write it with a seed, as `random 1` or `random 1 from -1 to 1`".into()),
    };
    let seed = single(seed)?.unwrap_or_default();
    Ok(Fill::Random { seed, min: min.map(Number::typed), max: max.map(Number::typed) })
}

pub fn fill(text: &str) -> Result<Fill, String> {
    Ok(match words(text).collect::<Vec<_>>()[..] {
        [] => Fill::default(),
        ["from", start] => Fill::Ramp { start: Number::typed(start), step: 1.into() },
        ["from", start, "by", step] => {
            Fill::Ramp { start: Number::typed(start), step: Number::typed(step) }
        }
        ["from", ..] => return Err("write it as `from 0 by 1`".into()),
        ["hex", ref digits @ ..] => Fill::Hex { hex: bytes(&digits.concat())? },
        ["random", ref rest @ ..] => random(rest)?,
        ["file", ..] => return Err("drop the file here, or choose it with the button".into()),
        [one] => Fill::Same(Number::typed(one)),
        ref many => Fill::List(many.iter().map(|word| Number::typed(word)).collect()),
    })
}

pub fn written_fill(fill: &Fill) -> String {
    match fill {
        Fill::Same(number) => number.to_string(),
        Fill::List(numbers) => listed(numbers),
        Fill::Hex { hex } => format!("hex {}", hex::encode(&hex.0)),
        Fill::File { file } | Fill::Carried { from: file, .. } => format!("file {file}"),
        Fill::Random { seed, min, max } => {
            let end = |word, end: &Option<Number>| end.as_ref().map(|end| format!(" {word} {end}"));
            let ends = [end("from", min), end("to", max)];
            format!("random {seed}{}", ends.into_iter().flatten().collect::<String>())
        }
        Fill::Ramp { start, step } => format!("from {start} by {step}"),
    }
}
