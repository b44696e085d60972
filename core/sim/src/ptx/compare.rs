//! `setp`, `set`, `slct` and `testp`.

use super::decoder::{Decoder, Kind};
use crate::{
    bits::mask,
    code::CodeBuilder,
    float::{self, Unit},
    program::{Op, Reg},
};
use ptx_explorer_ptx::Opcode;

/// Takes the two operands, and which of their packed lanes to compare.
type Test = Box<dyn Fn(u64, u64, u32) -> bool>;

fn test(decoder: &mut Decoder<'_>, kind: Kind) -> Option<Test> {
    Some(match kind {
        Kind::Integer(ty) => {
            let names = ["eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs"];
            let holds = match decoder.pick(&names)? {
                "eq" => i128::eq,
                "ne" => i128::ne,
                "lt" | "lo" => i128::lt,
                "le" | "ls" => i128::le,
                "gt" | "hi" => i128::gt,
                _ => i128::ge,
            };
            Box::new(move |a, b, _| holds(&ty.value(a), &ty.value(b)))
        }
        Kind::Float(format, _) => {
            let (unit, bits) =
                (Unit { flush: decoder.take("ftz"), ..Unit::new(format) }, format.bits());
            let holds = decoder.find(|word| {
                float::comparison(&match (word, word.strip_suffix('u')) {
                    ("num", _) => "ord".into(),
                    ("nan", _) => "uno".into(),
                    (_, Some(unordered)) => format!("u{unordered}"),
                    (ordered, None) => format!("o{ordered}"),
                })
            })?;
            let value = move |packed: u64, lane| unit.value(packed >> (lane * bits) & mask(bits));
            Box::new(move |a, b, lane| holds(value(a, lane), value(b, lane)))
        }
    })
}

/// `result` is the type of a `set`. Either may combine each answer with a predicate.
fn set(code: &mut CodeBuilder, decoder: &mut Decoder<'_>, result: Option<Kind>) -> Option<()> {
    let kind = decoder.kind()?;
    let (holds, lanes) =
        (test(decoder, kind)?, if let Kind::Float(_, lanes) = kind { lanes } else { 1 });
    let combination = decoder.pick(&["and", "or", "xor"]);
    let combine: fn(bool, bool) -> bool = match combination {
        Some("and") => |a, b| a & b,
        Some("or") => |a, b| a | b,
        Some(_) => |a, b| a ^ b,
        None => |a, _| a,
    };
    let (results, sources) = decoder.arguments.split_first()?;
    let sources = sources.iter().map(|one| one.register()).collect::<Option<Vec<Reg>>>()?;
    (sources.len() == 2 + usize::from(combination.is_some())).then_some(())?;
    let from = [sources[0], sources[1], sources[sources.len() - 1]];
    // The second answer is the upper lane's, or else the opposite of the first.
    let answers = move |[a, b, other]: [u64; 3]| {
        let first = holds(a, b, 0);
        [first, if lanes == 2 { holds(a, b, 1) } else { !first }]
            .map(|answer| u64::from(combine(answer, other & 1 == 1)))
    };
    let Some(result) = result else {
        let results = results.registers()?;
        code.push(Op::Pure(Box::new(move |r| {
            let answers = answers(from.map(|at| r[at]));
            results.iter().zip(answers).for_each(|(&to, answer)| r[to] = answer);
        })));
        return Some(());
    };
    let bits = result.bits() / lanes;
    let yes = if let Kind::Float(format, _) = result { format.nearest(1.0) } else { mask(bits) };
    code.pure(results.register()?, from, move |all| {
        let [low, high] = answers(all).map(|answer| answer * yes);
        if lanes == 2 { low | high << bits } else { low }
    });
    Some(())
}

fn classify(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    let classes = ["finite", "infinite", "number", "notanumber", "normal", "subnormal"];
    let (class, [to, from]) = (decoder.pick(&classes)?, decoder.registers()?);
    let Kind::Float(format, 1) = decoder.kind()? else { return None };
    code.pure(to, [from], move |[bits]| {
        let (value, is_tiny) = (format.value(bits), format.is_subnormal(bits));
        u64::from(match class {
            "finite" => value.is_finite(),
            "infinite" => value.is_infinite(),
            "number" => !value.is_nan(),
            "notanumber" => value.is_nan(),
            // PTX counts zero as normal.
            "normal" => value.is_finite() && (value == 0.0 || !is_tiny),
            _ => value != 0.0 && is_tiny,
        })
    });
    Some(())
}

pub fn decode(code: &mut CodeBuilder, decoder: &mut Decoder<'_>) -> Option<()> {
    match decoder.opcode() {
        Opcode::Setp => set(code, decoder, None),
        Opcode::Set => decoder.kind().and_then(|result| set(code, decoder, Some(result))),
        Opcode::Testp => classify(code, decoder),
        _ => {
            let (_, by, flush) = (decoder.kind()?, decoder.kind()?, decoder.take("ftz"));
            let (to, from) = decoder.operands(3)?;
            code.pure(to, from, move |[a, b, sign]| {
                let takes_a = match by {
                    Kind::Integer(ty) => ty.value(sign) >= 0,
                    Kind::Float(format, _) => {
                        Unit { flush, ..Unit::new(format) }.value(sign) >= 0.0
                    }
                };
                if takes_a { a } else { b }
            });
            Some(())
        }
    }
}
