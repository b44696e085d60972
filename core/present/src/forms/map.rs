//! The fields of a tensor map.

use super::{
    Control,
    numbers::{list, listed, single},
};
use ptx_explorer_launch::tensor_map::{DataType, Interleave, Mode, OobFill, Swizzle, TensorMap};
use serde::{Serialize, de::DeserializeOwned};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MapField {
    Type,
    Mode,
    Dims,
    Strides,
    Box,
    Lower,
    Upper,
    Channels,
    Pixels,
    ElementStrides,
    Swizzle,
    Interleave,
    OobFill,
    Offset,
}

/// As a launch file spells it.
fn word(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().trim_matches('"').into()
}

fn named<T: DeserializeOwned>(word: &str) -> Result<T, String> {
    serde_json::from_str(&format!("{word:?}"))
        .map_err(|_| format!("`{word}` is not one of the choices"))
}

/// Gives the map the fields of the other mode, with values that suit its tensor.
fn set_mode(map: &mut TensorMap, mode: Mode) {
    if mode == map.mode {
        return;
    }
    let row = map
        .box_dims
        .first()
        .copied()
        .or(Some(map.channels).filter(|&count| count > 0))
        .unwrap_or(16);
    (map.mode, map.box_dims, map.lower, map.channels, map.pixels) =
        (mode, Vec::new(), Vec::new(), 0, 0);
    if mode == Mode::Tile {
        map.box_dims =
            [row].into_iter().chain(map.dims.iter().skip(1).map(|&size| size.min(4))).collect();
    } else {
        if map.rank() < 3 {
            map.dims = vec![map.dims.first().copied().unwrap_or(16), 8, 8, 1];
            (map.strides, map.element_strides) = (None, None);
        }
        (map.lower, map.channels) = (vec![-1; mode.corners(map.rank())], row);
        map.pixels = if mode == Mode::Im2colW128 { 0 } else { 16 };
    }
    if mode.is_wide() && matches!(map.swizzle, Swizzle::None | Swizzle::B32) {
        map.swizzle = Swizzle::B128;
    }
    map.upper.clone_from(&map.lower);
}

impl MapField {
    pub fn of(map: &TensorMap) -> Vec<Self> {
        let shape: &[Self] = match map.mode {
            Mode::Tile => &[Self::Box],
            Mode::Im2col | Mode::Im2colW => {
                &[Self::Lower, Self::Upper, Self::Channels, Self::Pixels]
            }
            Mode::Im2colW128 => &[Self::Lower, Self::Upper, Self::Channels],
        };
        let rest =
            [Self::ElementStrides, Self::Swizzle, Self::Interleave, Self::OobFill, Self::Offset];
        [&[Self::Type, Self::Mode, Self::Dims, Self::Strides], shape, &rest].concat()
    }

    /// Its label is its key in a launch file, by which the driver's rules name it too.
    pub fn control(self, map: &TensorMap) -> Control {
        fn choice<T: Serialize>(label: &str, value: T, options: &[T]) -> Control {
            Control::choice(label, word(&value), options.iter().map(word))
        }
        let optional = |values: &Option<Vec<u64>>| listed(values.as_deref().unwrap_or_default());
        let number = |label, value: u64| {
            Control::text(label, listed(Some(value).filter(|&one| one > 0).as_slice()), "0")
        };
        match self {
            Self::Type => choice("type", map.element, &DataType::ALL),
            Self::Mode => choice("mode", map.mode, &Mode::ALL),
            Self::Dims => Control::text("dims", listed(&map.dims), "innermost first"),
            Self::Strides => Control::text("strides", optional(&map.strides), "no padding"),
            Self::Box => Control::text("box", listed(&map.box_dims), ""),
            Self::Lower => Control::text("lower", listed(&map.lower), ""),
            Self::Upper => Control::text("upper", listed(&map.upper), ""),
            Self::Channels => number("channels", map.channels),
            Self::Pixels => number("pixels", map.pixels),
            Self::ElementStrides => {
                Control::text("element_strides", optional(&map.element_strides), "all 1")
            }
            Self::Swizzle => choice("swizzle", map.swizzle, &Swizzle::ALL),
            Self::Interleave => choice(
                "interleave",
                map.interleave,
                &[Interleave::None, Interleave::B16, Interleave::B32],
            ),
            Self::OobFill => choice("oob_fill", map.oob_fill, &[OobFill::Zero, OobFill::Nan]),
            Self::Offset => number("offset", map.offset),
        }
    }

    pub fn write(self, map: &mut TensorMap, text: &str) -> Result<(), String> {
        let optional = || list(text).map(|values| Some(values).filter(|values| !values.is_empty()));
        match self {
            Self::Type => map.element = named(text)?,
            Self::Mode => set_mode(map, named(text)?),
            Self::Dims => map.dims = list(text)?,
            Self::Strides => map.strides = optional()?,
            Self::Box => map.box_dims = list(text)?,
            Self::Lower => map.lower = list(text)?,
            Self::Upper => map.upper = list(text)?,
            Self::Channels => map.channels = single(text)?.unwrap_or(0),
            Self::Pixels => map.pixels = single(text)?.unwrap_or(0),
            Self::ElementStrides => map.element_strides = optional()?,
            Self::Swizzle => map.swizzle = named(text)?,
            Self::Interleave => map.interleave = named(text)?,
            Self::OobFill => map.oob_fill = named(text)?,
            Self::Offset => map.offset = single(text)?.unwrap_or(0),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_mode_leaves_a_map_that_the_driver_takes() {
        let mut map =
            TensorMap::parse(r#"{"type": "f32", "dims": [48, 24], "box": [32, 16]}"#).unwrap();
        for mode in ["im2col", "im2col_w", "im2col_w128", "tile"] {
            MapField::Mode.write(&mut map, mode).unwrap();
            assert_eq!(
                (MapField::Mode.control(&map).value, map.problems()),
                (mode.into(), Vec::new())
            );
        }
        assert_eq!(MapField::Box.write(&mut map, "8, -1"), Err("`-1` is negative".into()));
    }
}
