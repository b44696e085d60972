//! An array of numbers, as a table and as a heat map.

use crate::grouped;
use ptx_explorer_launch::Element;
use ptx_explorer_layout::tensor_memory::CELL_BYTES;
use std::ops::Range;

/// A table shows so many at a time.
const PAGE_CELLS: usize = 1024;
const BANKS: usize = 32;

type Colour = [f64; 3];

const RAMP: [Colour; 4] =
    [[38., 28., 88.], [45., 104., 142.], [42., 170., 130.], [244., 226., 70.]];
const NOT_FINITE: Colour = [226., 60., 170.];
const BUSY: Colour = [240., 130., 30.];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sheet {
    pub name: String,
    pub bytes: Vec<u8>,
    pub element: Element,
    /// At least 1.
    pub columns: usize,
    /// What it held when it was last shown.
    pub before: Option<Vec<u8>>,
    /// Starts and sizes of what operations in flight will touch.
    pub busy: Vec<(usize, usize)>,
    /// For shared memory, the address of its first byte.
    pub shared_at: Option<usize>,
    /// For tensor memory, the column of its first element. A row is then a lane.
    pub first_column: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Plain,
    Changed,
    Busy,
}

/// One element's bytes, with no `.0` after a whole number.
pub fn number(element: Element, bytes: &[u8]) -> String {
    shortened(element.show(bytes))
}

fn shortened(text: String) -> String {
    text.strip_suffix(".0").map_or(text.clone(), Into::into)
}

fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    std::array::from_fn(|at| from[at] + (to[at] - from[at]) * share)
}

