//! The `z` field: other fields, compressed with zlib and written in base64url.

use super::LinkProblem;
use crate::limits::LINK_UNPACKED_BYTES;
use data_encoding::BASE64URL_NOPAD;
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};

pub const PACKED: &str = "z";
const LEVEL: u8 = 6;

/// Only what would end a field is escaped, for plain text compresses better.
pub fn pack(fields: &[(String, String)]) -> String {
    let escaped = |text: &str| text.replace('%', "%25").replace('&', "%26").replace('+', "%2B");
    let field = |(key, value): &(String, String)| {
        format!("{}={}", escaped(key).replace('=', "%3D"), escaped(value))
    };
    let text = fields.iter().map(field).collect::<Vec<_>>().join("&");
    BASE64URL_NOPAD.encode(&compress_to_vec_zlib(text.as_bytes(), LEVEL))
}

/// The fields as text. Of a damaged value, that is what comes before the damage is noticed.
pub fn unpack(value: &str) -> (String, Option<LinkProblem>) {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let digits = &value.as_bytes()[..value.bytes().take_while(is_digit).count()];
    let bytes = BASE64URL_NOPAD.decode(digits);
    let bytes = bytes.or_else(|_| BASE64URL_NOPAD.decode(&digits[..digits.len() / 4 * 4]));
    let (bytes, problem) =
        match decompress_to_vec_zlib_with_limit(&bytes.unwrap_or_default(), LINK_UNPACKED_BYTES) {
            Ok(bytes) => (bytes, None),
            Err(error) if error.status == TINFLStatus::HasMoreOutput => {
                (Vec::new(), Some(LinkProblem::TooLarge))
            }
            Err(error) => (error.output, Some(LinkProblem::Damaged)),
        };
    let first = bytes.utf8_chunks().next();
    let text = first.map_or("", |chunk| chunk.valid());
    let problem = problem.or((text.len() < bytes.len()).then_some(LinkProblem::Damaged));
    if problem.is_none() {
        return (text.into(), None);
    }
    // The buffer is padded with zeros, and the cut may have fallen in an escape.
    let text = text.trim_end_matches('\0');
    (text.strip_suffix("%2").or(text.strip_suffix('%')).unwrap_or(text).into(), problem)
}
