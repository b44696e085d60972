//! Chooses a kernel's numbers: by their names, by their use, and by the shapes of the user's arrays.

use super::{
    choice::Choice,
    flow::NumberUse,
    plan::{Input, Plan, Role, Scalar, Value},
};
use crate::{Buffer, Element, Number};

/// A multiple of every usual tile, and several rounds of a pipeline.
pub const USUAL_SIZE: u64 = 256;
const USUAL_ROUNDS: u64 = 8;
const SIZES: [&str; 11] =
    ["m", "n", "k", "rows", "cols", "size", "count", "len", "width", "height", "elements"];
const ROUNDS: [&str; 9] =
    ["steps", "iters", "iterations", "tiles", "stages", "rounds", "repeats", "loops", "chunks"];

/// `stride_am` and `numRows` have two each. They are in lower case.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut was_small) = (String::new(), false);
    for c in name.chars() {
        spaced.extend((was_small && c.is_uppercase()).then_some(' '));
        spaced.push(if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
        was_small = c.is_lowercase();
    }
    spaced.split_whitespace().map(Into::into).collect()
}

fn has_word(name: &str, any: &[&str]) -> bool {
    words(name).iter().any(|word| any.iter().any(|it| word == it || *word == format!("n{it}")))
}

/// `is_float` is what its parameter takes.
pub fn scalar(
    name: &str,
    declared: Option<Element>,
    used: &NumberUse,
    is_float: Option<bool>,
) -> Option<Scalar> {
    let plain = [Element::U8, Element::I16, Element::I32, Element::I64];
    let mut types = declared.into_iter().chain(used.float).chain(plain);
    let element = types.find(|it| {
        it.width() as u64 == 8 * used.bytes && is_float.is_none_or(|is| is == it.is_float())
    })?;
    let is_leading = name.len() == 3 && name.starts_with("ld");
    let (role, number) = match element.is_float() {
        true if has_word(name, &["eps", "epsilon"]) => (Role::Other, Number::typed("1e-5")),
        _ if element.is_float() || element.bytes() == 1 => (Role::Other, 1.into()),
        _ if has_word(name, &["offset", "start", "begin", "seed"]) => (Role::Other, 0.into()),
        _ if is_leading || has_word(name, &["stride", "pitch"]) => (Role::Stride, 1.into()),
        _ if has_word(name, &ROUNDS) => (Role::Rounds, 1.into()),
        _ if !used.is_compared && used.moves.len() == 1 => (Role::Stride, 1.into()),
        _ if used.is_compared || !used.moves.is_empty() || has_word(name, &SIZES) => {
            (Role::Size, 1.into())
        }
        _ => (Role::Other, 1.into()),
    };
    let number = Choice::guessed(number, format!("nothing tells what `{name}` is"));
    Some(Scalar { element, number, role, moves: used.moves.clone() })
}

/// Outermost first.
fn shape(array: &Buffer) -> Vec<u64> {
    let stated = array.shape.clone().filter(|shape| !shape.is_empty());
    stated.unwrap_or_else(|| vec![array.length().unwrap_or(0)])
}

/// A number that an array suggests, and what it is of the array.
type Measure = (u64, String);

fn count(input: &Input) -> Option<Measure> {
    Some((input.array()?.length()?, format!("the count of `{}`", input.name)))
}

/// The last is number 0.
fn side(input: &Input, from_end: usize) -> Option<Measure> {
    let shape = shape(input.array()?);
    let axis = shape.len().checked_sub(from_end + 1).filter(|_| shape.len() > 1)?;
    Some((shape[axis], format!("`{}.shape[{axis}]`", input.name)))
}

/// In elements, outermost first.
fn strides(input: &Input) -> Vec<Measure> {
    let shape = input.array().map(shape).unwrap_or_default();
    let stride = |axis: usize| {
        (
            shape[axis + 1..].iter().product(),
            format!("the stride of axis {axis} of `{}`", input.name),
        )
    };
    (0..shape.len()).map(stride).collect()
}

impl Plan {
    fn numbers(&self, role: Role) -> impl Iterator<Item = (usize, &Scalar)> {
        self.inputs.iter().enumerate().filter_map(move |(at, input)| match &input.value {
            Value::Number(scalar) if scalar.role == role => Some((at, scalar)),
            _ => None,
        })
    }

    fn arrays(&self) -> impl DoubleEndedIterator<Item = &Input> + Clone {
        self.inputs.iter().filter(|input| input.array().is_some())
    }

    /// The pointer that a stride is of, the stride's place among those of that, and their count.
    fn place_of_stride(&self, at: usize, stride: &Scalar) -> (Option<&Input>, usize, usize) {
        let alike = self.numbers(Role::Stride).filter(|(_, it)| it.moves == stride.moves);
        let alike: Vec<_> = alike.map(|(at, _)| at).collect();
        let mut moved = self.inputs.iter().filter(|input| stride.moves.contains(&input.field));
        let owner = moved.find(|input| input.array().is_some());
        (owner, alike.iter().position(|&it| it == at).unwrap_or(0), alike.len())
    }

