//! A buffer in global memory: what it holds at the start, and what it should hold at the end.

use crate::{Contents, Element, Fill, Number, limits::RANK};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a buffer, which is a JSON object")]
pub struct Buffer {
    /// As it is stated. See [`Self::element`].
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub ty: Option<Element>,
    /// As it is stated. See [`Self::length`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    /// Outermost first, as numpy has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Vec<u64>>,
    pub fill: Fill,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Fill>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rtol: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub atol: Option<Number>,
}

/// How many elements an array of this shape has. `None` if its sides overflow, even beside a 0.
pub(crate) fn elements_of(shape: &[u64]) -> Option<u64> {
    let filled = shape.iter().try_fold(1u64, |count, &side| count.checked_mul(side.max(1)))?;
    Some(if shape.contains(&0) { 0 } else { filled })
}

impl Buffer {
    pub fn new(element: Element, count: u64, fill: Fill) -> Self {
        Self { ty: Some(element), count: Some(count), fill, ..Self::default() }
    }

    pub fn element(&self) -> Element {
        self.ty.unwrap_or_default()
    }

    pub fn contents(&self, which: Contents) -> Option<&Fill> {
        match which {
            Contents::Fill => Some(&self.fill),
            Contents::Expect => self.expect.as_ref(),
        }
    }

    pub fn set_contents(&mut self, which: Contents, fill: Fill) {
        match which {
            Contents::Fill => self.fill = fill,
            Contents::Expect => self.expect = Some(fill),
        }
    }

    /// Its fill, and then what it expects.
    pub(crate) fn fills(&self) -> impl Iterator<Item = &Fill> {
        Contents::BOTH.into_iter().filter_map(|which| self.contents(which))
    }

    /// How many elements it has, by its `count`, its `shape`, a file, or else a list or hex.
    pub fn length(&self) -> Option<u64> {
        let files = self.fills().filter(|fill| matches!(fill, Fill::Carried { .. }));
        self.count
            .or_else(|| Some(elements_of(self.shape.as_ref()?).unwrap_or(u64::MAX)))
            .or_else(|| files.chain(self.fills()).find_map(|fill| fill.count(self.element())))
    }

    /// Its size in bytes.
    pub fn size(&self) -> u64 {
        self.element().size_of(self.length().unwrap_or(0))
    }

    /// `rtol` and `atol`.
    pub fn tolerances(&self) -> Result<[f64; 2], String> {
        let read = |name, given: &Option<Number>| match given {
            None => Ok(0.0),
            Some(_) if self.expect.is_none() => Err(format!("it has `{name}`, and no `expect`")),
            Some(given) => given
                .real()
                .filter(|value| (0.0..f64::INFINITY).contains(value))
                .ok_or_else(|| format!("`{name}` is {given}, and must be a finite number from 0")),
        };
        Ok([read("rtol", &self.rtol)?, read("atol", &self.atol)?])
    }

    pub fn check(&self) -> Result<(), String> {
        let (element, length) = (self.element(), self.length());
        for which in Contents::BOTH {
            if let Some(fill) = self.contents(which) {
                fill.check(which, element, length.unwrap_or(0))?;
            }
        }
        let length = length.ok_or("it needs a `count`")?;
        match &self.shape {
            Some(shape) if shape.len() > RANK => {
                Err(format!("`shape` has {} sides; the most is {RANK}", shape.len()))
            }
            Some(shape) if elements_of(shape) != Some(length) => {
                Err(format!("`shape` is {shape:?}, which does not hold {length} elements"))
            }
            _ => self.tolerances().map(drop),
        }
    }

    /// What it holds at the start. The caller has held [`Self::size`] against its own limit.
    pub fn bytes(&self) -> Result<Vec<u8>, String> {
        self.check()?;
        self.fill.first(self.element(), self.length().unwrap_or(0))
    }

    /// Its first elements in these bytes, for people: `4 × f32: 1.0 2.0 …`.
    pub fn preview(&self, bytes: &[u8], most: usize) -> String {
        let (element, count) = (self.element(), self.length().unwrap_or(0) as usize);
        let shown = element.each(bytes).take(count.min(most)).map(|bits| element.text_of(bits));
        let more = if count > most { " …" } else { "" };
        format!("{count} × {element}: {}{more}", shown.collect::<Vec<_>>().join(" "))
    }
}
