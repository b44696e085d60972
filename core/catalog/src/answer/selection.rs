//! Reads a [`Pick`]: finds the variant that it means, fills in what it leaves open, and collects
//! what is wrong with it.

use super::{Pick, Problem, allowed_values};
use crate::{
    call::{Argument, BadType, Call},
    target::Target,
};
use llvm_ir_parser::{Type, Value};
use ptx_explorer_measured::{Intrinsic, Numbers, OverloadKind, Release, Signature, Variant};
use ptx_explorer_written::{self as written, OperandDoc, Shape};
use std::collections::BTreeMap;

/// Whether the survey covers the chosen immediates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    Surveyed,
    NotSurveyed,
    Refused,
}

pub struct Selection<'a> {
    pub call: Call<'a>,
    pub docs: Vec<OperandDoc>,
    /// An index into the lowering's variants; `None` if the survey has no such one.
    pub variant: Option<usize>,
    pub coverage: Coverage,
    pub short_ptr: bool,
    pub problems: Vec<Problem>,
    immediates: BTreeMap<usize, i64>,
    typed_constants: BTreeMap<usize, String>,
}

pub fn operand_docs(signature: &Signature) -> Vec<OperandDoc> {
    let generic = |types: &[String]| -> Vec<String> {
        types.iter().map(|ty| signature.generic(ty).to_owned()).collect()
    };
    let mut docs = written::operands(&Shape {
        name: &signature.name,
        operand_types: &generic(&signature.operands),
        result_types: &generic(&signature.results),
    });
    for (&position, immediate) in &signature.immediates {
        if let Some(doc) = docs.get_mut(position).filter(|_| !immediate.value_names.is_empty()) {
            doc.choices.clone_from(&immediate.value_names);
        }
    }
    docs
}

/// The operand that a key of [`Pick::args`] means.
pub fn operand_position(docs: &[OperandDoc], key: &str) -> Option<usize> {
    let by_name = || docs.iter().position(|doc| doc.name == key.trim_start_matches('%'));
    key.parse().ok().filter(|&at| at < docs.len()).or_else(by_name)
}

fn ignored(operand: Option<usize>, message: String) -> Problem {
    Problem { operand, message, ignored: true }
}

fn overload_type(kind: OverloadKind, text: &str) -> Result<Type, String> {
    let ty = Type::from_mangled(text.trim()).or_else(|| text.parse().ok());
    let (fits, examples): (fn(&Type) -> bool, _) = match kind {
        OverloadKind::AnyInt => {
            (|ty| matches!(ty.scalar(), Type::Int(_)), "an integer type, such as i32")
        }
        OverloadKind::AnyFloat => (
            |ty| matches!(ty.scalar(), Type::Half | Type::BFloat | Type::Float | Type::Double),
            "a floating-point type, such as float or v2f16",
        ),
        OverloadKind::AnyPtr => {
            (|ty| matches!(ty, Type::Ptr(_)), "a pointer type, such as p3 or `ptr addrspace(3)`")
        }
    };
    ty.filter(fits)
        .ok_or_else(|| format!("`{text}` does not fit this overload, which takes {examples}"))
}

/// An immediate's value, by number or by name, as a signed number of the operand's width.
fn immediate_value(ty: &Type, doc: &OperandDoc, text: &str) -> Option<i64> {
    if let Some((value, _)) = doc.choices.iter().find(|(_, name)| name == text.trim()) {
        return Some(*value);
    }
    match (Value::constant(ty, text).ok()?, ty) {
        (Value::Bool(flag), _) => Some(flag.into()),
        (Value::Int(value), Type::Int(bits @ ..=64)) => {
            Some((value as i64) << (64 - bits) >> (64 - bits))
        }
        _ => None,
    }
}

/// What a pick gives, by position, before any default.
#[derive(Default)]
struct Given {
    types: Vec<Option<Type>>,
    immediates: BTreeMap<usize, i64>,
    constants: BTreeMap<usize, String>,
    problems: Vec<Problem>,
}

