//! `vprintf`: reads the format and its arguments out of the thread's memory.

use super::{Machine, ThreadId};
use crate::{
    bits::{little_endian, signed},
    limits::PRINTED_BYTES,
    stop::{Result, Stop},
};
use sprintf::Printf;

/// The widest field that is printed.
const MAX_WIDTH: u64 = 4096;

impl Machine<'_> {
    pub fn read_string(&mut self, id: ThreadId, address: u64) -> Result<String> {
        let mut bytes = Vec::new();
        while let &[byte @ 1..=255] =
            self.read(id, address.wrapping_add(bytes.len() as u64), 1, 1)?
        {
            bytes.push(byte);
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Returns how many arguments it took, as the card's does.
    pub fn printf(&mut self, id: ThreadId, format: u64, arguments: u64) -> Result<u64> {
        let format = self.read_string(id, format)?;
        let (mut rest, mut text, mut offset, mut taken) = (format.as_str(), String::new(), 0u64, 0);
        let mut next = |machine: &mut Self, size: u64| {
            (offset, taken) = (offset.next_multiple_of(size) + size, taken + 1);
            machine
                .read(id, arguments.wrapping_add(offset - size), size as usize, 1)
                .map(little_endian)
        };
        while let Some((before, after)) = rest.split_once('%') {
            text += before;
            let unknown = || Stop::unsupported(format!("the `vprintf` format {format:?}"));
            let end = after.find(|c| !"-+ #0123456789.*hlzjt".contains(c)).ok_or_else(unknown)?;
            let (options, conversion) =
                (&after[..end], after[end..].chars().next().ok_or_else(unknown)?);
            rest = &after[end + conversion.len_utf8()..];
            let mut flags = options.trim_end_matches(char::is_alphabetic).to_owned();
            let bits = match &options[flags.len()..] {
                "" => 32,
                "h" => 16,
                "hh" => 8,
                _ => 64,
            };
            while flags.contains('*') {
                flags = flags.replacen('*', &signed(next(self, 4)?, 32).to_string(), 1);
            }
            let mut numbers =
                flags.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
            if numbers.any(|digits| !digits.parse().is_ok_and(|width: u64| width <= MAX_WIDTH)) {
                return Err(unknown());
            }
            let size = u64::from(bits.max(32) / 8);
            let (value, conversion): (Box<dyn Printf>, _) = match conversion {
                '%' => (Box::new('%'), 'c'),
                'd' | 'i' => (Box::new(signed(next(self, size)?, bits)), 'd'),
                'u' | 'x' | 'X' | 'o' => {
                    (Box::new(next(self, size)? & crate::bits::mask(bits)), conversion)
                }
                'c' => (Box::new(char::from(next(self, 4)? as u8)), 'c'),
                'p' => (Box::new(format!("{:#x}", next(self, 8)?)), 's'),
                's' => {
                    let address = next(self, 8)?;
                    (
                        Box::new(if address == 0 {
                            "(null)".into()
                        } else {
                            self.read_string(id, address)?
                        }),
                        's',
                    )
                }
                'f' | 'F' | 'e' | 'E' | 'g' | 'G' => {
                    (Box::new(f64::from_bits(next(self, 8)?)), conversion)
                }
                _ => return Err(unknown()),
            };
            text += &sprintf::vsprintf(&format!("%{flags}{conversion}"), &[&*value])
                .map_err(|_| unknown())?;
        }
        text += rest;
        if self.printed.len() + text.len() <= PRINTED_BYTES {
            self.printed += &text;
        }
        Ok(taken)
    }
}
