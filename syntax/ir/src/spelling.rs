//! Prints lists, and names and strings with the quotes and escapes that LLVM needs.

use crate::lexer::is_name_byte;
use std::fmt::{self, Display, Formatter, Write};

/// A name without its sigil.
pub struct Name<'a>(pub &'a str);

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_bytes() {
            [first, ..] if !first.is_ascii_digit() && self.0.bytes().all(is_name_byte) => {
                f.write_str(self.0)
            }
            bytes => Quoted(bytes).fmt(f),
        }
    }
}

pub struct Quoted<'a>(pub &'a [u8]);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for &byte in self.0 {
            match byte {
                b' '..=b'~' if byte != b'"' && byte != b'\\' => f.write_char(byte.into())?,
                _ => write!(f, "\\{byte:02X}")?,
            }
        }
        f.write_char('"')
    }
}

/// Items with commas between them.
pub struct Separated<I>(pub I);

impl<I: Iterator<Item: Display> + Clone> Display for Separated<I> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, item) in self.0.clone().enumerate() {
            write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

/// Each word after a space.
pub fn spaced(words: &[impl AsRef<str>]) -> String {
    words.iter().flat_map(|word| [" ", word.as_ref()]).collect()
}
