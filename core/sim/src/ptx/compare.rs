//! `setp`, `set`, `slct` and `testp`.

use super::decoder::{Decoder, Integer, Kind};
use crate::{
    bits::mask,
    code::CodeBuilder,
    float::{F32, F64, Relation, Unit},
    program::{Binary, Op, Reg},
};
use ptx_explorer_ptx::Opcode;

/// Every comparison of integers is `<` or `==`, perhaps of swapped operands and perhaps negated.
fn compare_integers(
    code: &mut CodeBuilder,
    decoder: &mut Decoder<'_>,
    ty: Integer,
    [to, a, b]: [Reg; 3],
) -> Option<()> {
    let names = ["eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs"];
    let (orders, [a, b], negates) = match decoder.pick(&names)? {
        "eq" => (false, [a, b], false),
        "ne" => (false, [a, b], true),
        "lt" | "lo" => (true, [a, b], false),
        "gt" | "hi" => (true, [b, a], false),
        "le" | "ls" => (true, [b, a], true),
        _ => (true, [a, b], true),
    };
    // A narrower number's register may hold anything above it, which the operations would see.
    let narrow = move |register: u64| ty.rank(register) as u32;
    match (ty.bits, orders, negates) {
        (64, false, false) => code.push(Op::Equal(Binary { to, a, b, mask: u64::MAX })),
        (64, false, true) => code.push(Op::NotEqual(Binary { to, a, b, mask: u64::MAX })),
        (64, true, false) => code.push(Op::Less(Binary { to, a, b, mask: ty.sign() })),
        (64, true, true) => code.push(Op::LessOrEqual(Binary { to, a: b, b: a, mask: ty.sign() })),
        (_, false, _) => {
            code.pure(to, [a, b], move |[a, b]| ((narrow(a) == narrow(b)) != negates).into());
        }
        (_, true, _) => {
            code.pure(to, [a, b], move |[a, b]| ((narrow(a) < narrow(b)) != negates).into());
        }
    }
    Some(())
}

fn relation(word: &str) -> Option<Relation> {
    Relation::named(&match (word, word.strip_suffix('u')) {
        ("num", _) => "ord".into(),
        ("nan", _) => "uno".into(),
        (_, Some(unordered)) => format!("u{unordered}"),
        (ordered, None) => format!("o{ordered}"),
    })
}

/// Compares each packed lane of `a` and `b`, into the register of `answers` for that lane.
fn compare(
    code: &mut CodeBuilder,
    decoder: &mut Decoder<'_>,
    kind: Kind,
    answers: &[Reg],
    [a, b]: [Reg; 2],
) -> Option<()> {
    let flush = decoder.take("ftz");
    let format = match kind {
        Kind::Integer(ty) => return compare_integers(code, decoder, ty, [answers[0], a, b]),
        Kind::Float(format, _) => format,
    };
    let relation = decoder.find(relation)?;
    for (&to, shift) in answers.iter().zip([0, format.bits()]) {
        match (format, shift) {
            (F32, 0) => code.pure(to, [a, b], move |[a, b]| {
                let value =
                    |bits| f32::from_bits(Unit { flush, ..Unit::new(F32) }.flushed(bits) as u32);
                relation.holds(value(a), value(b)).into()
            }),
            (F64, _) => {
                code.pure(to, [a, b], move |[a, b]| {
                    relation.holds(F64.value(a), F64.value(b)).into()
                });
            }
            _ => code.pure(to, [a, b], move |[a, b]| {
                let unit = Unit { flush, ..Unit::new(format) };
                relation.holds(unit.value(a >> shift), unit.value(b >> shift)).into()
            }),
        }
    }
    Some(())
}

/// `result` is the type of a `set`. Either may combine each answer with a predicate.
fn set(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, result: Option<Kind>) -> Option<()> {
    let kind = decoder.kind()?;
    let lanes = if let Kind::Float(_, lanes) = kind { lanes } else { 1 };
    let combine: Option<fn(Binary) -> Op> = decoder.find(|word| match word {
        "and" => Some(Op::And as _),
        "or" => Some(Op::Or as _),
        "xor" => Some(Op::Xor as _),
        _ => None,
    });
    let (results, sources) = decoder.arguments.split_first()?;
    let results = results.registers().filter(|all| (1..=2).contains(&all.len()))?;
    let sources = sources.iter().map(|one| one.register()).collect::<Option<Vec<Reg>>>()?;
    let (&from, other) = sources.split_first_chunk()?;
    (other.len() == usize::from(combine.is_some())).then_some(())?;
    if result.is_none() && combine.is_none() && results.len() == 1 {
        return compare(code, decoder, kind, &results, from);
    }
    let mut answers: Vec<_> = (0..lanes).map(|_| code.register()).collect();
    compare(code, decoder, kind, &answers, from)?;
    // The second predicate is the upper lane's, or else the opposite of the first.
    if answers.len() < results.len() {
        answers.push(code.derive([answers[0]], |[answer]| answer ^ 1));
    }
    if let (Some(combine), &[b]) = (combine, other) {
        answers.iter().for_each(|&a| code.push(combine(Binary { to: a, a, b, mask: 1 })));
    }
    match (result, &results[..]) {
        (None, _) => code.copy(&results, &answers),
        (Some(result), &[to]) => {
            let bits = result.bits() / lanes;
            let yes =
                if let Kind::Float(format, _) = result { format.nearest(1.0) } else { mask(bits) };
            let upper = if lanes == 2 { yes << bits } else { 0 };
            code.pure(to, [answers[0], answers[answers.len() - 1]], move |[low, high]| {
                (low & 1).wrapping_neg() & yes | (high & 1).wrapping_neg() & upper
            });
        }
        _ => return None,
    }
    Some(())
}

fn classify(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    // Whether it holds for a subnormal number, for another finite one, for infinity and for a NaN.
    let holds = decoder.find(|word| match word {
        "finite" => Some([true, true, false, false]),
        "infinite" => Some([false, false, true, false]),
        "number" => Some([true, true, true, false]),
        "notanumber" => Some([false, false, false, true]),
        // PTX counts zero as normal.
        "normal" => Some([false, true, false, false]),
        "subnormal" => Some([true, false, false, false]),
        _ => None,
    })?;
    let (Kind::Float(format, 1), [to, from]) = (decoder.kind()?, decoder.registers()?) else {
        return None;
    };
    code.pure(to, [from], move |[bits]| {
        let class = match format.value(bits) {
            _ if format.is_subnormal(bits) => 0,
            value if value.is_finite() => 1,
            value if value.is_infinite() => 2,
            _ => 3,
        };
        holds[class].into()
    });
    Some(())
}

/// `slct`
fn select(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let (_, by, flush) = (decoder.kind()?, decoder.kind()?, decoder.take("ftz"));
    let [to, yes, no, sign] = decoder.registers()?;
    let condition = match by {
        Kind::Integer(Integer::S32) => code.derive([sign], |[sign]| !sign >> 31 & 1),
        Kind::Float(F32, 1) => code.derive([sign], move |[sign]| {
            (Unit { flush, ..Unit::new(F32) }.value(sign) >= 0.0).into()
        }),
        _ => return None,
    };
    code.push(Op::Select { to, condition, yes, no });
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    match decoder.opcode() {
        Opcode::Setp => set(code, decoder, None),
        Opcode::Set => decoder.kind().and_then(|result| set(code, decoder, Some(result))),
        Opcode::Testp => classify(code, decoder),
        _ => select(code, decoder),
    }
}
