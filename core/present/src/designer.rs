//! The tensor-map designer: what it is about, as a link has it, and its two pictures.

use crate::{
    forms::{Control, MapField, list, listed},
    grouped,
};
use ptx_explorer_lab::designer::{Cell, Design, Layout, design};
use ptx_explorer_launch::tensor_map::{CHUNK, Mode, OobFill, TensorMap};
use ptx_explorer_protocol::link::{Field, Link};
use ptx_explorer_sim::debug::FirstBox;

/// Each with its map and its corner. The designer opens with the first.
pub const EXAMPLES: [(&str, &str, Option<&str>); 5] = [
    ("a swizzled tile", r#"{"type":"f32","dims":[48,24],"box":[32,16],"swizzle":"128B"}"#, None),
    ("a GEMM operand", r#"{"type":"f16","dims":[4096,4096],"box":[64,32],"swizzle":"128B"}"#, None),
    ("a halo", r#"{"type":"f32","dims":[20,12],"box":[16,8],"oob_fill":"nan"}"#, Some("-4,-1")),
    (
        "im2col",
        r#"{"mode":"im2col","type":"f32","dims":[8,8,6,2],"lower":[-1,-1],"upper":[-1,-1],"channels":8,"pixels":20}"#,
        Some("0,-1,-1,0"),
    ),
    (
        "packed fp4",
        r#"{"type":"16u4_align16b","dims":[512,24],"box":[128,16],"swizzle":"128B"}"#,
        None,
    ),
];

const ROW_BYTES: u64 = 128;
/// Of the tensor, unless the box is larger.
const SHOWN: Square = [64, 24];
const MOST_SQUARES: i64 = 320;

/// A column and a row.
pub type Square = [i64; 2];

/// A map, and one box of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Subject {
    pub map: TensorMap,
    pub corner: Vec<i32>,
    pub offsets: Vec<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DesignField {
    Map(MapField),
    Corner,
    Offsets,
}

impl Subject {
    pub fn of(link: &Link) -> Result<Self, String> {
        let (map, field) =
            (link.fields.get(Field::Map), |field| link.fields.get(field).unwrap_or_default());
        Ok(Self {
            map: TensorMap::parse(map.unwrap_or(EXAMPLES[0].1))
                .map_err(|error| error.to_string())?,
            corner: list(field(Field::MapCorner))?,
            offsets: list(field(Field::MapOffsets))?,
        })
    }

    /// For a map of a launch. Its box is the one that the designer had for that tensor, or else the
    /// first that the kernel copied.
    pub fn from_launch(map: &TensorMap, had: Option<Self>, copied: &[FirstBox]) -> Self {
        let is_of_tensor = |other: &TensorMap| (other.mode, &other.dims) == (map.mode, &map.dims);
        if let Some(had) = had.filter(|had| is_of_tensor(&had.map) && !had.corner.is_empty()) {
            return Self { map: map.clone(), ..had };
        }
        let of_tensor = copied.iter().filter(|first| is_of_tensor(&first.map));
        let first = of_tensor.min_by_key(|first| first.map.box_dims != map.box_dims);
        let corner = first.iter().flat_map(|first| &first.corner).map(|&at| at as i32).collect();
        let offsets = first.iter().flat_map(|first| &first.offsets).map(|&by| by as u16).collect();
        Self { map: map.clone(), corner, offsets }
    }

    pub fn map_text(&self) -> String {
        serde_json::to_string(&self.map).unwrap_or_default()
    }

    pub fn write(&self, link: &mut Link) {
        let tight = |text: String| Some(text.replace(' ', "")).filter(|text| !text.is_empty());
        link.fields.set(Field::Map, Some(self.map_text()));
        link.fields.set(Field::MapCorner, tight(listed(&self.corner)));
        link.fields.set(Field::MapOffsets, tight(listed(&self.offsets)));
    }

    pub fn design(&self) -> Design {
        design(&self.map, &self.corner, &self.offsets)
    }

    pub fn fields(&self) -> Vec<DesignField> {
        let offsets = (self.map.mode != Mode::Tile).then_some(DesignField::Offsets);
        MapField::of(&self.map)
            .into_iter()
            .map(DesignField::Map)
            .chain([DesignField::Corner])
            .chain(offsets)
            .collect()
    }
}

impl DesignField {
    pub fn control(self, subject: &Subject) -> Control {
        match self {
            Self::Map(field) => field.control(&subject.map),
            Self::Corner => Control::text("corner", listed(&subject.corner), "all 0"),
            Self::Offsets => {
                let hint = if subject.map.mode.is_wide() { "halo, offset" } else { "all 0" };
                Control::text("offsets", listed(&subject.offsets), hint)
            }
        }
    }

    pub fn write(self, subject: &mut Subject, text: &str) -> Result<(), String> {
        match self {
            Self::Map(field) => field.write(&mut subject.map, text)?,
            Self::Corner => subject.corner = list(text)?,
            Self::Offsets => subject.offsets = list(text)?,
        }
        Ok(())
    }
}

/// The tensor with the box on it, and the box as it lies in shared memory.
pub struct Pictures<'a> {
    pub subject: &'a Subject,
    pub layout: &'a Layout,
}

/// The part of the tensor that is drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Frame {
    /// The coordinates of its top left square.
    pub origin: Square,
    pub size: Square,
}

impl Pictures<'_> {
    /// The two dimensions that are drawn.
    fn axes(&self) -> [usize; 2] {
        match self.subject.map.mode {
            Mode::Tile => [0, 1],
            Mode::Im2col => [1, 2],
            Mode::Im2colW | Mode::Im2colW128 => [1, self.subject.map.rank() - 1],
        }
    }

    /// How many coordinates of a dimension one square has.
    fn scale(&self, axis: usize) -> i64 {
        if axis == 0 { self.layout.cell_elements as i64 } else { 1 }
    }

    /// By how many squares the box moves along each.
    pub fn pace(&self) -> Square {
        let is_tile = self.subject.map.mode == Mode::Tile;
        [if is_tile { self.layout.corner_multiple as i64 / self.scale(0) } else { 1 }, 1]
    }

    fn tensor_size(&self) -> Square {
        let squares = |axis, size: u64| size.div_ceil(self.scale(axis) as u64) as i64;
        self.axes().map(|axis| self.subject.map.dims.get(axis).map_or(1, |&it| squares(axis, it)))
    }

    fn place(&self, cell: &Cell) -> Square {
        self.axes().map(|axis| cell.at.get(axis).map_or(0, |at| at.div_euclid(self.scale(axis))))
    }

    /// It keeps the box in sight, and moves from `old` only if it must.
    pub fn frame(&self, old: Frame) -> Frame {
        let mut frame = old;
        for (side, axis) in self.axes().into_iter().enumerate() {
            let corner = i64::from(self.subject.corner.get(axis).copied().unwrap_or(0));
            let corner = corner.div_euclid(self.scale(axis));
            let places = self.layout.cells.iter().map(|cell| self.place(cell)[side]);
            let (first, last) =
                places.fold((corner, corner), |(first, last), at| (first.min(at), last.max(at)));
            let margin = if axis < self.subject.map.rank() { self.pace()[side].max(2) } else { 0 };
            let size = (self.tensor_size()[side].min(SHOWN[side]).max(last - first + 1)
                + 2 * margin)
                .min(MOST_SQUARES);
            let mut origins = [-margin, old.origin[side]].into_iter();
            frame.origin[side] = origins
                .find(|&origin| first >= origin && last < origin + size)
                .unwrap_or(first - margin);
            frame.size[side] = size;
        }
        frame
    }

    pub fn is_in_tensor(&self, frame: Frame, square: Square) -> bool {
        [0, 1].iter().all(|&side| {
            (0..self.tensor_size()[side]).contains(&(square[side] + frame.origin[side]))
        })
    }

    /// `None` for an element in another plane than the box's first.
    pub fn on_tensor(&self, frame: Frame, cell: &Cell) -> Option<Square> {
        let mut pairs = cell.at.iter().zip(&self.layout.cells.first()?.at).enumerate();
        let is_in_plane =
            pairs.all(|(axis, (own, first))| own == first || self.axes().contains(&axis));
        is_in_plane.then(|| [0, 1].map(|side| self.place(cell)[side] - frame.origin[side]))
    }

    pub fn on_tile(&self, cell: &Cell) -> Square {
        [
            (cell.shared % ROW_BYTES / self.layout.unit_bytes) as i64,
            (cell.shared / ROW_BYTES) as i64,
        ]
    }

    pub fn tile_size(&self) -> Square {
        let rows = self.layout.cells.iter().map(|cell| cell.shared / ROW_BYTES + 1).max();
        [(ROW_BYTES / self.layout.unit_bytes) as i64, rows.unwrap_or(1) as i64]
    }

    /// In CSS. Its hue is that of its 16-byte column of the box.
    pub fn colour(&self, cell: &Cell) -> String {
        let across = (cell.at[0] - self.layout.cells[0].at[0]) / self.scale(0);
        let chunk = across * self.layout.unit_bytes as i64 / CHUNK as i64;
        let lightness = if cell.at.get(1).is_some_and(|row| row % 2 != 0) { 66 } else { 76 };
        format!(
            "oklch({lightness}% 0.14 {} / {}%)",
            170 + 45 * chunk,
            if cell.inside { 100 } else { 30 }
        )
    }

    /// The corner that is about so many squares from `from`, and at which a box may start.
    pub fn moved(&self, from: &[i32], by: Square) -> Vec<i32> {
        let along = |axis: usize| {
            let old = i64::from(from.get(axis).copied().unwrap_or(0));
            let Some(side) = self.axes().iter().position(|&drawn| drawn == axis) else {
                return old;
            };
            let (pace, by) = (self.pace()[side] * self.scale(axis), by[side] * self.scale(axis));
            (old + by + pace / 2).div_euclid(pace) * pace
        };
        (0..self.subject.map.rank())
            .map(|axis| along(axis).clamp(i32::MIN.into(), i32::MAX.into()) as i32)
            .collect()
    }

    pub fn caption(&self, Frame { origin, size }: Frame) -> String {
        let Layout { cells, total_cells, .. } = self.layout;
        let range = |side: usize| {
            format!(
                "dimension {} from {} to {}",
                self.axes()[side],
                origin[side] * self.scale(self.axes()[side]),
                (origin[side] + size[side]) * self.scale(self.axes()[side]) - 1
            )
        };
        let down =
            (self.axes()[1] < self.subject.map.rank()).then(|| format!("; down, {}", range(1)));
        let is_cut = (1..*total_cells).contains(&(cells.len() as u64));
        let cut = is_cut.then(|| {
            format!(
                " Only the first {} elements are drawn.",
                grouped(cells.len() as u64 * self.layout.cell_elements)
            )
        });
        format!("Across, {}{}.{}", range(0), down.unwrap_or_default(), cut.unwrap_or_default())
    }

    pub fn readout(&self, Cell { at, shared, bank, inside }: &Cell) -> String {
        let fill = if self.subject.map.oob_fill == OobFill::Nan { "NaN" } else { "zero" };
        let filled = if *inside {
            String::new()
        } else {
            format!(", outside the tensor and filled with {fill},")
        };
        let what = match self.layout.cell_elements {
            1 => "Element".into(),
            count => format!("The group of {count} from element"),
        };
        format!("{what} {}{filled} lands at byte {}, in bank {bank}.", listed(at), grouped(*shared))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_box_moves_by_whole_chunks_and_stays_in_the_frame() {
        let mut subject = Subject::of(&Link::default()).unwrap();
        for (by, corner, origin) in [([9, 3], [8, 3], [-4, -2]), ([100, -10], [108, -7], [104, -9])]
        {
            let layout = subject.design().layout.unwrap();
            subject.corner =
                Pictures { subject: &subject, layout: &layout }.moved(&subject.corner, by);
            let layout = subject.design().layout.unwrap();
            let pictures = Pictures { subject: &subject, layout: &layout };
            let frame = pictures.frame(Frame::default());
            assert_eq!((&subject.corner[..], frame.origin), (&corner[..], origin));
            let squares = layout.cells.iter().map(|cell| pictures.on_tensor(frame, cell).unwrap());
            assert!(
                squares
                    .flat_map(|square| square.into_iter().zip(frame.size))
                    .all(|(at, size)| (0..size).contains(&at))
            );
        }
    }

    #[test]
    fn the_corner_comes_from_the_designer_or_else_from_the_kernel() {
        let had = Subject { corner: vec![8, 3], ..Subject::of(&Link::default()).unwrap() };
        let mut link = Link::default();
        had.write(&mut link);
        assert_eq!(Subject::of(&link).as_ref(), Ok(&had));

        let other = TensorMap { dims: vec![64, 64], ..had.map.clone() };
        let copied = [&had.map, &other].map(|map| FirstBox {
            map: map.clone(),
            corner: vec![16, 5],
            offsets: Vec::new(),
        });
        assert_eq!(Subject::from_launch(&had.map, Some(had.clone()), &copied).corner, [8, 3]);
        assert_eq!(Subject::from_launch(&other, Some(had), &copied).corner, [16, 5]);
    }
}
