//! Numbers in the sentences of diagnostics.

/// With commas between thousands.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 byte`, `2,048 bytes`
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `thread 3`, `threads 0–31, 40`. The numbers ascend.
pub fn listed(noun: &str, numbers: &[u32]) -> String {
    const SHOWN_RUNS: usize = 4;
    let runs: Vec<_> = numbers.chunk_by(|a, b| a + 1 == *b).collect();
    let spell = |run: &&[u32]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    let shown: Vec<_> = runs.iter().take(SHOWN_RUNS).map(spell).collect();
    let more = if runs.len() > SHOWN_RUNS { ", …" } else { "" };
    format!("{noun}{} {}{more}", if numbers.len() == 1 { "" } else { "s" }, shown.join(", "))
}
