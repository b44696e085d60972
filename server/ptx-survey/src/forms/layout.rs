//! The written ways to list an instruction's operands, and what they come to for one name.
//! `docs/maintainers/grammar.md` gives their notation.

use ptx_explorer_measured::grammar::{Kind, Usual};
use ptx_explorer_ptx::{ScalarType, StateSpace, vector_length};

const LONGEST_VECTOR: i64 = 256;

/// One operand of a probe.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Arg {
    Scalar(Usual),
    Vector(Usual, u16),
    Address(Usual, Vec<Arg>),
    Pair(Box<[Arg; 2]>),
}

/// As the prober declares it.
pub fn text_of(usual: Usual) -> String {
    match usual {
        Usual::Integer(value) => value.to_string(),
        Usual::Of(Kind::Single) => "0f3f800000".into(),
        Usual::Of(Kind::Double) => "1.0".into(),
        Usual::Of(Kind::Selected) => "%b32.b0".into(),
        Usual::Of(Kind::Param) => "argument".into(),
        Usual::Of(Kind::KernelParam) => "param".into(),
        Usual::Of(kind) if kind.bits().is_some() => format!("%{}", kind.name()),
        Usual::Of(kind) => kind.name().into(),
    }
}

pub fn vector_text(element: &str, length: u16) -> String {
    format!("{{{}}}", vec![element; length.into()].join(","))
}

impl Arg {
    /// Itself, unless it is a pair, and then those within it.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Pair(halves) => halves.iter().flat_map(Self::leaves).collect(),
            Self::Address(_, rest) => {
                [self].into_iter().chain(rest.iter().flat_map(Self::leaves)).collect()
            }
            _ => vec![self],
        }
    }

    /// `other` is asked for another text for each of the leaves in turn. For an address of several
    /// parts, that is of its first.
    pub fn spell(&self, other: &mut dyn FnMut() -> Option<String>) -> String {
        match self {
            Self::Scalar(atom) => other().unwrap_or_else(|| text_of(*atom)),
            Self::Vector(atom, length) => {
                other().unwrap_or_else(|| vector_text(&text_of(*atom), *length))
            }
            Self::Address(atom, rest) if rest.is_empty() => {
                other().unwrap_or_else(|| format!("[{}]", text_of(*atom)))
            }
            Self::Address(atom, rest) => {
                let first = other().unwrap_or_else(|| text_of(*atom));
                rest.iter().fold(format!("[{first}"), |text, arg| text + "," + &arg.spell(other))
                    + "]"
            }
            Self::Pair(halves) => format!("{}|{}", halves[0].spell(other), halves[1].spell(other)),
        }
    }
}

/// An instruction, in which the leaf of some number may have another text.
pub fn statement(name: &str, args: &[Arg], changed: Option<(usize, &str)>) -> String {
    let mut numbers = 0..;
    let mut other = || {
        changed.filter(|(leaf, _)| numbers.next() == Some(*leaf)).map(|(_, text)| text.to_owned())
    };
    let operands: Vec<String> = args.iter().map(|arg| arg.spell(&mut other)).collect();
    format!("{name} {};", operands.join(","))
}

/// The pieces between the commas that stand outside square brackets.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_cut = move |c: char| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == ',' && depth == 0
    };
    text.split(is_cut).map(str::trim).filter(|piece| !piece.is_empty())
}

/// The modifiers of one name, which decide its operands.
pub struct Modifiers<'a> {
    words: &'a [&'a str],
    /// The bits of each type among them.
    types: Vec<i64>,
}

