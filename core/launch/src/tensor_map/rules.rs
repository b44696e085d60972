//! The rules behind the driver's "invalid value", as `samples/hardware` shows them. Those for what
//! came with sm_100 are from the driver's manual.

use super::{DataType, Interleave, Mode, OobFill, Swizzle, TensorMap, choices::PADDED_ROW};
use serde::Serialize;
use std::{fmt::Display, ops::RangeInclusive};

const SHARED_BYTES: u64 = 228 << 10;
const STRIDE_LIMIT: u64 = 1 << 40;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// As in the JSON.
    pub field: &'static str,
    pub message: String,
}

/// The answer of `tensor-map`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Verdict {
    pub valid: bool,
    /// Why the driver refuses it.
    pub problems: Vec<Problem>,
    /// What the driver takes although its manual forbids it, or what is seldom meant.
    pub warnings: Vec<Problem>,
}

#[derive(Default)]
struct Problems(Vec<Problem>);

impl Problems {
    fn add(&mut self, field: &'static str, message: String) {
        self.0.push(Problem { field, message });
    }

    fn length(&mut self, field: &'static str, given: usize, wanted: usize, each: &str) {
        if given != wanted {
            self.add(field, format!("it has {given} entries and needs {wanted}: {each}"));
        }
    }

    fn each_in<T: PartialOrd + Display>(
        &mut self,
        field: &'static str,
        values: &[T],
        range: RangeInclusive<T>,
    ) {
        let (low, high) = (range.start(), range.end());
        for (at, value) in values.iter().enumerate().filter(|(_, value)| !range.contains(value)) {
            self.add(field, format!("{field}[{at}] is {value}; it must be {low} to {high}"));
        }
    }
}

impl TensorMap {
    pub fn verdict(&self) -> Verdict {
        let problems = self.problems();
        Verdict { valid: problems.is_empty(), problems, warnings: self.warnings() }
    }

    /// Every rule of the driver's that it breaks.
    pub fn problems(&self) -> Vec<Problem> {
        let mut found = Problems::default();
        self.check_tensor(&mut found);
        match self.mode {
            Mode::Tile => self.check_box(&mut found),
            _ => self.check_window(&mut found),
        }
        self.check_row(&mut found);
        self.check_packing(&mut found);
        found.0
    }

    fn check_tensor(&self, found: &mut Problems) {
        let rank = self.rank();
        if !(1..=5).contains(&rank) {
            found.add("dims", format!("a tensor has 1 to 5 dimensions, and this has {rank}"));
        } else if rank < 3 && self.mode != Mode::Tile {
            found.add("dims", format!("im2col needs 3 to 5 dimensions, and this has {rank}"));
        } else if rank < 3 && self.interleave != Interleave::None {
            let message = format!("interleave needs 3 to 5 dimensions, and `dims` has {rank}");
            found.add("interleave", message);
        }
        found.each_in("dims", &self.dims, 1..=1 << 32);
        let (unit, why) = match self.interleave {
            Interleave::B32 => (32, " with 32B interleave"),
            _ if self.element.is_padded() => (32, " with a padded type"),
            _ => (16, ""),
        };
        let strides = self.strides();
        let each = "one for each dimension but the first";
        found.length("strides", strides.len(), rank.saturating_sub(1), each);
        for (at, stride) in strides.into_iter().enumerate() {
            let is = format!("strides[{at}] is {stride} bytes");
            if stride >= STRIDE_LIMIT {
                found.add("strides", format!("{is}; it must be below 2^40"));
            } else if !stride.is_multiple_of(unit) {
                let next = stride.next_multiple_of(unit);
                let rule = format!("it must be a multiple of {unit}{why}, so pad to {next}");
                found.add("strides", format!("{is}; {rule}"));
            }
        }
        if !self.offset.is_multiple_of(unit) {
            let rule = format!("its address must be a multiple of {unit}{why}");
            found.add("offset", format!("the tensor starts {} bytes in; {rule}", self.offset));
        }
        let steps = self.element_strides();
        found.length("element_strides", steps.len(), rank, "one for each dimension");
        found.each_in("element_strides", &steps, 1..=8);
        if self.oob_fill == OobFill::Nan && !self.element.element().is_float() {
            let name = self.element.name();
            found.add("oob_fill", format!("NaN fill needs a float type, and `type` is {name}"));
        }
    }

    fn check_size(&self, found: &mut Problems, field: &'static str, elements: u64) {
        let bytes = elements.saturating_mul(self.element.shared_bits()) / 8;
        if bytes > SHARED_BYTES {
            let rule = format!("it must fit in shared memory, which has {SHARED_BYTES}");
            found.add(field, format!("the box holds {bytes} bytes; {rule}"));
        }
    }

    fn check_box(&self, found: &mut Problems) {
        found.length("box", self.box_dims.len(), self.rank(), "one for each dimension");
        found.each_in("box", &self.box_dims, 1..=256);
        let sides = self.box_dims.iter().zip(self.element_strides());
        let taken = sides.map(|(side, step)| side.div_ceil(step.max(1)));
        self.check_size(found, "box", taken.fold(1, u64::saturating_mul));
    }

