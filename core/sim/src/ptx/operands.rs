//! Puts an instruction's operands into registers: names, numbers, sums, vectors and addresses.

use super::{
    decoder::Argument,
    scopes::{Binding, Scopes},
    special,
};
use crate::{
    address::Space,
    code::CodeBuilder,
    program::{Binary, Op, Reg},
    stop::{Result, Stop},
};
use ptx_explorer_grammar::shipped;
use ptx_explorer_ptx::{Constant, Expression, Instruction, Opcode, Operand, ScalarType};

const AXES: [&str; 4] = ["x", "y", "z", "w"];
const COLOURS: [&str; 4] = ["r", "g", "b", "a"];

/// A name that the module gives a value: a variable, or a function.
#[derive(Debug, Clone, Copy)]
pub struct Symbol {
    /// In its own space.
    pub address: u64,
    pub space: Space,
    /// The size of its elements, where that is known.
    pub stride: Option<u64>,
}

/// The code of a function, or of a piece of inline asm, with all that its operands can name.
pub struct Assembler<'c> {
    pub code: &'c mut CodeBuilder,
    pub scopes: Scopes,
    pub symbols: &'c dyn Fn(&str) -> Option<Symbol>,
}

/// A value, and the state space that it points into if it comes from a variable's name.
type Pointer = (Reg, Option<Space>);

fn unreadable(text: &str) -> Stop {
    let text: String = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let shown: String = text.chars().take(60).collect();
    Stop::malformed(format!("`{shown}` cannot be read as an operand"))
        .help("look for a missing `,` or `;`")
}

/// The type that a number has as the operand at this position.
fn number_type(
    Instruction { name, operands, .. }: &Instruction<'_>,
    at: usize,
) -> Option<ScalarType> {
    match name.opcode {
        Opcode::Slct if at < 3 => name.types().next(),
        // Each element is narrower than the type.
        Opcode::Mov if name.vector_length().is_none() && operands[at].elements().len() > 1 => None,
        _ => name.types().last(),
    }
}

/// The value of an operand that names nothing.
pub fn constant(operand: &Operand<'_>) -> Option<Constant> {
    let evaluate = |text: &str| match Expression::parse(text)? {
        Expression::Constant(value) => Some(value),
        _ => None,
    };
    match *operand {
        Operand::Number(word) | Operand::Symbol(word) => Constant::parse(word),
        Operand::Not(word) => Constant::parse(word).and_then(|_| evaluate(&format!("!{word}"))),
        Operand::Sum(a, b) => Constant::parse(a).and_then(|_| evaluate(&format!("{a}+{b}"))),
        Operand::Difference(a, b) => evaluate(&format!("{a}- {b}")),
        Operand::List(ref inner) if inner.len() == 1 => constant(&inner[0]),
        Operand::Unknown(text) => evaluate(text),
        _ => None,
    }
}

/// The name and the offset of an address such as `[name + 8]`.
pub fn named_address<'a>(operand: &Operand<'a>) -> Option<(&'a str, u64)> {
    let Operand::Address(items) = operand else { return None };
    match items[..] {
        [Operand::Register(name) | Operand::Symbol(name)] => Some((name, 0)),
        [Operand::Sum(name, offset)] => Some((name, Constant::parse(offset)?.integer()?)),
        [Operand::Unknown(text)] => match Expression::parse(text)? {
            Expression::Offset { name, offset } => Some((name, offset)),
            _ => None,
        },
        _ => None,
    }
}

