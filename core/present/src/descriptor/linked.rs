//! The designer's state in words: in a link, and over a saved picture.

use super::{
    instruction::Instruction,
    operand::{ElementType, Operand, Side},
    setting::Setting,
    subject::{Subject, hexadecimal},
};
use ptx_explorer_launch::tensor_map::TensorMap;
use ptx_explorer_layout::descriptor::{Major, Reader};
use ptx_explorer_protocol::link::{Field, Link};

/// Each with what differs from the first, and its map. The designer opens with the first.
pub const EXAMPLES: [(&str, &str, &str); 5] = [
    ("a Hopper tile", "", r#"{"type":"f16","dims":[4096,4096],"box":[64,64],"swizzle":"128B"}"#),
    (
        "the wrong swizzle",
        "value:0x8000002000010040",
        r#"{"type":"f16","dims":[4096,4096],"box":[64,64],"swizzle":"128B"}"#,
    ),
    (
        "a transposed B",
        "operand:B,major:MN,rows:128,value:0x4000004001000040",
        r#"{"type":"f16","dims":[4096,4096],"box":[64,32],"swizzle":"128B"}"#,
    ),
    (
        "no swizzle",
        "operand:B,rows:16,value:0x0000000800100040",
        r#"{"type":"f16","dims":[8,4096,512],"strides":[8192,16],"box":[8,16,4]}"#,
    ),
    (
        "Blackwell's fp8",
        "for:tcgen05,type:e4m3,rows:128,value:0x4000404000010040,kind:f8f6f4,idesc:0x08200010",
        r#"{"type":"u8","dims":[4096,4096],"box":[128,128],"swizzle":"128B"}"#,
    ),
];

/// What a link holds, with its keys. Each is read after those that limit it.
static LINKED: [(&str, Setting); 13] = [
    ("for", Setting::Reader),
    ("operand", Setting::Side),
    ("type", Setting::Type),
    ("major", Setting::Major),
    ("rows", Setting::Strips),
    ("k", Setting::Depth),
    ("value", Setting::Value),
    ("at", Setting::LandsAt),
    ("first", Setting::First),
    ("step", Setting::Step),
    ("kind", Setting::Kind),
    ("by", Setting::Issue),
    ("idesc", Setting::InstructionValue),
];

impl Subject {
    pub fn of(link: &Link) -> Result<Self, String> {
        let map = TensorMap::parse(link.fields.get(Field::Map).unwrap_or(EXAMPLES[0].2));
        let (reader, side, major) = (Reader::Wgmma, Side::A, Major::K);
        let mut subject = Self {
            operand: Operand {
                reader,
                side,
                element: ElementType::ALL[0],
                major,
                strips: 64,
                k: 16,
            },
            value: 0x4000_0040_0001_0040,
            map: map.map_err(|error| format!("in its tensor map, {error}"))?,
            lands_at: 1024,
            first: 0,
            step: 0,
            instruction: Instruction::default(),
        };
        let written = link.fields.get(Field::Descriptor).unwrap_or_default();
        for (key, setting) in &LINKED {
            let mut pairs = written.split(',').filter_map(|pair| pair.split_once(':'));
            if let Some((_, text)) = pairs.find(|&(one, _)| one == *key) {
                setting
                    .write(&mut subject, text)
                    .map_err(|cause| format!("in `{key}`, {cause}"))?;
            }
        }
        Ok(subject)
    }

    pub fn write(&self, link: &mut Link) {
        let linked = LINKED
            .iter()
            .filter(|(_, one)| self.has_instruction() || !Setting::OF_PRODUCT.contains(one));
        let pairs: Vec<_> =
            linked.map(|(key, one)| format!("{key}:{}", one.control(self).value)).collect();
        link.fields.set(Field::Descriptor, Some(pairs.join(",")));
        link.fields.set(Field::Map, serde_json::to_string(&self.map).ok());
    }

    /// Of a saved picture.
    pub fn title(&self) -> String {
        let [reader, side, element, major, strips, k] =
            Setting::OF_OPERAND.map(|setting| setting.control(self).value);
        let value = hexadecimal(self.value);
        format!("{side} of {reader}: {strips} × {k} of {element}, {major}-major, read by {value}")
    }
}
