//! The 64 bits that tell `wgmma` and `tcgen05` where a matrix lies in shared memory.

use ptx_explorer_launch::tensor_map::Swizzle;
use serde::{Deserialize, Serialize};

/// A tensor core reads so many bytes at a time.
pub const CHUNK_BYTES: u64 = 16;
/// The three addresses have 14 bits, and count chunks.
pub const LARGEST_OFFSET: u64 = 0x3fff * CHUNK_BYTES;

/// The two instructions spell a descriptor differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reader {
    Wgmma,
    Tcgen05,
}

/// Along which axis neighbours in memory lie.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Major {
    K,
    /// M for A, and N for B: the instruction transposes.
    Mn,
}

/// Its addresses and offsets are in bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Descriptor {
    pub start: u64,
    pub leading: u64,
    pub stride: u64,
    /// The 128-byte row, out of 8, in which the swizzle's pattern starts.
    pub base_offset: u64,
    /// `leading` is the address at which K goes on after the end of a swizzled row.
    pub leading_is_address: bool,
    pub swizzle: Swizzle,
}

impl Reader {
    /// With their codes in bits 61 to 63.
    pub fn swizzles(self) -> &'static [(u64, Swizzle)] {
        use Swizzle::*;
        let all = &[(0, None), (6, B32), (4, B64), (2, B128), (1, B128Atom32)];
        if self == Self::Wgmma { &all[..4] } else { all }
    }
}

impl Descriptor {
    /// Fails with what is wrong. Bits that have no meaning are passed over, as on a card.
    pub fn decode(reader: Reader, bits: u64) -> Result<Self, String> {
        let code = if reader == Reader::Wgmma { bits >> 61 & 6 } else { bits >> 61 };
        let Some(&(_, swizzle)) = reader.swizzles().iter().find(|(known, _)| *known == code) else {
            return Err(format!("bits 61 to 63 are {code}, which is no swizzle"));
        };
        let version = bits >> 46 & 7;
        if reader == Reader::Tcgen05 && version != 1 {
            return Err(format!("bits 46 to 48 are {version}, and must be 1 for `tcgen05`"));
        }
        let [start, leading, stride] = [0, 16, 32].map(|shift| (bits >> shift & 0x3fff) << 4);
        let leading_is_address = reader == Reader::Tcgen05 && bits >> 52 & 1 == 1;
        let base_offset = bits >> 49 & 7;
        Ok(Self { start, leading, stride, base_offset, leading_is_address, swizzle })
    }

    /// `None` if the reader has no such swizzle. What a field has no room for is dropped.
    pub fn encode(&self, reader: Reader) -> Option<u64> {
        let (code, _) = reader.swizzles().iter().find(|(_, known)| *known == self.swizzle)?;
        let [start, leading, stride] =
            [self.start, self.leading, self.stride].map(|bytes| bytes >> 4 & 0x3fff);
        let own = match reader {
            Reader::Wgmma => 0,
            Reader::Tcgen05 => 1 << 46 | u64::from(self.leading_is_address) << 52,
        };
        Some(start | leading << 16 | stride << 32 | (self.base_offset & 7) << 49 | own | code << 61)
    }

    /// The shared address of the byte that holds an element. A strip is a row of A or a column of
    /// B, and `bits` is what an element takes in memory: 8 for the padded forms of fp4 and fp6.
    /// A chunk's bytes stay together, so the address of its first element gives them all.
    pub fn address(&self, major: Major, bits: u32, strip: u64, k: u64) -> u64 {
        let Self { start, leading, stride, .. } = *self;
        let bytes = |elements: u64| elements * u64::from(bits) / 8;
        let rows = if self.swizzle == Swizzle::B128Atom32 { 4 } else { 8 };
        let plain = match (major, self.swizzle.span()) {
            (Major::K, None) => {
                let k = bytes(k);
                start + strip / 8 * stride + strip % 8 * 16 + k / 16 * leading + k % 16
            }
            (Major::K, Some(span)) => {
                let (row, k) = (strip / 8 * stride + strip % 8 * span, bytes(k));
                match (start % span + k).checked_sub(span) {
                    Some(beyond) if self.leading_is_address => leading + row + beyond,
                    _ => start + row + k / span * leading + k % span,
                }
            }
            (Major::Mn, None) => {
                let strip = bytes(strip);
                start + strip / 16 * stride + strip % 16 + k / 8 * leading + k % 8 * 16
            }
            (Major::Mn, Some(span)) => {
                let strip = bytes(strip);
                start + strip / span * leading + strip % span + k / rows * stride + k % rows * span
            }
        };
        let shift = 128 * self.base_offset;
        self.swizzle.apply(plain.wrapping_sub(shift)).wrapping_add(shift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_is_read_again() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..2000 {
            let reader = [Reader::Wgmma, Reader::Tcgen05][round % 2];
            let [start, leading, stride] = [(); 3].map(|()| 16 * random.u64(..1 << 14));
            let descriptor = Descriptor {
                start,
                leading,
                stride,
                base_offset: random.u64(..8),
                leading_is_address: reader == Reader::Tcgen05 && random.bool(),
                swizzle: random.choice(reader.swizzles()).unwrap().1,
            };
            let bits = descriptor.encode(reader).unwrap();
            assert_eq!(Descriptor::decode(reader, bits), Ok(descriptor));
        }
    }

    #[test]
    fn a_descriptor_for_wgmma_is_none_for_tcgen05() {
        let bits = Descriptor::default().encode(Reader::Wgmma).unwrap();
        assert!(Descriptor::decode(Reader::Tcgen05, bits).unwrap_err().contains("46 to 48"));
    }

    #[test]
    fn a_base_offset_moves_the_pattern_with_the_tile() {
        let aligned = Descriptor { stride: 1024, swizzle: Swizzle::B128, ..Descriptor::default() };
        let moved = Descriptor { start: 384, base_offset: 3, ..aligned };
        for (strip, k) in [(0, 0), (1, 0), (5, 8), (13, 15)] {
            let address = |descriptor: Descriptor| descriptor.address(Major::K, 16, strip, k);
            assert_eq!(address(moved), address(aligned) + 384);
        }
        assert_eq!(aligned.address(Major::K, 16, 1, 0), 128 + 16);
    }
}
