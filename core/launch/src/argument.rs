//! What is passed for one of the kernel's parameters, and how a struct of them is laid out.

use crate::{
    Bytes, Element, Number,
    limits::{PARAMETER_BYTES, STRUCT_DEPTH},
    tensor_map::{self, TensorMap},
};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{Error, MapAccess, Visitor},
};
use serde_json::{Value, json};
use std::{fmt, ops::Range};

const SHAPES: &str = r#"an argument is {"buffer": NAME}, {"tensor_map": {…}}, {"struct": […]}, {"hex": DIGITS} or a scalar such as {"i32": 4}"#;
/// That of a `CUtensorMap`.
pub(crate) const MAP_ALIGNMENT: u64 = 64;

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
    Struct(Struct),
}

/// Arguments that are passed as one, laid out as C does.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Struct(pub Vec<Member>);

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "Value")]
pub struct Member {
    /// In bytes from the start of its struct. Without it, the member follows the one before.
    pub at: Option<u32>,
    pub argument: Argument,
}

/// The number of an argument, and then that of a member in each struct. It prints as
/// `args[0].struct[2]`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ArgumentPath(pub Vec<usize>);

/// An argument or a member that is no struct.
#[derive(Debug, Clone)]
pub struct Leaf<'a> {
    pub path: ArgumentPath,
    /// In bytes from the start of the parameter.
    pub offset: u64,
    pub argument: &'a Argument,
}

/// Where the members of a struct lie.
struct Placement {
    members: Vec<Range<u64>>,
    alignment: u64,
}

impl Placement {
    fn end(&self) -> u64 {
        self.members.iter().map(|member| member.end).max().unwrap_or(0)
    }
}

impl ArgumentPath {
    pub fn member(&self, number: usize) -> Self {
        Self(self.0.iter().copied().chain([number]).collect())
    }

    /// That of the struct round it, and its number there. `None` for a whole argument.
    pub fn outer(&self) -> Option<(Self, usize)> {
        let (&number, outer) = self.0.split_last()?;
        (!outer.is_empty()).then(|| (Self(outer.into()), number))
    }

    /// `0.2`, as a form and a link have it.
    pub fn dotted(&self) -> String {
        self.0.iter().map(usize::to_string).collect::<Vec<_>>().join(".")
    }

    pub fn from_dotted(text: &str) -> Option<Self> {
        text.split('.').map(|number| number.parse().ok()).collect::<Option<_>>().map(Self)
    }
}

impl fmt::Display for ArgumentPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, number) in self.0.iter().enumerate() {
            write!(f, "{}[{number}]", if depth == 0 { "args" } else { ".struct" })?;
        }
        Ok(())
    }
}

impl Struct {
    fn placement(&self) -> Placement {
        let (mut placement, mut end) = (Placement { members: Vec::new(), alignment: 1 }, 0u64);
        for member in &self.0 {
            let (size, alignment) = member.argument.size_and_alignment();
            let start = member.at.map_or(end.next_multiple_of(alignment), u64::from);
            end = start + size;
            placement.members.push(start..end);
            placement.alignment = placement.alignment.max(alignment);
        }
        placement
    }

    /// Of each member, in bytes.
    pub fn offsets(&self) -> Vec<u64> {
        self.placement().members.iter().map(|member| member.start).collect()
    }

    /// Its size without the padding at its end.
    pub(crate) fn end(&self) -> u64 {
        self.placement().end()
    }

    pub(crate) fn pad_to(&mut self, bytes: u64) -> Result<(), String> {
        check_size(bytes)?;
        let end = self.end();
        if end < bytes {
            let argument = Argument::Bytes(Bytes(vec![0; (bytes - end) as usize]));
            self.0.push(Member { at: Some(end as u32), argument });
        }
        Ok(())
    }

    /// Its depth, its size, and that no members overlap.
    pub(crate) fn check(&self, path: &ArgumentPath) -> Result<(), String> {
        if path.0.len() > STRUCT_DEPTH {
            return Err(format!("`{path}`: structs nest at most {STRUCT_DEPTH} deep"));
        }
        for (number, member) in self.0.iter().enumerate() {
            let path = path.member(number);
            if let Some(at) = member.at.filter(|&at| u64::from(at) > PARAMETER_BYTES) {
                return Err(format!(
                    "`{path}`: `at` is {at}, and a parameter has at most {PARAMETER_BYTES} bytes"
                ));
            }
            if let Argument::Struct(inner) = &member.argument {
                inner.check(&path)?;
            }
        }
        let placement = self.placement();
        check_size(placement.end()).map_err(|cause| format!("`{path}`: {cause}"))?;
        let mut taken: Vec<_> = placement.members.iter().enumerate().collect();
        taken.retain(|(_, bytes)| !bytes.is_empty());
        taken.sort_by_key(|(_, bytes)| bytes.start);
        for (&(first, before), &(second, after)) in taken.iter().zip(taken.iter().skip(1)) {
            if after.start < before.end {
                let (first, second) = (path.member(first), path.member(second));
                let (start, from, to) = (after.start, before.start, before.end - 1);
                return Err(format!(
                    "`{second}` starts at byte {start}, and overlaps `{first}`, which has bytes {from} to {to}"
                ));
            }
        }
        Ok(())
    }
}

fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > PARAMETER_BYTES {
        return Err(format!("the struct has {bytes} bytes; the most is {PARAMETER_BYTES}"));
    }
    Ok(())
}

impl Argument {
    fn size_and_alignment(&self) -> (u64, u64) {
        match self {
            Self::Buffer { .. } => (8, 8),
            Self::TensorMap(map) if map.by_pointer => (8, 8),
            Self::TensorMap(_) => (tensor_map::ENCODED_BYTES as u64, MAP_ALIGNMENT),
            Self::Scalar(element, _) => (element.bytes() as u64, element.bytes() as u64),
            Self::Bytes(bytes) => (bytes.0.len() as u64, 1),
            Self::Struct(members) => {
                let placement = members.placement();
                // An empty struct has one byte, as in C++.
                (placement.end().max(1).next_multiple_of(placement.alignment), placement.alignment)
            }
        }
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        self.size_and_alignment().0
    }

    /// Itself, or else all that its structs hold, in order. It is the launch's argument `number`.
    pub fn leaves(&self, number: usize) -> Vec<Leaf<'_>> {
        let mut leaves = Vec::new();
        let mut pending =
            vec![Leaf { path: ArgumentPath(vec![number]), offset: 0, argument: self }];
        while let Some(next) = pending.pop() {
            let Self::Struct(members) = next.argument else {
                leaves.push(next);
                continue;
            };
            for (at, (member, offset)) in members.0.iter().zip(members.offsets()).enumerate().rev()
            {
                let (path, offset) = (next.path.member(at), next.offset + offset);
                pending.push(Leaf { path, offset, argument: &member.argument });
            }
        }
        leaves
    }

    /// The buffer that it points into, and how many bytes in.
    pub fn target(&self) -> Option<(&str, u64)> {
        match self {
            Self::Buffer { name, offset } => Some((name, *offset)),
            Self::TensorMap(map) => Some((map.buffer.as_deref()?, map.offset)),
            Self::Scalar(..) | Self::Bytes(_) | Self::Struct(_) => None,
        }
    }

    /// `None` for an argument that may hold an address, which only the runner knows.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        match self {
            Self::Scalar(element, number) => {
                Some(element.bits(number).ok()?.to_le_bytes()[..element.bytes()].to_vec())
            }
            Self::Bytes(bytes) => Some(bytes.0.clone()),
            Self::Buffer { .. } | Self::TensorMap(_) | Self::Struct(_) => None,
        }
    }

    pub(super) fn kind(&self) -> String {
        match self {
            Self::Buffer { .. } => "a buffer".into(),
            Self::TensorMap(_) => "a tensor map".into(),
            Self::Scalar(element, _) => format!("of type {element}"),
            Self::Bytes(bytes) => format!("{} bytes of hex", bytes.0.len()),
            Self::Struct(_) => "a struct".into(),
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
    type Value = Member;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an object: {SHAPES}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Member, A::Error> {
        let (mut argument, mut offset, mut at, mut seen) = (None, None, None, Vec::new());
        while let Some(key) = fields.next_key::<String>()? {
            if seen.contains(&key) {
                return Err(A::Error::custom(format!("duplicate field `{key}`")));
            }
            match key.as_str() {
                "offset" => offset = Some(value_of(&key, &mut fields)?),
                "at" => at = Some(value_of(&key, &mut fields)?),
                _ if argument.is_some() => return Err(A::Error::custom(SHAPES)),
                "buffer" => {
                    let name = value_of(&key, &mut fields)?;
                    argument = Some(Argument::Buffer { name, offset: 0 });
                }
                "tensor_map" => argument = Some(Argument::TensorMap(value_of(&key, &mut fields)?)),
                "struct" => argument = Some(Argument::Struct(value_of(&key, &mut fields)?)),
                "hex" => argument = Some(Argument::Bytes(value_of(&key, &mut fields)?)),
                _ => {
                    let unknown = || A::Error::custom(format!("`{key}` is not a type; {SHAPES}"));
                    let element = Element::named(&key).ok_or_else(unknown)?;
                    if !element.is_scalar() {
                        let message = format!("`{key}` is half a byte; pass a pair as `u8`");
                        return Err(A::Error::custom(message));
                    }
                    let number = value_of(&key, &mut fields)?;
                    element.bits(&number).map_err(A::Error::custom)?;
                    argument = Some(Argument::Scalar(element, number));
                }
            }
            seen.push(key);
        }
        match (argument, offset) {
            (Some(Argument::Buffer { name, .. }), Some(offset)) => {
                Ok(Member { at, argument: Argument::Buffer { name, offset } })
            }
            (Some(argument), None) => Ok(Member { at, argument }),
            _ => Err(A::Error::custom(SHAPES)),
        }
    }
}

impl<'de> Deserialize<'de> for Argument {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.deserialize_map(Fields)? {
            Member { at: None, argument } => Ok(argument),
            _ => Err(D::Error::custom("only a member of a `struct` can have `at`")),
        }
    }
}

impl<'de> Deserialize<'de> for Member {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields)
    }
}

impl From<Member> for Value {
    fn from(Member { at, argument }: Member) -> Self {
        let mut value = Self::from(argument);
        if let Some(at) = at {
            value["at"] = at.into();
        }
        value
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
            Argument::Struct(members) => json!({ "struct": members }),
        }
    }
}
