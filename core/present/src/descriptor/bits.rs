//! A number as named fields of bits.

use crate::{forms::Control, grouped};
use ptx_explorer_launch::tensor_map::Swizzle;
use ptx_explorer_layout::descriptor::{CHUNK_BYTES, Reader};

/// What the bits of a field stand for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reading {
    /// So many times their value.
    Times(u64),
    /// Each code with its word.
    Words(Vec<(u64, String)>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BitField {
    pub name: &'static str,
    pub first: u32,
    pub width: u32,
    pub reading: Reading,
}

/// A field of a number, or the bits between two fields.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Segment {
    /// `None` for bits that have no meaning.
    pub name: Option<&'static str>,
    /// Such as `45–32`.
    pub range: String,
    pub digits: String,
    pub meaning: String,
}

pub const START: &str = "start";
pub const LEADING: &str = "leading";
pub const STRIDE: &str = "stride";
pub const BASE_OFFSET: &str = "base offset";
pub const LEADING_MODE: &str = "leading mode";
pub const SWIZZLE: &str = "swizzle";

/// Reads hexadecimal, binary or decimal as C, PTX or LLVM write it. A negative number stands for its
/// two's complement.
pub fn number(text: &str, width: u32) -> Result<u64, String> {
    let written = text.trim();
    let bare = ["i64 ", "i32 "].iter().find_map(|prefix| written.strip_prefix(prefix));
    let bare = bare.unwrap_or(written).trim().trim_end_matches(['u', 'U', 'l', 'L']);
    let bare = bare.replace(['_', ',', '\''], "").to_lowercase();
    let (is_negative, unsigned) = bare.strip_prefix('-').map_or((false, &*bare), |it| (true, it));
    let mut prefixes = [("0x", 16), ("u0x", 16), ("0b", 2)].into_iter();
    let prefixed =
        prefixes.find_map(|(prefix, radix)| Some((unsigned.strip_prefix(prefix)?, radix)));
    let (digits, radix) = prefixed.unwrap_or((unsigned, 10));
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        let is_hex = !digits.is_empty() && digits.chars().all(|digit| digit.is_ascii_hexdigit());
        return Err(match radix {
            10 if is_hex => "write `0x` before a hexadecimal number".into(),
            _ => "give a whole number, in decimal or with `0x` in hexadecimal".into(),
        });
    }
    let (all, too_wide) = (u64::MAX >> (64 - width), || format!("it has more than {width} bits"));
    match u64::from_str_radix(digits, radix).map_err(|_| too_wide())? {
        size if is_negative && size <= all / 2 + 1 => Ok(size.wrapping_neg() & all),
        size if !is_negative && size <= all => Ok(size),
        _ => Err(too_wide()),
    }
}

/// A number up to `most` that is a multiple of `unit`.
pub fn multiple(text: &str, unit: u64, most: u64) -> Result<u64, String> {
    match if text.trim().is_empty() { 0 } else { number(text, 64)? } {
        value if value > most => Err(format!("it goes from 0 to {}", grouped(most))),
        value if !value.is_multiple_of(unit) => Err(format!("it is a multiple of {unit}")),
        value => Ok(value),
    }
}

impl BitField {
    pub fn times(name: &'static str, first: u32, width: u32, unit: u64) -> Self {
        Self { name, first, width, reading: Reading::Times(unit) }
    }

    /// The words of codes 0, 1 and so on.
    pub fn words(name: &'static str, first: u32, width: u32, words: &[&str]) -> Self {
        let words = (0..).zip(words).map(|(code, word)| (code, word.to_string()));
        Self { name, first, width, reading: Reading::Words(words.collect()) }
    }

    /// Those of a matrix descriptor, from bit 0 up.
    pub fn of_matrix(reader: Reader) -> Vec<Self> {
        let address = |name, first| Some(Self::times(name, first, 14, CHUNK_BYTES));
        let is_tcgen05 = reader == Reader::Tcgen05;
        let width = if is_tcgen05 { 3 } else { 2 };
        let word = |&(code, swizzle): &(u64, Swizzle)| (code >> (3 - width), swizzle.name());
        let reading = Reading::Words(reader.swizzles().iter().map(word).collect());
        let fields = [
            address(START, 0),
            address(LEADING, 16),
            address(STRIDE, 32),
            is_tcgen05.then(|| Self::times("version", 46, 3, 1)),
            Some(Self::times(BASE_OFFSET, 49, 3, 1)),
            is_tcgen05.then(|| Self::words(LEADING_MODE, 52, 1, &["offset", "address"])),
            Some(Self { name: SWIZZLE, first: 64 - width, width, reading }),
        ];
        fields.into_iter().flatten().collect()
    }