    fn check_window(&self, found: &mut Problems) {
        let sizes = [("channels", self.channels, 256), ("pixels", self.pixel_count(), 1024)];
        for (field, size, most) in sizes {
            if !(1..=most).contains(&size) {
                found.add(field, format!("{field} is {size}; it must be 1 to {most}"));
            }
        }
        self.check_size(found, "pixels", self.channels.saturating_mul(self.pixel_count()));
        if self.mode.is_wide() {
            self.check_swizzle(
                found,
                "this mode",
                &[Swizzle::B64, Swizzle::B128, Swizzle::B128Atom32],
            );
        }
        let Some(half) = self.corner_bits().map(|bits| 1 << (bits - 1)) else { return };
        for (field, corner) in [("lower", &self.lower), ("upper", &self.upper)] {
            let each = match self.mode.is_wide() {
                true => "that of W, the second dimension",
                false => "one for each dimension but the first and the last",
            };
            found.length(field, corner.len(), self.mode.corners(self.rank()), each);
            found.each_in(field, corner, -half..=half - 1);
        }
        let corners = self.lower.iter().zip(&self.upper);
        for (at, (&size, (&lower, &upper))) in self.dims[1..].iter().zip(corners).enumerate() {
            let last = i128::from(size) - 1 + i128::from(upper);
            if last < lower.into() {
                let from = format!("from lower[{at}] = {lower}");
                let to = format!("to dims[{}] - 1 + upper[{at}] = {last}", at + 1);
                found.add("upper", format!("the window's range, {from} {to}, holds no pixel"));
            }
        }
    }

    /// The width of an im2col corner or offset.
    pub fn corner_bits(&self) -> Option<u32> {
        let widths = if self.mode.is_wide() { [16; 3] } else { [16, 8, 5] };
        widths.get(self.rank().checked_sub(3)?).copied()
    }

    /// The field that says how many elements a row of the box has, its name, and that number.
    fn row_field(&self) -> Option<(&'static str, &'static str, u64)> {
        match self.mode {
            Mode::Tile => Some(("box", "box[0]", *self.box_dims.first()?)),
            _ => Some(("channels", "channels", self.channels)),
        }
    }

    fn check_swizzle(&self, found: &mut Problems, what: &str, allowed: &[Swizzle]) {
        if !allowed.contains(&self.swizzle) {
            let names: Vec<_> = allowed.iter().map(|swizzle| swizzle.name()).collect();
            let (own, names) = (self.swizzle.name(), names.join(", "));
            found
                .add("swizzle", format!("swizzle is {own}; with {what} it must be one of {names}"));
        }
    }

    fn check_packing(&self, found: &mut Problems) {
        use Swizzle::{B128, B128Atom32, B128Atom64};
        let (name, multiple) = match self.element {
            DataType::U4 => (self.element.name(), 2),
            DataType::U4Padded | DataType::U6Padded => (self.element.name(), PADDED_ROW),
            _ => return,
        };
        if let Some(size) = self.dims.first().filter(|size| !size.is_multiple_of(multiple)) {
            let rule = format!("with {name} it must be a multiple of {multiple}");
            found.add("dims", format!("dims[0] is {size}; {rule}"));
        }
        if !self.element.is_padded() {
            return;
        }
        if let Some((field, row, count)) = self.row_field().filter(|row| row.2 != PADDED_ROW) {
            found.add(field, format!("{row} is {count}; with {name} it must be {PADDED_ROW}"));
        }
        let has_six = self.element == DataType::U6Padded;
        let swizzles = [Swizzle::None, B128, B128Atom32, B128Atom64];
        self.check_swizzle(found, &name, &swizzles[..3 + usize::from(has_six)]);
        if has_six && self.interleave != Interleave::None {
            found.add("interleave", format!("{name} takes no interleave"));
        }
    }

    fn check_row(&self, found: &mut Problems) {
        let Some((field, name, count)) = self.row_field() else { return };
        let bits = count.saturating_mul(self.element.shared_bits());
        let (width, bytes) = (self.element.shared_bits() as f64 / 8.0, bits / 8);
        let half = if bits % 8 == 4 { ".5" } else { "" };
        let row = format!("a row of the box is {name} × {width} = {bytes}{half} bytes");
        if !bits.is_multiple_of(8 * 16) {
            found.add(field, format!("{row}; it must be a multiple of 16"));
        }
        if let Some(span) = self.swizzle.span().filter(|&span| bytes > span)
            && self.interleave == Interleave::None
        {
            found.add("swizzle", format!("{row}; with {span}B swizzle `{field}` may span {span}"));
        }
    }

    fn warnings(&self) -> Vec<Problem> {
        let mut found = Problems::default();
        if let Some((field, value)) = self.blackwell_field() {
            let rules = "its rules are those of the driver's manual, and were not recorded";
            found.add(field, format!("{value} needs sm_100 or later; {rules}"));
        }
        let mut needed = self.tensor_row_bytes();
        for (at, (&size, stride)) in self.dims.iter().skip(1).zip(self.strides()).enumerate() {
            if stride < needed {
                let is = format!("strides[{at}] is {stride} bytes");
                let less = format!("less than the {needed} that dimension {at} covers");
                found.add("strides", format!("{is}, {less}, so elements overlap"));
            }
            needed = stride.saturating_mul(size);
        }
        if self.interleave == Interleave::B32 && self.swizzle != Swizzle::B32 {
            let message =
                "the manual asks for 32B swizzle with 32B interleave; the driver does not";
            found.add("swizzle", message.into());
        }
        if self.interleave == Interleave::None && self.element_strides().first() > Some(&1) {
            let message = "element_strides[0] is ignored without interleave";
            found.add("element_strides", message.into());
        }
        let unused = match self.mode {
            Mode::Tile if self.channels.max(self.pixels) > 0 || !self.lower.is_empty() => {
                Some("mode")
            }
            Mode::Tile => None,
            _ => (!self.box_dims.is_empty()).then_some("box"),
        };
        if let Some(field) = unused {
            let message = "`box` is for tile mode; `lower`, `upper`, `channels` and `pixels` are \
                           for im2col; the other mode ignores them";
            found.add(field, message.into());
        }
        found.0
    }
}
