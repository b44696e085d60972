//! How the values that a run left compare with those that a buffer expects.

use crate::{Buffer, Element, Number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Expectation {
    pub buffer: String,
    /// Of its elements.
    pub count: u64,
    /// How many of them lie outside the tolerances.
    pub differing: u64,
    pub rtol: Number,
    pub atol: Number,
    /// The one of those with the lowest index.
    pub first: Option<Mismatch>,
    /// The one that lies furthest outside.
    pub worst: Option<Mismatch>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Mismatch {
    pub index: u64,
    /// Its index in each dimension, if the buffer has a shape of two or more.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub position: Vec<u64>,
    pub found: Number,
    pub expected: Number,
}

/// By how much a value misses `|found - expected| <= atol + rtol * |expected|`, if it does.
fn excess(element: Element, [rtol, atol]: [f64; 2], found: u64, expected: u64) -> Option<f64> {
    if found == expected {
        return None;
    }
    let (value, wanted) = (element.value_of(found), element.value_of(expected));
    let distance = match element.is_float() {
        false => element.whole(found).abs_diff(element.whole(expected)) as f64,
        true if value.is_finite() && wanted.is_finite() => (value - wanted).abs(),
        true if value.is_nan() && wanted.is_nan() => return None,
        true => return Some(f64::INFINITY),
    };
    let allowed = atol + rtol * wanted.abs();
    (distance > allowed).then_some(distance - allowed)
}

/// With the digits that are printed of it. JSON's own reader may miss a double's last bit.
fn number(element: Element, bits: u64) -> Number {
    let text = element.text_of(bits);
    let real = text.parse().ok().filter(|_| element.is_float());
    real.and_then(serde_json::Number::from_f64).map_or_else(|| Number::typed(&text), Number::Plain)
}

fn position(index: u64, shape: &[u64]) -> Vec<u64> {
    let (mut position, mut rest) = (vec![0; shape.len()], index);
    for (at, &side) in position.iter_mut().zip(shape).rev() {
        (*at, rest) = (rest % side, rest / side);
    }
    position
}

impl Expectation {
    /// `None` for a buffer that expects nothing, or does not pass its [check](Buffer::check).
    pub(crate) fn of(name: &str, buffer: &Buffer, found: &[u8]) -> Option<Self> {
        let (element, count) = (buffer.element(), buffer.length()?);
        let expected = buffer.expect.as_ref()?.first(element, count).ok()?;
        let tolerances = buffer.tolerances().ok()?;
        let (mut differing, mut first, mut worst, mut most) = (0, None, None, 0.0);
        for (index, pair) in (0..count).zip(element.each(found).zip(element.each(&expected))) {
            let Some(excess) = excess(element, tolerances, pair.0, pair.1) else { continue };
            differing += 1;
            first.get_or_insert((index, pair));
            if excess > most {
                (worst, most) = (Some((index, pair)), excess);
            }
        }
        let shape = buffer.shape.as_deref().filter(|shape| shape.len() > 1).unwrap_or_default();
        let mismatch = |(index, (found, expected))| Mismatch {
            index,
            position: position(index, shape),
            found: number(element, found),
            expected: number(element, expected),
        };
        let [rtol, atol] = [&buffer.rtol, &buffer.atol].map(|it| it.clone().unwrap_or(0.into()));
        let (first, worst) = (first.map(mismatch), worst.map(mismatch));
        Some(Self { buffer: name.into(), count, differing, rtol, atol, first, worst })
    }

    fn is_exact(&self) -> bool {
        [&self.rtol, &self.atol].iter().all(|tolerance| tolerance.real() == Some(0.0))
    }

    fn element(&self, Mismatch { index, position, found, expected }: &Mismatch) -> String {
        let position =
            if position.is_empty() { String::new() } else { format!(", at {position:?}") };
        format!("`{}[{index}]`{position}: {found}, expected {expected}", self.buffer)
    }

    /// A sentence without its full stop.
    pub fn summary(&self) -> String {
        let Self { buffer, count, differing, rtol, atol, .. } = self;
        let tolerances = |word| match self.is_exact() {
            true => String::new(),
            false => format!(", {word} rtol {rtol} and atol {atol}"),
        };
        let elements = if *count == 1 { "element" } else { "elements" };
        let Some((first, worst)) = self.first.as_ref().zip(self.worst.as_ref()) else {
            return format!(
                "`{buffer}` matches `expect` in {count} {elements}{}",
                tolerances("within")
            );
        };
        let which = match differing {
            1 => format!("It is {}", self.element(first)),
            _ if first == worst => format!("The first, and the worst, is {}", self.element(first)),
            _ => format!(
                "The first is {}. The worst is {}",
                self.element(first),
                self.element(worst)
            ),
        };
        let beyond = tolerances("beyond");
        format!(
            "`{buffer}` differs from `expect` in {differing} of {count} {elements}{beyond}. {which}"
        )
    }

    pub(crate) fn help(&self, element: Element) -> Option<&'static str> {
        (element.is_float() && self.is_exact()).then_some(
            "Without `rtol` or `atol` beside `expect`, the values must be equal. Sums of floats in \
             another order seldom are.",
        )
    }
}
