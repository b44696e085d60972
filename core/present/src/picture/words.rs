//! Pieces of the sentences under a picture.

/// `rows 0–7, 12`, of numbers in any order. An abridged list still ends with the largest.
pub fn listed(noun: &str, numbers: impl IntoIterator<Item = usize>) -> String {
    let mut numbers: Vec<_> = numbers.into_iter().map(|number| number as u32).collect();
    numbers.sort_unstable();
    numbers.dedup();
    let list = ptx_explorer_sim::listed(noun, &numbers);
    match numbers.last() {
        None => format!("no {noun}"),
        Some(last) if list.ends_with('…') => format!("{list}, {last}"),
        Some(_) => list,
    }
}

/// `` `%c0` and `%d0` ``
pub fn quoted(names: &[String]) -> String {
    names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(" and ")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}