impl<'a> Modifiers<'a> {
    pub fn new(words: &'a [&'a str]) -> Self {
        let types = words.iter().filter_map(|word| Some(ScalarType::parse(word)?.bits().into()));
        Self { words, types: types.collect() }
    }

    /// A name that lacks the type has its last one there.
    fn bits(&self, position: &str) -> Result<i64, String> {
        let position: usize =
            position.parse().map_err(|_| format!("`{position}` is no type's position"))?;
        Ok(self.types.get(position).or(self.types.last()).copied().unwrap_or(32))
    }

    fn variable(&self, name: &str) -> Result<i64, String> {
        let find = |read: &dyn Fn(&str) -> Option<i64>| {
            self.words.iter().find_map(|word| read(word)).unwrap_or(1)
        };
        let of_shape = |at: usize| {
            find(&|word| word.strip_prefix('m')?.split(['n', 'k']).nth(at)?.parse().ok())
        };
        Ok(match name.split_at_checked(1).ok_or("an operator lacks its operand")? {
            ("v", "") => find(&|word| vector_length(word)?.try_into().ok()),
            ("x", "") => find(&|word| word.strip_prefix('x')?.parse().ok()),
            ("d", "") => find(&|word| word.strip_suffix('d')?.parse().ok()),
            ("s", "") => find(&|word| (word == "sp" || word.starts_with("sp::")).then_some(2)),
            ("m", "") => of_shape(0),
            ("n", "") => of_shape(1),
            ("k", "") => of_shape(2),
            ("u", position) => (32 / self.bits(position)?).max(1),
            _ => name.parse().map_err(|_| format!("`{name}` is no variable"))?,
        })
    }

    /// From left to right.
    fn length(&self, formula: &str) -> Result<u16, String> {
        let operators = ['*', '/', '+', '-'];
        let mut value = 0;
        for (operator, name) in
            ["+"].into_iter().chain(formula.matches(operators)).zip(formula.split(operators))
        {
            let operand = self.variable(name)?;
            value = match operator {
                "*" => value * operand,
                "/" => value / operand.max(1),
                "+" => value + operand,
                _ => value - operand,
            };
        }
        Ok(value.clamp(1, LONGEST_VECTOR) as u16)
    }

    fn atom(&self, text: &str) -> Result<Usual, String> {
        let register = |bits: i64| Usual::Of(Kind::of_width(bits as u32).unwrap_or(Kind::B8));
        Ok(match text.split_at_checked(1).ok_or("an operand is empty")? {
            ("T", position) => register(self.bits(position)?),
            ("W", position) => register(2 * self.bits(position)?),
            ("A", position) => {
                let space = self
                    .words
                    .iter()
                    .filter_map(|word| StateSpace::parse(word))
                    .nth(position.parse().unwrap_or(0));
                register(if matches!(space, Some(StateSpace::Shared | StateSpace::ClusterShared)) {
                    32
                } else {
                    64
                })
            }
            ("R", position) => register(self.bits(position)?.max(32)),
            _ => (text.parse().ok().map(Usual::Integer).or(Kind::parse(text).map(Usual::Of)))
                .ok_or_else(|| format!("`{text}` is no operand"))?,
        })
    }

    fn arg(&self, text: &str) -> Result<Arg, String> {
        let within = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        if let Some(inner) = within('[', ']') {
            let mut parts = pieces(inner);
            let first = self.atom(parts.next().unwrap_or_default())?;
            return Ok(Arg::Address(
                first,
                parts.map(|part| self.arg(part)).collect::<Result<_, _>>()?,
            ));
        }
        if let Some((first, second)) = text.split_once('|') {
            return Ok(Arg::Pair(Box::new([self.arg(first)?, self.arg(second)?])));
        }
        let braced = within('{', '}');
        let Some((element, formula)) = braced.unwrap_or(text).split_once('*') else {
            return Ok(Arg::Scalar(self.atom(text)?));
        };
        Ok(match (self.atom(element)?, self.length(formula)?) {
            (atom, 1) if braced.is_none() => Arg::Scalar(atom),
            (atom, length) => Arg::Vector(atom, length),
        })
    }

    /// `text` without its conditions, if they hold.
    fn if_due<'t>(&self, text: &'t str) -> Option<&'t str> {
        let has_any = |words: &str| words.split('|').any(|word| self.words.contains(&word));
        let (text, unless) = text.split_once(" unless ").unwrap_or((text, ""));
        let (text, only) =
            text.split_once(" if ").map_or((text, None), |(text, only)| (text, Some(only)));
        (only.is_none_or(has_any) && !has_any(unless)).then_some(text)
    }

    /// Every list of operands that some of `layouts` stand for, each once.
    pub fn lists(&self, layouts: &[String]) -> Result<Vec<Vec<Arg>>, String> {
        let mut all: Vec<Vec<Arg>> = Vec::new();
        for layout in layouts {
            let (condition, operands) = layout.split_once(": ").unwrap_or(("", layout));
            if self.if_due(&format!(" {condition}")).is_none() {
                continue;
            }
            let mut lists = vec![Vec::new()];
            for piece in pieces(operands) {
                let mut ways = Vec::from_iter(piece.starts_with('?').then_some(None));
                for way in
                    piece.trim_start_matches('?').split(" or ").filter_map(|way| self.if_due(way))
                {
                    ways.push(Some(self.arg(way)?));
                }
                if !ways.is_empty() {
                    let extended = |list: &Vec<Arg>| {
                        Vec::from_iter(
                            ways.iter().map(|way| list.iter().chain(way).cloned().collect()),
                        )
                    };
                    lists = lists.iter().flat_map(extended).collect();
                }
            }
            for list in lists {
                if !all.contains(&list) {
                    all.push(list);
                }
            }
        }
        Ok(all)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(name: &str, layouts: &[&str]) -> Vec<String> {
        let words: Vec<&str> = name.split('.').skip(1).collect();
        let layouts: Vec<String> = layouts.iter().map(|&layout| layout.into()).collect();
        let lists = Modifiers::new(&words).lists(&layouts).unwrap();
        lists.iter().map(|args| statement("", args, None).replace(['%', ' ', ';'], "")).collect()
    }

    #[test]
    fn operands_follow_the_modifiers() {
        let load = ["T0*v, [b64], b64 if L2::cache_hint"];
        assert_eq!(spelt("ld.u16", &load), ["b16,[b64]"]);
        assert_eq!(spelt("ld.L2::cache_hint.v2.f64", &load), ["{b64,b64},[b64],b64"]);
        assert_eq!(spelt("mma.sp.m16n8k32.f32.f16", &["{R1*m*k/32/u1/s}"]), ["{b32,b32,b32,b32}"]);
        assert_eq!(spelt("x.2d", &["[b64, {b32*d}]"]), ["[b64,{b32,b32}]"]);
    }

    #[test]
    fn each_way_makes_a_list() {
        assert_eq!(
            spelt("x", &["pred or pred|pred, ?7"]),
            ["pred", "pred,7", "pred|pred", "pred|pred,7"]
        );
        assert_eq!(spelt("x.a", &["if b: b8", "unless b: b16", "b16"]), ["b16"]);
    }
}
