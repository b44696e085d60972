//! The meaning of PTX instructions, with a file for each family.
//!
//! A family's function takes a [`Line`] apart and emits what it does. It answers `None` for
//! anything that it does not know, and so does a modifier that nobody took: nothing is guessed.

mod barriers;
mod bits;
mod compare;
mod convert;
mod copies;
mod fences;
mod floats;
mod integers;
mod line;
mod matrix;
mod mbarrier;
mod memory;
mod moves;
mod special;
mod tensor;
mod tensormap;
mod warp;
mod wgmma;

pub use convert::float_to_integer;
pub use fences::fence;
pub use memory::{Semantics, generic, transfer};
pub use wgmma::settle_accumulator;

use crate::{
    compile::{CodeBuilder, Label},
    machine::Order,
    program::{Binary, Op, Reg},
    stop::Stop,
};
use line::{Argument, Line};
use ptx_explorer_ptx::{Instruction, Operand, Statement, Token, TokenKind};
use std::collections::HashMap;

/// How many registers one `.reg name<N>` may declare.
const MAX_DECLARED: usize = 4096;

/// What a pair of braces declares.
#[derive(Default)]
struct Scope {
    registers: HashMap<String, Reg>,
    labels: HashMap<String, Label>,
}

struct Assembler<'c> {
    code: &'c mut CodeBuilder,
    symbols: &'c HashMap<String, u64>,
    /// The open ones, outermost first.
    scopes: Vec<Scope>,
}

fn decode(code: &mut CodeBuilder, line: &mut Line<'_>) -> Option<()> {
    match line.name {
        "mov" | "selp" | "cvta" | "isspacep" | "mapa" | "getctarank" => moves::decode(code, line),
        "setp" | "set" | "slct" | "testp" => compare::decode(code, line),
        "cvt" => convert::decode(code, line),
        "ld" | "ldu" | "st" | "atom" | "red" if !line.has("async") => memory::decode(code, line),
        "fence" | "membar" => fences::decode(code, line),
        "bar" | "barrier" | "setmaxnreg" | "nanosleep" | "exit" | "trap" => {
            barriers::decode(code, line)
        }
        "mbarrier" => mbarrier::decode(code, line),
        "cp" if line.has("tensor") => tensor::decode(code, line),
        "cp" | "st" => copies::decode(code, line),
        "shfl" | "vote" | "match" | "redux" | "elect" | "activemask" => warp::decode(code, line),
        "ldmatrix" | "stmatrix" | "movmatrix" | "mma" => matrix::decode(code, line),
        "tensormap" => tensormap::decode(code, line),
        "wgmma" => wgmma::decode(code, line),
        "createpolicy" => special::policy(code, line),
        // Hints, and what matters only between grids.
        "prefetch" | "prefetchu" | "applypriority" | "griddepcontrol" | "pmevent" => {
            line.ignore_modifiers();
            Some(())
        }
        _ if line.is_on_floats() => floats::decode(code, line),
        "popc" | "clz" | "brev" | "bfind" | "bfe" | "bfi" | "bmsk" | "szext" | "fns" | "prmt"
        | "shf" | "lop3" => bits::decode(code, line),
        _ => integers::decode(code, line),
    }
}

/// The semantics and the scope of a fence, or of an access that is atomic.
pub fn order_of(opcode: &str) -> Order {
    let mut line = Line::new(opcode, Vec::new());
    let is_fence = matches!(line.name, "fence" | "membar");
    line.order(if is_fence { Order::ACQUIRE_RELEASE } else { Order::RELAXED })
}