impl Given {
    fn read(intrinsic: &Intrinsic, docs: &[OperandDoc], pick: &Pick) -> Self {
        let signature = &intrinsic.signature;
        let mut given = Self { types: vec![None; signature.overloads.len()], ..Self::default() };
        for (slot, text) in pick.overloads.iter().enumerate() {
            let slots = signature.overloads.len();
            let kind = signature.overloads.get(slot).ok_or_else(|| match slots {
                0 => format!("`{text}` has no use: this intrinsic is not overloaded"),
                _ => format!("`{text}` is one overload too many: this intrinsic takes {slots}"),
            });
            match kind.and_then(|&kind| overload_type(kind, text)) {
                Ok(ty) => given.types[slot] = Some(ty),
                Err(message) => given.problems.push(ignored(None, message)),
            }
        }
        for (key, text) in &pick.args {
            let Some(position) = operand_position(docs, key) else {
                let names: Vec<_> = docs.iter().map(|doc| doc.name.as_str()).collect();
                let has = if names.is_empty() { "none".into() } else { names.join(", ") };
                given.problems.push(ignored(
                    None,
                    format!("there is no operand `{key}`; this call has {has}"),
                ));
                continue;
            };
            let doc = &docs[position];
            if intrinsic.is_immediate(position) {
                let ty = signature.operands[position].parse().ok();
                if let Some(value) = ty.and_then(|ty| immediate_value(&ty, doc, text)) {
                    given.immediates.insert(position, value);
                } else {
                    let allowed = allowed_values(intrinsic, position, doc);
                    let message =
                        format!("`{}` must be a constant, {allowed}; `{text}` is not", doc.name);
                    given.problems.push(ignored(Some(position), message));
                }
            } else if text != "register" && !text.starts_with('%') {
                given.constants.insert(position, text.trim().to_owned());
            }
        }
        given
    }

    /// How many of the given types and values the variant does not have.
    fn distance(&self, intrinsic: &Intrinsic, variant: &Variant) -> usize {
        let types = self.types.iter().zip(&variant.key.types);
        let types =
            types.filter(|(given, ty)| given.as_ref().is_some_and(|given| given.mangled() != **ty));
        let differs = |&(at, value): &(usize, i64)| {
            self.immediates.get(&at).is_some_and(|&given| given != value)
        };
        types.count() + intrinsic.lowering.chosen(&variant.key).filter(differs).count()
    }
}

fn simplest_hole_value(intrinsic: &Intrinsic, position: usize) -> i64 {
    let accepted = intrinsic.assembly.holes.iter().filter(|hole| hole.operand == position);
    let lowering = intrinsic.lowering.hole(position).map(|hole| &hole.lowers);
    let declared = || intrinsic.signature.immediates.get(&position)?.range.map(|(low, _)| low);
    let mut sets = accepted.map(|hole| &hole.accepts).chain(lowering);
    sets.find_map(Numbers::simplest).or_else(declared).unwrap_or(0)
}

/// The variant nearest to what is given; among equals, the first that works best on the target.
fn best_variant(
    intrinsic: &Intrinsic,
    given: &Given,
    target: Target,
    short_ptr: bool,
) -> Option<usize> {
    let Intrinsic { lowering, assembly, .. } = intrinsic;
    let variants = &lowering.variants;
    let has_short_twin = |long: &Variant| {
        variants.iter().any(|v| {
            v.key.short && v.key.values == long.key.values && v.key.types == long.key.types
        })
    };
    let candidates =
        variants.iter().enumerate().filter(|(_, variant)| match (short_ptr, variant.key.short) {
            (true, false) => !has_short_twin(variant),
            (wanted, short) => wanted == short,
        });
    let best = candidates.min_by_key(|&(index, variant)| {
        let cell = target.cell().filter(|&cell| lowering.form(variant, cell).is_some());
        let accepts = assembly.of_variant(index).map(|verdicts| &verdicts.accepts);
        (
            given.distance(intrinsic, variant),
            cell.is_none(),
            !cell.zip(accepts).is_some_and(|(cell, accepts)| accepts.contains(cell)),
            variant.forms.is_empty(),
            accepts.is_none_or(|accepts| accepts.is_empty()),
        )
    });
    best.map(|(index, _)| index)
}

