//! Reads what `nvdisasm --print-code -hex` prints.

use super::align::carry;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Listing {
    /// As `nvdisasm --print-code` alone prints it.
    pub text: String,
    pub encodings: Vec<String>,
    /// For each line of `text`, the line of PTX that the listing names.
    origins: Vec<Option<u32>>,
}

/// An instruction, without its address.
pub(crate) fn instruction(line: &str) -> Option<String> {
    let (_, text) = line.trim_start().strip_prefix("/*")?.split_once("*/")?;
    Some(text.trim().to_owned())
}

impl Listing {
    pub fn new(printed: &str) -> Self {
        let (mut listing, mut origin) = (Self::default(), None);
        for line in printed.lines() {
            if let Some(place) = line.trim_start().strip_prefix("//## File ") {
                origin = place
                    .split_once(", line ")
                    .and_then(|(_, line)| line.split_whitespace().next()?.parse().ok());
                continue;
            }
            let (text, word) = line
                .rsplit_once("/* 0x")
                .map_or((line, None), |(text, word)| (text.trim_end(), word.strip_suffix(" */")));
            match (word, listing.encodings.last_mut()) {
                (Some(word), Some(last)) if text.is_empty() => {
                    last.insert_str(0, word);
                    continue;
                }
                (word, _) => listing.encodings.extend(word.map(str::to_owned)),
            }
            listing.text.extend([text, "\n"]);
            listing.origins.push(origin);
        }
        listing
    }

    /// `marked` is the same code, assembled with line information.
    pub fn origins_from(&self, marked: &Self) -> Vec<Option<u32>> {
        let lines = marked
            .text
            .lines()
            .zip(&marked.origins)
            .filter_map(|(line, &origin)| Some((instruction(line)?, origin)));
        carry(self.text.lines().map(instruction), lines.collect())
    }
}