    /// What a size is by its name, or by its place among the sizes.
    fn named_size(&self, at: usize, size: &Scalar) -> Option<Measure> {
        let all: Vec<_> = self.numbers(Role::Size).map(|(at, _)| at).collect();
        let (name, place) = (&*self.inputs[at].name, all.iter().position(|&it| it == at)?);
        let is = |words: &[&str]| has_word(name, words);
        let mut matrices = self.arrays().filter(|input| side(input, 0).is_some());
        let Some(first) = matrices.clone().next() else {
            return self.arrays().filter_map(count).rev().max_by_key(|(count, _)| *count);
        };
        let result = matrices.rfind(|it| it.memory().is_some_and(|memory| memory.is_written));
        let rows = side(result.unwrap_or(first), 1);
        let last = self.arrays().rfind(|input| side(input, 0).is_some());
        let is_product =
            all.len() >= 3 || all.iter().any(|&at| has_word(&self.inputs[at].name, &["k"]));
        let depth = || {
            let is_rows = |it: &Measure| rows.as_ref().is_some_and(|rows| rows.0 == it.0);
            side(first, 0).filter(|it| !is_rows(it)).or_else(|| side(first, 1))
        };
        match (all.len(), place) {
            _ if is(&["elements", "numel", "count", "total"]) => count(first),
            _ if is(&["batch"]) => side(first, 2).or_else(|| side(first, 1)),
            _ if is(&["rows", "height", "h"]) => side(first, 1),
            _ if is(&["cols", "columns", "width", "w", "dim", "d", "hidden"]) => side(first, 0),
            _ if is(&["m"]) => rows,
            _ if is(&["k", "depth"]) => depth(),
            _ if is(&["n"]) && is_product => side(result.or(last)?, 0),
            (1, _) if size.moves.is_empty() => count(first),
            (1, _) | (2, 1) => side(first, 0),
            (_, 0) => rows,
            (_, 1) => side(result.or(last)?, 0),
            _ => depth(),
        }
    }

    /// How many boxes lie along each side of the user's tensors, and how many usual tiles in the
    /// other arrays.
    fn tile_counts(&self) -> Vec<Measure> {
        let mut all = Vec::new();
        for input in self.arrays() {
            let name = &input.name;
            if let Value::Map(memory, tensor) = &input.value {
                let map = tensor.map(memory, self.is_from_triton);
                let counts =
                    map.dims.iter().zip(&map.box_dims).map(|(it, side)| it.div_ceil(*side.max(&1)));
                all.extend(
                    counts.filter(|&it| it > 1).map(|it| (it, format!("the boxes along `{name}`"))),
                );
            } else if let Some((count, _)) = count(input) {
                let tiles =
                    (5..=12).map(|bits| 1 << bits).filter(|&tile| count.is_multiple_of(tile));
                all.extend(side(input, 1));
                all.extend(
                    tiles.map(|tile| (count / tile, format!("the count of `{name}` over {tile}"))),
                );
            }
        }
        all
    }

    /// The values that an input may have, the likeliest first. Only a guessed integer has any.
    pub fn candidates(&self, at: usize) -> Vec<Choice<Number>> {
        let (Input { name, value, .. }, mut all) = (&self.inputs[at], Vec::new());
        let Value::Number(scalar) = value else { return Vec::new() };
        let sides = self.arrays().flat_map(|it| (0..4).filter_map(move |at| side(it, at)));
        let usual = match scalar.role {
            _ if !scalar.number.is_guess() => return Vec::new(),
            Role::Other => return Vec::new(),
            Role::Rounds => {
                all.extend(self.tile_counts());
                USUAL_ROUNDS.min(self.size)
            }
            Role::Size => {
                all.extend(self.named_size(at, scalar).into_iter().chain(sides));
                all.extend(self.arrays().filter_map(count).chain(self.tile_counts()));
                self.size
            }
            Role::Stride => {
                let (owner, place, alike) = self.place_of_stride(at, scalar);
                let own = owner.or_else(|| self.arrays().next()).map(strides).unwrap_or_default();
                all.extend(own.get(place).cloned().into_iter().chain(own).chain(sides));
                let power = alike - place - usize::from(self.has_unit_strides && alike > 1);
                self.size.pow(power.min(2) as u32)
            }
        };
        let mut choices: Vec<Choice<Number>> = Vec::new();
        let told =
            all.into_iter().map(|(value, what)| (value, format!("`{name}` is taken for {what}")));
        for (value, why) in told.chain([(usual, format!("nothing tells what `{name}` is"))]) {
            let number = Number::from(value.cast_signed());
            if scalar.element.bits(&number).is_ok() && choices.iter().all(|it| it.value != number) {
                choices.push(Choice::guessed(number, why));
            }
        }
        choices
    }

    /// Gives each guessed integer its likeliest value.
    pub fn choose_sizes(&mut self) {
        for at in 0..self.inputs.len() {
            let likeliest = self.candidates(at).into_iter().next();
            if let (Value::Number(scalar), Some(number)) = (&mut self.inputs[at].value, likeliest) {
                scalar.number = number;
            }
        }
    }
}