impl Assembler<'_> {
    pub fn find(&mut self, name: &str) -> Option<Binding> {
        self.scopes.find(self.code, name).or_else(|| {
            let Symbol { address, space, stride } = (self.symbols)(name)?;
            Some(Binding::Variable { address: self.code.address(address, space), space, stride })
        })
    }

    fn special(&mut self, name: &str) -> Result<Vec<Reg>> {
        if let Some(register) = special::read(self.code, name) {
            return Ok(vec![register]);
        }
        let axes = AXES.iter().map(|axis| special::read(self.code, &format!("{name}.{axis}")));
        axes.collect::<Option<_>>().ok_or_else(|| {
            match shipped().special_register(name).is_some() {
                true => Stop::unsupported(format!("`{name}`")),
                false => Stop::malformed(format!("`{name}` is not declared")),
            }
        })
    }

    /// The registers of a word, and the state space if it is a variable's name.
    fn word(&mut self, word: &str) -> Result<(Vec<Reg>, Option<Space>)> {
        if let Some(value) = Constant::parse(word) {
            return Ok((vec![self.code.constant(value.bits(None))], None));
        }
        let (whole, part) = word.split_once('.').map_or((word, None), |(a, b)| (a, Some(b)));
        let registers = match (self.find(whole), part) {
            (Some(Binding::Variable { address, space, .. }), None) => {
                return Ok((vec![address], Some(space)));
            }
            (Some(Binding::Register { words, .. }), None) => words,
            (Some(Binding::Register { words, ty }), Some(part)) => {
                let lane = AXES.iter().chain(&COLOURS).position(|&name| name == part);
                let lane = lane.filter(|_| words.len() > 1 && ty.bits() <= 64);
                let register = lane.and_then(|lane| words.get(lane % AXES.len()));
                let missing = || Stop::malformed(format!("`{whole}` has no part `.{part}`"));
                vec![*register.ok_or_else(missing)?]
            }
            (Some(_), _) => return Err(unreadable(word)),
            (None, None) if word == "_" => vec![self.code.sink()],
            (None, _) if word.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                return Err(unreadable(word));
            }
            (None, _) => self.special(word)?,
        };
        Ok((registers, None))
    }

    fn scalar(&mut self, word: &str) -> Result<Pointer> {
        match self.word(word)? {
            (registers, space) if registers.len() == 1 => Ok((registers[0], space)),
            _ => Err(Stop::malformed(format!("`{word}` is a vector, and one value belongs here"))),
        }
    }

    pub fn register(&mut self, word: &str) -> Result<Reg> {
        Ok(self.scalar(word)?.0)
    }

    pub fn binary(&mut self, make: fn(Binary) -> Op, a: Reg, b: Reg) -> Reg {
        let to = self.code.register();
        self.code.push(make(Binary { to, a, b, mask: u64::MAX }));
        to
    }

    pub fn offset(&mut self, base: Reg, offset: u64) -> Reg {
        if offset == 0 {
            return base;
        }
        if self.code.is_constant(base) {
            return self.code.displaced(base, offset);
        }
        let offset = self.code.constant(offset);
        self.binary(Op::Add, base, offset)
    }

    /// The address of `array[register + index]`.
    fn element(&mut self, array: &str, register: Option<&str>, index: u64) -> Result<Pointer> {
        let Some(Binding::Variable { address, space, stride: Some(stride) }) = self.find(array)
        else {
            return Err(Stop::malformed(format!("`{array}` is not declared as an array")));
        };
        let mut address = self.offset(address, index.wrapping_mul(stride));
        if let Some(name) = register {
            let bits = match self.find(name) {
                Some(Binding::Register { ty, .. }) => ty.bits().min(64),
                _ => 32,
            };
            let (b, to) = (self.register(name)?, self.code.register());
            let three = Binary { to, a: address, b, mask: u64::MAX };
            self.code.push(Op::Index { three, scale: stride, unused: 64 - bits });
            address = to;
        }
        Ok((address, Some(space)))
    }

    /// An operand that is one value. `ty` is for a number.
    pub fn value(&mut self, operand: &Operand<'_>, ty: Option<ScalarType>) -> Result<Pointer> {
        if let Some(value) = constant(operand) {
            return Ok((self.code.constant(value.bits(ty)), None));
        }
        let (a, b, make): (_, _, fn(Binary) -> Op) = match *operand {
            Operand::Register(word) | Operand::Number(word) | Operand::Symbol(word) => {
                return self.scalar(word);
            }
            Operand::Not(predicate) => (predicate, "1", Op::Xor),
            Operand::Sum(a, b) => (a, b, Op::Add),
            Operand::Difference(a, b) => (a, b, Op::Sub),
            Operand::Unknown(text) => {
                return match Expression::parse(text) {
                    Some(Expression::Offset { name, offset }) => {
                        let (base, space) = self.scalar(name)?;
                        Ok((self.offset(base, offset), space))
                    }
                    Some(Expression::Element { array, register, index }) => {
                        self.element(array, register, index)
                    }
                    _ => Err(unreadable(text)),
                };
            }
            _ => return Err(Stop::malformed("brackets stand where one value belongs")),
        };
        let ((a, space), b) = (self.scalar(a)?, self.register(b)?);
        let adds_nothing = self.code.is_constant(b) && self.code.frame[b] == 0;
        Ok((if adds_nothing { a } else { self.binary(make, a, b) }, space))
    }

    /// Those of one value, of a vector in braces, or of a vector register.
    pub fn registers(&mut self, operand: &Operand<'_>, ty: Option<ScalarType>) -> Result<Vec<Reg>> {
        let mut all = Vec::new();
        for element in operand.elements() {
            match *element {
                Operand::Register(word) | Operand::Symbol(word) => all.extend(self.word(word)?.0),
                _ => all.push(self.value(element, ty)?.0),
            }
        }
        Ok(all)
    }

    /// Where an instruction takes a generic address, a variable's name stands for its own.
    fn address(&mut self, base: &Operand<'_>, is_generic: bool) -> Result<Reg> {
        Ok(match self.value(base, None)? {
            (pointer, Some(space)) if is_generic && space.window().is_some() => {
                self.code.derive([pointer], move |[pointer]| space.to_generic(pointer))
            }
            (pointer, _) => pointer,
        })
    }

    /// The operand at a position.
    pub fn argument(&mut self, instruction: &Instruction<'_>, at: usize) -> Result<Argument> {
        let (name, operand) = (instruction.name, &instruction.operands[at]);
        let (ty, is_generic) = (number_type(instruction, at), name.spaces().next().is_none());
        let takes_addresses = matches!(name.opcode, Opcode::Mov | Opcode::Cvta | Opcode::Mapa);
        Ok(match operand {
            Operand::Pair(pair) => {
                Argument::Pair(self.value(&pair[0], ty)?.0, self.value(&pair[1], ty)?.0)
            }
            Operand::Vector(_) => Argument::Vector(self.registers(operand, ty)?),
            Operand::Address(items) => match &items[..] {
                [base] => Argument::Address(self.address(base, is_generic)?, Vec::new()),
                [map, coordinates] => {
                    Argument::Address(self.address(map, true)?, self.registers(coordinates, None)?)
                }
                _ => return Err(Stop::unsupported(format!("`{name}`"))),
            },
            Operand::Unknown(text) if text.ends_with(']') && !takes_addresses => {
                Argument::Address(self.address(operand, is_generic)?, Vec::new())
            }
            _ => match &self.registers(operand, ty)?[..] {
                &[one] => Argument::Register(one),
                several => Argument::Vector(several.to_vec()),
            },
        })
    }
}
