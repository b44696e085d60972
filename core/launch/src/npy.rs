//! numpy's arrays, as the elements of a buffer.

use crate::{
    Buffer, Element,
    buffer::elements_of,
    limits::{NPY_HEADER_BYTES, RANK},
};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, WriteOptions, WriterBuilder};
use std::io::{self, Write};

const MAGIC: &[u8] = b"\x93NUMPY";
const ZIP_MAGIC: &[u8] = b"PK";
pub(crate) const ARCHIVE: &str =
    "is a `.npz`, which holds several arrays; save each with `numpy.save`";

/// What a `.npy` file holds. Each error here ends a sentence that begins with the file's name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Array {
    /// `None` for void, as which ml_dtypes saves most of its types.
    pub element: Option<Element>,
    /// Outermost first.
    pub shape: Vec<u64>,
    is_bool: bool,
    item_bytes: usize,
    /// Little-endian, with the last index the fastest.
    bytes: Vec<u8>,
}

/// The file up to its data, if that is safe to parse: the library allocates what a header claims,
/// and its time is exponential in the depth of brackets.
fn header_of(file: &[u8]) -> Result<&[u8], String> {
    const CUT: &str = "is truncated: it ends inside its header";
    let (start, length) = match *file.strip_prefix(MAGIC).unwrap_or_default() {
        _ if file.starts_with(ZIP_MAGIC) => return Err(ARCHIVE.into()),
        _ if file.is_empty() => return Err("is empty".into()),
        _ if !file.starts_with(MAGIC) && !MAGIC.starts_with(file) => {
            return Err("does not begin as a `.npy` does; give raw bytes another ending".into());
        }
        [1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0])),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d])),
        [version @ (0 | 4..), ..] => {
            return Err(format!("has version {version} of the format, and 1 to 3 are known"));
        }
        _ => return Err(CUT.into()),
    };
    if length as usize > NPY_HEADER_BYTES {
        return Err(format!("has a header of {length} bytes; the most is {NPY_HEADER_BYTES}"));
    }
    let header = file.get(..start + length as usize).ok_or(CUT)?;
    let brackets = header[start..].iter().filter(|byte| b"{[(".contains(byte)).count();
    if brackets > 3 {
        return Err("holds records, or its header is damaged; save each field as an array".into());
    }
    Ok(header)
}

fn element_of(kind: TypeChar, bytes: u64) -> Result<Option<Element>, String> {
    let letter = match kind {
        TypeChar::RawData if bytes <= 2 && bytes > 0 => return Ok(None),
        TypeChar::Bool => return Ok(Some(Element::U8)),
        TypeChar::Int => 'i',
        TypeChar::Uint => 'u',
        TypeChar::Float => 'f',
        TypeChar::Object => return Err("holds Python objects, and not numbers".into()),
        TypeChar::Complex => {
            return Err("holds complex numbers; save them as floats, with `view`".into());
        }
        TypeChar::ByteStr | TypeChar::UnicodeStr => {
            return Err("holds text, and not numbers".into());
        }
        TypeChar::DateTime | TypeChar::TimeDelta => {
            return Err("holds times, and not numbers".into());
        }
        _ => return Err(format!("holds items of {bytes} bytes that have no type")),
    };
    let name = format!("{letter}{}", 8 * bytes);
    Element::named(&name).map(Some).ok_or(format!("holds {name}, which no buffer can have"))
}

/// From Fortran's order, in which the first index is the fastest.
fn in_rows(bytes: &[u8], shape: &[u64], item_bytes: usize) -> Vec<u8> {
    let mut axes = Vec::new();
    let mut stride = item_bytes;
    for &side in shape {
        axes.push((side as usize, stride, 0));
        stride = stride.saturating_mul(side as usize);
    }
    let (mut rows, mut from) = (Vec::with_capacity(bytes.len()), 0);
    while rows.len() < bytes.len() {
        rows.extend(&bytes[from..from + item_bytes]);
        for (side, stride, index) in axes.iter_mut().rev() {
            (*index, from) = (*index + 1, from + *stride);
            if index < side {
                break;
            }
            (*index, from) = (0, from - *side * *stride);
        }
    }
    rows
}