impl<'a> Selection<'a> {
    pub fn new(
        release: &Release,
        intrinsic: &'a Intrinsic,
        target: Target,
        pick: &Pick,
    ) -> Result<Self, BadType> {
        let Intrinsic { signature, lowering, .. } = intrinsic;
        let docs = operand_docs(signature);
        let given = Given::read(intrinsic, &docs, pick);
        let short_ptr = pick.short_ptr && !release.targets.short_spaces.is_empty();
        let nearest = best_variant(intrinsic, &given, target, short_ptr);
        let key = nearest.map(|index| &lowering.variants[index].key);

        let types = signature.overloads.iter().enumerate().map(|(slot, kind)| {
            let surveyed = || Type::from_mangled(key?.types.get(slot)?);
            given.types[slot].clone().or_else(surveyed).unwrap_or(match kind {
                OverloadKind::AnyInt => Type::Int(32),
                OverloadKind::AnyFloat => Type::Float,
                OverloadKind::AnyPtr => Type::Ptr(0),
            })
        });
        let mut selection = Self {
            call: Call::new(signature, types.collect())?,
            docs,
            variant: nearest
                .filter(|&index| given.distance(intrinsic, &lowering.variants[index]) == 0),
            coverage: Coverage::Surveyed,
            short_ptr: pick.short_ptr,
            problems: given.problems,
            immediates: BTreeMap::new(),
            typed_constants: BTreeMap::new(),
        };
        for position in (0..signature.operands.len()).filter(|&at| intrinsic.is_immediate(at)) {
            let value = given.immediates.get(&position).copied();
            let value = value.or_else(|| key?.values.get(lowering.choice(position)?.0).copied());
            let value = value.unwrap_or_else(|| simplest_hole_value(intrinsic, position));
            selection.set_immediate(intrinsic, position, value);
        }
        selection.align_naturally(intrinsic);
        for (position, text) in given.constants {
            selection.set_constant(position, text);
        }
        Ok(selection)
    }

    fn set_immediate(&mut self, intrinsic: &Intrinsic, position: usize, value: i64) {
        self.call.set_immediate(position, value);
        self.immediates.insert(position, value);
        let lowering = &intrinsic.lowering;
        let (surveyed, refused) = match (lowering.choice(position), lowering.hole(position)) {
            (Some((_, choice)), _) => {
                (choice.values.contains(&value), choice.refused.contains(value))
            }
            (_, Some(hole)) => (hole.lowers.contains(value), hole.refused.contains(value)),
            _ => (true, false),
        };
        if !surveyed {
            self.coverage =
                self.coverage.max(if refused { Coverage::Refused } else { Coverage::NotSurveyed });
            let doc = &self.docs[position];
            let message = format!(
                "{value} is out of range: `{}` is {}",
                doc.name,
                allowed_values(intrinsic, position, doc)
            );
            self.problems.push(Problem { operand: Some(position), message, ignored: false });
        }
    }

    /// Some releases take a register for the alignment of a load, and those after them refuse it.
    fn align_naturally(&mut self, intrinsic: &Intrinsic) {
        let position = self.docs.iter().position(|doc| doc.name == "align");
        if let Some(position) = position.filter(|&at| !intrinsic.is_immediate(at)) {
            let bytes = self.call.result.bits().map_or(8, |bits| bits.div_ceil(8));
            self.set_constant(position, bytes.next_power_of_two().to_string());
        }
    }

    fn set_constant(&mut self, position: usize, text: String) {
        let (ty, argument) = &mut self.call.operands[position];
        let name = &self.docs[position].name;
        let value = match argument {
            Argument::Register | Argument::Constant(_) => {
                Value::constant(ty, &text).map_err(|error| format!("`{name}`: {error}"))
            }
            _ => Err(format!("`{name}` must be the address of a global, and cannot be set")),
        };
        match value {
            Ok(value) => {
                *argument = Argument::Constant(value);
                self.typed_constants.insert(position, text);
            }
            Err(message) => self.problems.push(ignored(Some(position), message)),
        }
    }

    pub fn immediate(&self, position: usize) -> i64 {
        self.immediates.get(&position).copied().unwrap_or(0)
    }

    /// An immediate as a number, a constant as it was typed; `None` for a register.
    pub fn value_text(&self, position: usize) -> Option<String> {
        let constant = || self.typed_constants.get(&position).cloned();
        self.immediates.get(&position).map(i64::to_string).or_else(constant)
    }
}
