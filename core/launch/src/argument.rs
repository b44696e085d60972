//! What is passed for one of the kernel's parameters.

use crate::{
    Bytes, Element, Number,
    tensor_map::{self, TensorMap},
};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{Error, MapAccess, Visitor},
};
use serde_json::{Value, json};
use std::fmt;

const SHAPES: &str = r#"an argument is {"buffer": NAME}, {"tensor_map": {…}}, {"hex": DIGITS} or a scalar such as {"i32": 4}"#;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "Value")]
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

fn value_of<'de, A: MapAccess<'de>, T: Deserialize<'de>>(
    key: &str,
    fields: &mut A,
) -> Result<T, A::Error> {
    fields.next_value().map_err(|error| A::Error::custom(format!("`{key}`: {error}")))
}

/// Takes the fields one by one, for a JSON value would keep only the last of two with one key.
struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Argument;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an object: {SHAPES}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Argument, A::Error> {
        let (mut argument, mut offset, mut seen) = (None, None, Vec::new());
        while let Some(key) = fields.next_key::<String>()? {
            if seen.contains(&key) {
                return Err(A::Error::custom(format!("duplicate field `{key}`")));
            }
            match key.as_str() {
                "offset" => offset = Some(value_of(&key, &mut fields)?),
                _ if argument.is_some() => return Err(A::Error::custom(SHAPES)),
                "buffer" => {
                    let name = value_of(&key, &mut fields)?;
                    argument = Some(Argument::Buffer { name, offset: 0 });
                }
                "tensor_map" => argument = Some(Argument::TensorMap(value_of(&key, &mut fields)?)),
                "hex" => argument = Some(Argument::Bytes(value_of(&key, &mut fields)?)),
                _ => {
                    let unknown = || A::Error::custom(format!("`{key}` is not a type; {SHAPES}"));
                    let element = Element::named(&key).ok_or_else(unknown)?;
                    let number = value_of(&key, &mut fields)?;
                    element.bits(&number).map_err(A::Error::custom)?;
                    argument = Some(Argument::Scalar(element, number));
                }
            }
            seen.push(key);
        }
        match (argument, offset) {
            (Some(Argument::Buffer { name, .. }), Some(offset)) => {
                Ok(Argument::Buffer { name, offset })
            }
            (Some(argument), None) => Ok(argument),
            _ => Err(A::Error::custom(SHAPES)),
        }
    }
}

impl<'de> Deserialize<'de> for Argument {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields)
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
