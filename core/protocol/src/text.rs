//! The text of a file or of a request.

use encoding_rs::{Encoding, UTF_8};
use ptx_explorer_source::utf8::{self, NotUtf8};
use std::{borrow::Cow, fmt};

pub enum NotText<'b> {
    /// With the bytes after any byte-order mark.
    Utf8(NotUtf8, &'b [u8]),
    Utf16,
}

impl fmt::Display for NotText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Utf8(fault, _) => fault.fmt(f),
            Self::Utf16 => f.write_str("it has the byte-order mark of UTF-16, and is not that"),
        }
    }
}

/// UTF-8, or what a byte-order mark says. The mark is left out.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText<'_>> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    match encoding == UTF_8 {
        true => utf8::read(bytes).map(Cow::from).map_err(|fault| NotText::Utf8(fault, bytes)),
        false => encoding
            .decode_without_bom_handling_and_without_replacement(bytes)
            .ok_or(NotText::Utf16),
    }
}