impl Sheet {
    pub fn new(name: &str, bytes: &[u8], element: Element, columns: usize) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            element,
            columns: columns.max(1),
            ..Self::default()
        }
    }

    pub fn count(&self) -> usize {
        self.element.count_in(self.bytes.len())
    }

    pub fn rows(&self) -> usize {
        self.count().div_ceil(self.columns)
    }

    pub fn row_heading(&self, row: usize) -> String {
        if self.first_column.is_some() { row } else { row * self.columns }.to_string()
    }

    /// In tensor memory, `38.1` is the second element in column 38.
    pub fn column_heading(&self, column: usize) -> String {
        let in_cell = self.element.count_in(CELL_BYTES).max(1);
        match self.first_column {
            Some(first) if in_cell > 1 => {
                format!("{}.{}", first + column / in_cell, column % in_cell)
            }
            first => (first.unwrap_or(0) + column).to_string(),
        }
    }

    fn tensor_memory_readout(&self, first_column: usize, at: usize, value: &str) -> String {
        let (lane, width) = (at / self.columns, self.element.width());
        let (start, cell) = (at % self.columns * width, 8 * CELL_BYTES);
        let (column, bit) = (first_column + start / cell, start % cell);
        let part = if width < cell {
            format!(", bits {bit} to {}", bit + width - 1)
        } else {
            String::new()
        };
        let address = lane << 16 | column;
        format!("Lane {lane}, column {column}{part} = {value}. Its address is {address:#010x}.")
    }

    /// The rows of the page that has this row.
    pub fn page(&self, row: usize) -> Range<usize> {
        let size = PAGE_CELLS.div_ceil(self.columns);
        let first = row.min(self.rows().saturating_sub(1)) / size * size;
        first..self.rows().min(first + size)
    }

    /// The bytes that an element has, or shares.
    fn span(&self, at: usize) -> Range<usize> {
        let start = at * self.element.width() / 8;
        start..start + self.element.bytes()
    }

    pub fn text(&self, at: usize) -> Option<String> {
        Some(shortened(self.element.text_of(self.element.get(&self.bytes, at)?)))
    }

    pub fn standing(&self, at: usize) -> Standing {
        let (span, get) = (self.span(at), |bytes: &[u8]| self.element.get(bytes, at));
        let before = self.before.as_ref().filter(|before| before.len() == self.bytes.len());
        if self.busy.iter().any(|&(start, size)| start < span.end && span.start < start + size) {
            Standing::Busy
        } else if before.is_some_and(|before| get(before) != get(&self.bytes)) {
            Standing::Changed
        } else {
            Standing::Plain
        }
    }

    /// The least and the greatest finite element.
    fn extremes(&self) -> Option<[u64; 2]> {
        let value = |bits: &u64| self.element.value_of(*bits);
        let finite = self.element.each(&self.bytes).filter(|bits| value(bits).is_finite());
        let order = |a: &u64, b: &u64| value(a).total_cmp(&value(b));
        Some([finite.clone().min_by(order)?, finite.max_by(order)?])
    }

    /// Of the element that is pointed at, or else of them all.
    pub fn readout(&self, pointed: Option<usize>) -> String {
        if let Some((at, value)) = pointed.and_then(|at| Some((at, self.text(at)?))) {
            if let Some(first_column) = self.first_column {
                return self.tensor_memory_readout(first_column, at, &value);
            }
            let byte = self.span(at).start;
            let bank = |start| {
                format!(", byte {}, bank {}", grouped(byte as u64), (start + byte) / 4 % BANKS)
            };
            return format!(
                "{}[{at}] = {value}{}",
                self.name,
                self.shared_at.map(bank).unwrap_or_default()
            );
        }
        let range = self.extremes().map_or("No finite value.".into(), |ends| {
            let [least, most] = ends.map(|bits| shortened(self.element.text_of(bits)));
            format!("From {least} (dark) to {most} (bright).")
        });
        range
            + if self.busy.is_empty() { "" } else { " Orange: an operation in flight will use it." }
    }

    /// Red, green, blue and alpha for each place of its rows.
    pub fn heat_map(&self) -> Vec<u8> {
        let [least, most] =
            self.extremes().map_or([0.0; 2], |ends| ends.map(|one| self.element.value_of(one)));
        let mut colours: Vec<_> = self
            .element
            .each(&self.bytes)
            .map(|bits| {
                let value = self.element.value_of(bits);
                // Halves, so that the distance between two doubles is one too.
                let share = if most > least {
                    (value / 2.0 - least / 2.0) / (most / 2.0 - least / 2.0)
                } else {
                    0.0
                };
                let place = share * (RAMP.len() - 1) as f64;
                let low = (place as usize).min(RAMP.len() - 2);
                (
                    if value.is_finite() {
                        mix(RAMP[low], RAMP[low + 1], place - low as f64)
                    } else {
                        NOT_FINITE
                    },
                    false,
                )
            })
            .collect();
        for &(start, size) in &self.busy {
            let width = self.element.width();
            let touched = colours
                .iter_mut()
                .take((8 * (start + size)).div_ceil(width))
                .skip(8 * start / width);
            touched.for_each(|(_, is_busy)| *is_busy = true);
        }
        let pixel = |(colour, is_busy): (Colour, bool)| {
            let [red, green, blue] = mix(colour, BUSY, if is_busy { 0.8 } else { 0.0 });
            [red as u8, green as u8, blue as u8, u8::MAX]
        };
        let mut pixels: Vec<u8> = colours.into_iter().flat_map(pixel).collect();
        pixels.resize(4 * self.rows() * self.columns, 0);
        pixels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_tells_its_values_and_what_has_changed() {
        let bytes: Vec<u8> = [1.5_f32, f32::NAN, -0.0, 3840.0, 0.1]
            .iter()
            .flat_map(|one| one.to_le_bytes())
            .collect();
        let before = Some([&[0; 4], &bytes[4..]].concat());
        let sheet = Sheet {
            before,
            busy: vec![(13, 1)],
            shared_at: Some(120),
            ..Sheet::new("t", &bytes, Element::F32, 2)
        };
        assert_eq!(
            (0..6).filter_map(|at| sheet.text(at)).collect::<Vec<_>>(),
            ["1.5", "NaN", "-0", "3840", "0.1"]
        );
        assert_eq!(
            [0, 1, 3].map(|at| sheet.standing(at)),
            [Standing::Changed, Standing::Plain, Standing::Busy]
        );
        assert_eq!(sheet.readout(Some(3)), "t[3] = 3840, byte 12, bank 1");
        assert!(sheet.readout(None).starts_with("From -0 (dark) to 3840 (bright). Orange"));
        let pixels = sheet.heat_map();
        assert_eq!((pixels.len(), &pixels[4..12]), (24, &[226, 60, 170, 255, 38, 28, 88, 255][..]));
    }

    #[test]
    fn pages_cover_the_rows() {
        let sheet = Sheet::new("t", &[0; 2500], Element::U8, 100);
        assert_eq!([0, 11, 99].map(|row| sheet.page(row)), [0..11, 11..22, 22..25]);
    }
}
