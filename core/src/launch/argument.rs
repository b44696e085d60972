//! What is passed for one of the kernel's parameters.

use super::{Bytes, Element, Number};
use crate::tensor_map::{self, TensorMap};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, from_value, json};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>", into = "Value")]
pub enum Argument {
    /// The address of a buffer, `offset` bytes in.
    Buffer {
        name: String,
        offset: u64,
    },
    /// Passed by value, as 128 bytes.
    TensorMap(Box<TensorMap>),
    Scalar(Element, Number),
    /// A struct or a vector, as it lies in memory.
    Bytes(Bytes),
}

impl Argument {
    /// In bytes.
    pub fn size(&self) -> usize {
        match self {
            Self::Buffer { .. } => 8,
            Self::TensorMap(_) => tensor_map::ENCODED_BYTES,
            Self::Scalar(element, _) => element.bytes(),
            Self::Bytes(bytes) => bytes.0.len(),
        }
    }

    /// `None` for an argument that holds an address, which only the runner knows.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        match self {
            Self::Scalar(element, number) => {
                Some(element.bits(number).ok()?.to_le_bytes()[..element.bytes()].to_vec())
            }
            Self::Bytes(bytes) => Some(bytes.0.clone()),
            Self::Buffer { .. } | Self::TensorMap(_) => None,
        }
    }

    pub(super) fn kind(&self) -> String {
        match self {
            Self::Buffer { .. } => "a buffer".into(),
            Self::TensorMap(_) => "a tensor map".into(),
            Self::Scalar(element, _) => format!("of type {element}"),
            Self::Bytes(bytes) => format!("{} bytes of hex", bytes.0.len()),
        }
    }
}

impl TryFrom<Map<String, Value>> for Argument {
    type Error = String;

    fn try_from(mut fields: Map<String, Value>) -> Result<Self, String> {
        const SHAPES: &str = r#"an argument is {"buffer": NAME}, {"tensor_map": {…}}, {"hex": DIGITS} or a scalar such as {"i32": 4}"#;
        let offset = fields.contains_key("buffer").then(|| fields.remove("offset")).flatten();
        let mut fields = fields.into_iter();
        let (Some((key, value)), None) = (fields.next(), fields.next()) else {
            return Err(SHAPES.into());
        };
        let named = |error: serde_json::Error| format!("`{key}`: {error}");
        Ok(match key.as_str() {
            "buffer" => Self::Buffer {
                name: from_value(value).map_err(named)?,
                offset: offset.map_or(Ok(0), from_value).map_err(named)?,
            },
            "tensor_map" => Self::TensorMap(from_value(value).map_err(named)?),
            "hex" => Self::Bytes(from_value(value).map_err(named)?),
            _ => {
                let element = Element::named(&key);
                let element = element.ok_or_else(|| format!("`{key}` is not a type; {SHAPES}"))?;
                let number = from_value(value).map_err(named)?;
                element.bits(&number)?;
                Self::Scalar(element, number)
            }
        })
    }
}

impl From<Argument> for Value {
    fn from(argument: Argument) -> Self {
        match argument {
            Argument::Buffer { name, offset: 0 } => json!({ "buffer": name }),
            Argument::Buffer { name, offset } => json!({ "buffer": name, "offset": offset }),
            Argument::TensorMap(map) => json!({ "tensor_map": map }),
            Argument::Scalar(element, number) => json!({ element.to_string(): number }),
            Argument::Bytes(bytes) => json!({ "hex": bytes }),
        }
    }
}