/// `is_double` is for a decimal fraction, whose type is its instruction's.
fn number(text: &str, is_double: bool) -> Option<u64> {
    let (digits, negative) = text.strip_prefix('-').map_or((text, false), |digits| (digits, true));
    let digits = digits.strip_suffix('U').unwrap_or(digits).to_ascii_lowercase();
    let value = match digits.split_at_checked(2).unwrap_or(("", &digits)) {
        ("0x", hex) => u64::from_str_radix(hex, 16).ok()?,
        ("0b", binary) => u64::from_str_radix(binary, 2).ok()?,
        ("0f" | "0d", bits) => {
            return Some(
                u64::from_str_radix(bits, 16).ok()?
                    ^ u64::from(negative) << (4 * bits.len().min(16) - 1),
            );
        }
        _ if digits.contains(['.', 'e']) => {
            let real: f64 = text.parse().ok()?;
            return Some(if is_double { real.to_bits() } else { (real as f32).to_bits().into() });
        }
        _ => u64::from_str_radix(&digits, if digits.starts_with('0') { 8 } else { 10 }).ok()?,
    };
    Some(if negative { value.wrapping_neg() } else { value })
}

fn label_name(statement: &Statement) -> Option<&str> {
    statement.text().strip_suffix(':').map(str::trim)
}