impl Array {
    /// Whatever follows the first array is left out, as by `numpy.load`.
    pub fn read(mut file: Vec<u8>) -> Result<Self, String> {
        let mut head = header_of(&file)?.to_vec();
        // ml_dtypes gives e5m2 this type, which neither numpy nor the library reads.
        let e5m2 = head.windows(4).position(|text| text == b"<f1'");
        if let Some(at) = e5m2 {
            head[at + 1] = b'V';
        }
        let header = NpyHeader::from_reader(&head[..]).map_err(|error| {
            let cause = error.to_string();
            format!(
                "has a damaged header: {}",
                cause.lines().next().unwrap_or_default().escape_debug()
            )
        })?;
        let DType::Plain(ty) = header.dtype() else {
            return Err("holds records; save each field as an array".into());
        };
        let element = e5m2.map(|_| Element::E5m2).or(element_of(ty.type_char(), ty.size_field())?);
        let (shape, item_bytes) = (header.shape().to_vec(), ty.size_field() as usize);
        if shape.len() > RANK {
            return Err(format!("has {} dimensions; the most is {RANK}", shape.len()));
        }
        let size = elements_of(&shape).and_then(|count| count.checked_mul(item_bytes as u64));
        let size = size.ok_or_else(|| format!("has the shape {shape:?}, which is too large"))?;
        let has = file.len() - head.len();
        if size > has as u64 {
            return Err(format!(
                "is truncated: the shape {shape:?} takes {size} bytes, and it has {has}"
            ));
        }
        file.drain(..head.len());
        file.truncate(size as usize);
        if ty.endianness() == Endianness::Big {
            file.chunks_exact_mut(item_bytes).for_each(<[u8]>::reverse);
        }
        let bytes = if header.order() == Order::Fortran {
            in_rows(&file, &shape, item_bytes)
        } else {
            file
        };
        Ok(Self { element, shape, is_bool: ty.type_char() == TypeChar::Bool, item_bytes, bytes })
    }

    /// Whether its items can be read as this type. Those that numpy lacks may come as their bits.
    pub fn holds(&self, wanted: Element) -> bool {
        let is_bits = !self.element.is_some_and(Element::is_float) && !self.is_bool;
        self.element == Some(wanted)
            || self.is_bool && wanted == Element::I8
            || is_bits && kind_of(wanted) == 'V' && wanted.bytes() == self.item_bytes
    }

    /// Its type, shape and bytes in a buffer, which may have a type already.
    pub(crate) fn into_buffer(
        self,
        stated: Option<Element>,
    ) -> Result<(Element, Vec<u64>, Vec<u8>), String> {
        let own = match (self.element, self.item_bytes) {
            _ if self.is_bool => "bool".into(),
            (Some(element), _) => element.to_string(),
            (None, 1) => "bytes of no type, as ml_dtypes saves e4m3, ue8m0 and e2m1".into(),
            (None, _) => "pairs of bytes of no type, as ml_dtypes saves bf16".into(),
        };
        let element = stated.or(self.element).ok_or(format!("holds {own}; state the `type`"))?;
        if !self.holds(element) {
            return Err(format!("holds {own}, and the buffer's type is {element}"));
        }
        let Self { mut shape, mut bytes, .. } = self;
        match (element, self.element) {
            (Element::E2m1, None) if bytes.iter().any(|&byte| byte > 0xf) => {
                return Err(
                    "has a byte above 15, and void holds one e2m1 to a byte; save pairs as uint8"
                        .into(),
                );
            }
            (Element::E2m1, None) => bytes = element.packed(bytes.into_iter().map(u64::from)),
            (Element::E2m1, Some(_)) => {
                let pairs = shape.pop().unwrap_or(1);
                shape.push(pairs.saturating_mul(2));
            }
            _ => {}
        }
        Ok((element, shape, bytes))
    }
}

/// numpy's letter for a type. Those that it lacks are void.
fn kind_of(element: Element) -> char {
    match element {
        Element::F16 | Element::F32 | Element::F64 => 'f',
        _ if element.is_float() => 'V',
        _ if element.is_signed() => 'i',
        _ => 'u',
    }
}

impl Buffer {
    /// Writes what it holds as a `.npy`. `e2m1` takes a byte each, as in ml_dtypes.
    pub fn write_npy(&self, bytes: &[u8], to: impl Write) -> io::Result<()> {
        let (element, count) = (self.element(), self.length().unwrap_or(0));
        let order = if element.bytes() == 1 { '|' } else { '<' };
        let ty = format!("{order}{}{}", kind_of(element), element.bytes());
        let mut to = WriteOptions::new_header_only()
            .dtype(DType::Plain(ty.parse().map_err(io::Error::other)?))
            .shape(self.shape.as_deref().unwrap_or(&[count]))
            .writer(to)
            .write_header_only()?;
        if element.is_scalar() {
            return to.write_all(bytes);
        }
        to.write_all(&Element::U8.packed(element.each(bytes).take(count as usize)))
    }
}
