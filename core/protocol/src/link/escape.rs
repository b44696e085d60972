//! Percent-encoding, with `+` for a space.

use std::fmt::{self, Write};

pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, byte) in self.0.bytes().enumerate() {
            // Chat tools and Markdown take punctuation at the end of a link for the sentence's.
            let is_inner = at + 1 < self.0.len();
            match byte {
                b' ' => f.write_char('+')?,
                b'.' | b':' | b',' | b'_' | b'-' if is_inner => f.write_char(byte.into())?,
                _ if byte.is_ascii_alphanumeric() => f.write_char(byte.into())?,
                _ => write!(f, "%{byte:02X}")?,
            }
        }
        Ok(())
    }
}

/// `None` for an escape that is cut off, or for bytes that are not UTF-8.
pub fn unescape(text: &str) -> Option<String> {
    let (mut input, mut output) = (text.bytes(), Vec::with_capacity(text.len()));
    while let Some(byte) = input.next() {
        let mut digit = || char::from(input.next()?).to_digit(16);
        output.push(match byte {
            b'+' => b' ',
            b'%' => u8::try_from(digit()? * 16 + digit()?).ok()?,
            _ => byte,
        });
    }
    String::from_utf8(output).ok()
}
