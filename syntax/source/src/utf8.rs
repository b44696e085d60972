//! Bytes that are to be text. One that is not UTF-8 is named or kept, and never replaced.

use std::fmt::Write;

pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The byte-order mark or nothing, and the text after it.
pub fn split_mark(text: &str) -> (&str, &str) {
    text.split_at(text.len() - without_mark(text).len())
}

/// Whatever takes a user's text calls this first, so that nothing further in meets the mark.
pub fn without_mark(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
}

/// The first byte of a text that is not UTF-8.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, byte {column}: 0x{byte:02X} is not UTF-8")]
pub struct NotUtf8 {
    /// Both from 1.
    pub line: usize,
    pub column: usize,
    pub byte: u8,
}

pub fn read(bytes: &[u8]) -> Result<&str, NotUtf8> {
    str::from_utf8(bytes).map_err(|error| {
        let before = &bytes[..error.valid_up_to()];
        let lines = before.split(|&byte| byte == b'\n');
        let column = lines.clone().next_back().unwrap_or_default().len() + 1;
        NotUtf8 { line: lines.count(), column, byte: bytes[before.len()] }
    })
}

/// With each byte that is not UTF-8 as its escape in IR, such as `\E9`. LLVM reads the same module
/// from both, since it takes such a byte only in quotes and in comments.
pub fn escaped(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        // A lone backslash stands for itself, and must not pair with that of the escape.
        let backslashes = chunk.valid().bytes().rev().take_while(|&byte| byte == b'\\').count();
        text.extend((backslashes % 2 == 1 && !chunk.invalid().is_empty()).then_some('\\'));
        chunk.invalid().iter().for_each(|byte| _ = write!(text, "\\{byte:02X}"));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{NotUtf8, escaped, read};
    use llvm_ir_parser::unescape;

    #[test]
    fn the_first_bad_byte_is_named_with_its_place() {
        assert_eq!(read("é\n".as_bytes()), Ok("é\n"));
        let fault = read(b"a\r\n\xC3\xA9b\xE9\xFF").unwrap_err();
        assert_eq!(fault, NotUtf8 { line: 2, column: 4, byte: 0xE9 });
        assert_eq!(fault.to_string(), "line 2, byte 4: 0xE9 is not UTF-8");
    }

    #[test]
    fn a_string_keeps_its_bytes_when_it_is_escaped() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..2000 {
            let draw = |_| *rng.choice(b"\\\\4Az\xC3\xA9\xE9\xFF").unwrap();
            let bytes: Vec<u8> = (0..8).map(draw).collect();
            // As LLVM reads the string, with an ASCII stand-in for each byte that is not.
            let plain = |bytes: &[u8]| -> Vec<u8> {
                bytes.iter().map(|&byte| if byte.is_ascii() { byte } else { b'?' }).collect()
            };
            let wanted = plain(&unescape(str::from_utf8(&plain(&bytes)).unwrap()));
            assert_eq!(plain(&unescape(&escaped(&bytes))), wanted, "{bytes:?}");
        }
    }
}