impl Assembler<'_> {
    /// A label may be used before it is defined, so a scope's are found when it opens.
    fn open(&mut self, registers: HashMap<String, Reg>, rest: &[Statement]) {
        let (mut labels, mut depth) = (HashMap::new(), 0);
        for statement in rest {
            match (statement.text(), label_name(statement)) {
                ("}", _) if depth == 0 => break,
                ("}", _) => depth -= 1,
                ("{", _) => depth += 1,
                (_, Some(name)) if depth == 0 => {
                    labels.insert(name.to_owned(), self.code.label());
                }
                _ => {}
            }
        }
        self.scopes.push(Scope { registers, labels });
    }

    fn declare(&mut self, statement: &Statement) -> Option<()> {
        let (types, names) =
            statement.text().trim_end_matches(';').split_at(statement.text().rfind('.')?);
        let names = names.split_once(' ').filter(|_| !types.contains(".v"))?.1;
        for name in names.split(',').map(str::trim) {
            let all = match name.split_once('<') {
                Some((stem, count)) => {
                    let count = count
                        .strip_suffix('>')?
                        .trim()
                        .parse()
                        .ok()
                        .filter(|&count| count <= MAX_DECLARED)?;
                    (0..count).map(|at: usize| format!("{}{at}", stem.trim())).collect()
                }
                None => vec![name.to_owned()],
            };
            for name in all {
                let register = self.code.register();
                self.code.steering.push(register);
                self.code.predicates.extend(statement.text().contains(".pred").then_some(register));
                self.scopes.last_mut()?.registers.insert(name, register);
            }
        }
        Some(())
    }

    fn named(&mut self, name: &str, is_double: bool) -> Option<Reg> {
        if let Some(&register) =
            self.scopes.iter().rev().find_map(|scope| scope.registers.get(name))
        {
            return Some(register);
        }
        let value = match name {
            "_" => return Some(self.code.register()),
            "WARP_SZ" => 32,
            _ if name.starts_with('%') => return special::read(self.code, name),
            _ => number(name, is_double).or_else(|| self.symbols.get(name).copied())?,
        };
        Some(self.code.constant(value))
    }

    fn compound(&mut self, tokens: &[Token<'_>], is_double: bool) -> Option<Argument> {
        let texts: Vec<_> = tokens.iter().map(|token| token.text).collect();
        let mut named = |name| self.named(name, is_double);
        let (a, b, make): (_, _, fn(Binary) -> Op) = match texts[..] {
            [a, "|", b] => return Some(Argument::Pair(named(a)?, named(b)?)),
            ["!", predicate] => (named(predicate)?, named("1")?, Op::Xor),
            [a, "+", b] => (named(a)?, named(b)?, Op::Add),
            [a, "-", b] => (named(a)?, named(b)?, Op::Sub),
            [a, b] if tokens[1].kind == TokenKind::Number && b.starts_with('-') => {
                (named(a)?, named(b)?, Op::Add)
            }
            _ => return None,
        };
        let to = self.code.register();
        self.code.push(make(Binary { to, a, b, mask: u64::MAX }));
        Some(Argument::Register(to))
    }

    fn argument(&mut self, operand: &Operand<'_>, is_double: bool) -> Option<Argument> {
        Some(match operand {
            Operand::Register(name) | Operand::Number(name) | Operand::Symbol(name) => {
                Argument::Register(self.named(name, is_double)?)
            }
            Operand::Compound(tokens) => self.compound(tokens, is_double)?,
            Operand::Vector(items) => Argument::Vector(
                items
                    .iter()
                    .map(|item| self.argument(item, is_double)?.register())
                    .collect::<Option<_>>()?,
            ),
            Operand::Address(items) => {
                let items = items
                    .iter()
                    .map(|item| self.argument(item, is_double))
                    .collect::<Option<Vec<_>>>()?;
                let (base, coordinates) = items.split_first().filter(|_| items.len() <= 2)?;
                Argument::Address(
                    base.register()?,
                    coordinates.first().map_or(Some(Vec::new()), Argument::registers)?,
                )
            }
        })
    }

    fn label(&self, name: &str) -> Option<Label> {
        self.scopes.iter().rev().find_map(|scope| scope.labels.get(name).copied())
    }

    fn instruction(&mut self, instruction: &Instruction<'_>) -> Option<()> {
        if let ("bra" | "bra.uni", [Operand::Symbol(target) | Operand::Register(target)]) =
            (instruction.opcode, &instruction.operands[..])
        {
            self.code.push(Op::Jump(self.label(target)?));
            return Some(());
        }
        let is_double = instruction.opcode.ends_with("f64");
        let arguments =
            instruction.operands.iter().map(|operand| self.argument(operand, is_double));
        let mut line = Line::new(instruction.opcode, arguments.collect::<Option<_>>()?);
        decode(self.code, &mut line).filter(|()| line.is_understood())
    }

    fn guarded(&mut self, instruction: &Instruction<'_>) -> Option<()> {
        let (taken, skipped) = (self.code.label(), self.code.label());
        if let Some((predicate, negated)) = instruction.guard {
            let (condition, (yes, no)) = (
                self.named(predicate, false)?,
                if negated { (skipped, taken) } else { (taken, skipped) },
            );
            self.code.push(Op::Branch { condition, yes, no });
        }
        self.code.place(taken);
        let start = self.code.here();
        if self.instruction(instruction).is_none() {
            let special = instruction.operands.iter().find_map(|operand| match operand {
                Operand::Register(name)
                    if instruction.opcode.starts_with("mov")
                        && self.named(name, false).is_none() =>
                {
                    Some(format!(" of `{name}`"))
                }
                _ => None,
            });
            self.code.refuse(
                start,
                Stop::unsupported(format!(
                    "`{}`{}",
                    instruction.opcode,
                    special.unwrap_or_default()
                )),
            );
        }
        self.code.place(skipped);
        Some(())
    }

    fn statement(&mut self, statement: &Statement, rest: &[Statement]) -> Option<()> {
        match (statement.text(), label_name(statement)) {
            ("{", _) => self.open(HashMap::new(), rest),
            ("}", _) if self.scopes.len() > 1 => drop(self.scopes.pop()),
            (";", _) => {}
            (_, Some(name)) => self.code.place(self.label(name)?),
            (text, _) if text.starts_with(".pragma") || text.starts_with(".loc ") => {}
            (text, _) if text.starts_with(".reg") => self.declare(statement)?,
            _ => self.guarded(&statement.instruction()?)?,
        }
        Some(())
    }
}

/// Emits statements whose outer registers are `bound`. `symbols` has the module's variables.
pub fn assemble(
    code: &mut CodeBuilder,
    statements: &[Statement],
    bound: HashMap<String, Reg>,
    symbols: &HashMap<String, u64>,
) {
    let mut assembler = Assembler { code, symbols, scopes: Vec::new() };
    assembler.open(bound, statements);
    for (at, statement) in statements.iter().enumerate() {
        let start = assembler.code.here();
        if assembler.statement(statement, &statements[at + 1..]).is_none() {
            assembler.code.refuse(
                start,
                Stop::unsupported(format!("`{}`", statement.text().replace("%$", "$"))),
            );
        }
    }
}