    fn largest(&self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    pub fn code(&self, value: u64) -> u64 {
        value >> self.first & self.largest()
    }

    #[must_use]
    pub fn with_code(&self, value: u64, code: u64) -> u64 {
        value & !(self.largest() << self.first) | code << self.first
    }

    pub fn meaning(&self, value: u64) -> String {
        let code = self.code(value);
        match &self.reading {
            Reading::Times(unit) => (code * unit).to_string(),
            Reading::Words(words) => match words.iter().find(|(known, _)| *known == code) {
                Some((_, word)) => word.clone(),
                None => format!("invalid ({code})"),
            },
        }
    }

    pub fn control(&self, value: u64) -> Control {
        match &self.reading {
            Reading::Times(_) => Control::text(self.name, self.meaning(value), "0"),
            Reading::Words(words) => {
                let words = words.iter().map(|(_, word)| word.clone());
                Control::choice(self.name, self.meaning(value), words)
            }
        }
    }

    pub fn write(&self, value: &mut u64, text: &str) -> Result<(), String> {
        let code = match &self.reading {
            Reading::Times(unit) => multiple(text, *unit, self.largest() * unit)? / unit,
            Reading::Words(words) => {
                let found = words.iter().find(|(_, word)| word == text);
                found.ok_or("that is not one of the choices")?.0
            }
        };
        *value = self.with_code(*value, code);
        Ok(())
    }
}

/// All of a number's bits, the highest first. `fields` go from bit 0 up.
pub fn segments(fields: &[BitField], value: u64, width: u32) -> Vec<Segment> {
    let segment = |field: &BitField, name: Option<&'static str>| {
        let (first, last) = (field.first, field.first + field.width - 1);
        Segment {
            name,
            range: if first == last { first.to_string() } else { format!("{last}–{first}") },
            digits: format!("{:01$b}", field.code(value), field.width as usize),
            meaning: name.map(|_| field.meaning(value)).unwrap_or_default(),
        }
    };
    let gap = |first, end| {
        (first < end).then(|| segment(&BitField::times("", first, end - first, 1), None))
    };
    let (mut all, mut next) = (Vec::new(), 0);
    for field in fields {
        all.extend(gap(next, field.first));
        all.push(segment(field, Some(field.name)));
        next = field.first + field.width;
    }
    all.extend(gap(next, width));
    all.reverse();
    all
}

/// What to say of bits that are set and belong to no field.
pub fn stray_bits(segments: &[Segment]) -> Option<String> {
    let stray = segments.iter().filter(|one| one.name.is_none() && one.digits.contains('1'));
    let ranges: Vec<_> = stray.map(|one| &*one.range).collect();
    (!ranges.is_empty())
        .then(|| format!("Bits that belong to no field are set, in {}.", ranges.join(" and ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use ptx_explorer_layout::descriptor::Descriptor;

    #[test]
    fn a_value_is_read_as_any_language_writes_it() {
        let written = [
            "0xC000001000010040ULL",
            "13835058124001706048",
            "i64 -4611685949707845568",
            " 0xc000_0010_0001_0040 ",
        ];
        assert_eq!(written.map(|text| number(text, 64)), [const { Ok(0xc000_0010_0001_0040) }; 4]);
        assert_eq!(number("-1", 32), Ok(0xffff_ffff));
        for (text, cause) in [
            ("40000040000a", "`0x` before"),
            ("0x1ffffffffffffffff", "more than 64"),
            ("-9223372036854775809", "more than 64"),
            ("0x", "whole number"),
            ("+1.5", "whole number"),
        ] {
            assert!(number(text, 64).unwrap_err().contains(cause), "{text}");
        }
        assert!(number("0x100000000", 32).is_err());
    }

    #[test]
    fn the_fields_are_those_that_the_simulator_reads() {
        let mut rng = fastrand::Rng::with_seed(1);
        for reader in [Reader::Wgmma, Reader::Tcgen05].repeat(2000) {
            let (value, fields) = (rng.u64(..), BitField::of_matrix(reader));
            let all = segments(&fields, value, 64);
            let digits: String = all.iter().map(|one| &*one.digits).collect();
            assert_eq!(number(&format!("0b{digits}"), 64), Ok(value));
            assert_eq!(number(&(value as i64).to_string(), 64), Ok(value));
            let Ok(read) = Descriptor::decode(reader, value) else { continue };
            let said = |name| all.iter().find(|one| one.name == Some(name)).map(|it| &*it.meaning);
            let numbers =
                [START, LEADING, STRIDE, BASE_OFFSET].map(|name| said(name)?.parse::<u64>().ok());
            assert_eq!(
                numbers,
                [read.start, read.leading, read.stride, read.base_offset].map(Some)
            );
            assert_eq!(said(SWIZZLE), Some(&*read.swizzle.name()));
            assert_eq!(said(LEADING_MODE) == Some("address"), read.leading_is_address);
            let mut written = 0;
            fields.iter().for_each(|one| one.write(&mut written, &one.meaning(value)).unwrap());
            assert_eq!(Some(written), read.encode(reader));
            assert_eq!(stray_bits(&all).is_some(), written != value);
        }
    }
}
