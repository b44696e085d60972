//! A function with one random operation of plain IR. Its operands are parameters, loads or
//! constants, and its result is stored or returned.

use super::values::{
    aggregate, any, constant, float, integer, lanes, pointer, scalar, shaped, some_lanes, value,
    word,
};
use fastrand::Rng;
use llvm_ir_parser::Type;

struct Function<'r> {
    rng: &'r mut Rng,
    top: String,
    parameters: Vec<String>,
    lines: Vec<String>,
}

/// The right side of an instruction, and its type.
type Operation = (String, Type);

impl Function<'_> {
    fn register(&mut self, ty: &Type) -> String {
        let name = format!("%x{}", self.parameters.len());
        if self.rng.bool() {
            self.parameters.push(format!("{ty} {name}"));
        } else {
            self.parameters.push(format!("ptr {name}.at"));
            self.lines.push(format!("{name} = load {ty}, ptr {name}.at"));
        }
        name
    }

    fn operand(&mut self, ty: &Type) -> String {
        if self.rng.u32(..6) == 0 { constant(self.rng, ty) } else { self.register(ty) }
    }

    fn typed(&mut self, ty: &Type) -> String {
        format!("{ty} {}", self.operand(ty))
    }

    fn number(&mut self, is_float: bool) -> Type {
        let element = if is_float { float(self.rng) } else { integer(self.rng) };
        shaped(lanes(self.rng), element)
    }

    fn fast_math(&mut self) -> &'static str {
        self.rng.choice(["", "", "", "fast", "afn", "nnan ninf", "contract"]).unwrap()
    }

    fn arithmetic(&mut self) -> Operation {
        let is_float = self.rng.bool();
        let ty = self.number(is_float);
        let opcode = match is_float {
            true => {
                format!("{} {}", word(self.rng, "fadd fsub fmul fdiv frem fneg"), self.fast_math())
            }
            false => {
                word(self.rng, "add sub mul udiv sdiv urem srem shl lshr ashr and or xor").into()
            }
        };
        let mut text = format!("{opcode} {}", self.typed(&ty));
        if !opcode.starts_with("fneg") {
            text += &format!(", {}", self.operand(&ty));
        }
        (text, ty)
    }

    fn comparison(&mut self) -> Operation {
        let (lanes, element) = (lanes(self.rng), scalar(self.rng));
        let opcode = match element {
            Type::Int(_) | Type::Ptr(_) => {
                format!("icmp {}", word(self.rng, "eq ne ugt uge ult ule sgt sge slt sle"))
            }
            _ => format!(
                "fcmp {}",
                word(self.rng, "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno")
            ),
        };
        let ty = shaped(lanes, element);
        (
            format!("{opcode} {}, {}", self.typed(&ty), self.operand(&ty)),
            shaped(lanes, Type::Int(1)),
        )
    }

    fn cast(&mut self) -> Option<Operation> {
        let (lanes, from, to) = (lanes(self.rng), scalar(self.rng), scalar(self.rng));
        let width =
            |ty: &Type| ty.bits().unwrap_or(if ty.to_string() == "x86_fp80" { 80 } else { 128 });
        let opcodes = match (&from, &to) {
            _ if from == to => return None,
            (Type::Ptr(_), Type::Ptr(_)) => "addrspacecast",
            (Type::Ptr(_), Type::Int(_)) => "ptrtoint",
            (Type::Int(_), Type::Ptr(_)) => "inttoptr",
            (Type::Ptr(_), _) | (_, Type::Ptr(_)) => return None,
            (Type::Int(from), Type::Int(to)) if from < to => "zext sext",
            (Type::Int(_), Type::Int(_)) => "trunc",
            (Type::Int(_), _) => "sitofp uitofp",
            (_, Type::Int(_)) => "fptosi fptoui",
            _ if width(&from) == width(&to) => "bitcast",
            _ if width(&from) < width(&to) => "fpext",
            _ => "fptrunc",
        };
        let (opcode, from, to) = (word(self.rng, opcodes), shaped(lanes, from), shaped(lanes, to));
        Some((format!("{opcode} {} to {to}", self.typed(&from)), to))
    }

    fn bitcast(&mut self) -> Option<Operation> {
        let from = value(self.rng);
        let bits = from.bits()?;
        let to =
            (0..200).map(|_| value(self.rng)).find(|to| to.bits() == Some(bits) && *to != from)?;
        Some((format!("bitcast {} to {to}", self.typed(&from)), to))
    }

    fn vector(&mut self) -> Operation {
        let (count, element) = (some_lanes(self.rng), scalar(self.rng));
        let ty = shaped(Some(count), element.clone());
        let index = match self.rng.bool() {
            true => format!("i32 {}", self.rng.u32(..count)),
            false => format!("i32 {}", self.register(&Type::Int(32))),
        };
        let first = format!("{ty} {}", self.register(&ty));
        match self.rng.u32(..4) {
            0 => (format!("extractelement {first}, {index}"), element),
            1 => (format!("insertelement {first}, {}, {index}", self.typed(&element)), ty),
            2 => {
                let condition = self.typed(&shaped(Some(count), Type::Int(1)));
                (format!("select {condition}, {first}, {}", self.typed(&ty)), ty)
            }
            _ => {
                let length = some_lanes(self.rng);
                let mask: Vec<_> =
                    (0..length).map(|_| format!("i32 {}", self.rng.u32(..2 * count))).collect();
                let mask = format!("<{length} x i32> <{}>", mask.join(", "));
                (
                    format!("shufflevector {first}, {}, {mask}", self.typed(&ty)),
                    shaped(Some(length), element),
                )
            }
        }
    }

    fn movement(&mut self) -> Operation {
        let ty = any(self.rng);
        let text = match self.rng.u32(..8) {
            0 => format!(
                "select i1 {}, {}, {}",
                self.register(&Type::Int(1)),
                self.typed(&ty),
                self.typed(&ty)
            ),
            1 => {
                let (flag, first, second) =
                    (self.register(&Type::Int(1)), self.operand(&ty), self.operand(&ty));
                self.lines.push(format!("br i1 {flag}, label %other, label %join"));
                self.lines.push(
                    "other:\n  store volatile i8 0, ptr %out\n  br label %join\njoin:".into(),
                );
                format!("phi {ty} [{first}, %entry], [{second}, %other]")
            }
            2 => format!("freeze {}", self.typed(&ty)),
            3 => {
                let (address, alignment) = (pointer(self.rng), word(self.rng, "1 2 4 8 16"));
                format!("load {ty}, {address} {}, align {alignment}", self.register(&address))
            }
            4 => {
                let (address, alignment) = (pointer(self.rng), word(self.rng, "1 2 4 8 16"));
                let text = format!(
                    "store {}, {address} {}, align {alignment}",
                    self.typed(&ty),
                    self.register(&address)
                );
                return (text, Type::Void);
            }
            5 => {
                let result = any(self.rng);
                let callee = match self.rng.u32(..3) {
                    0 => self.register(&Type::Ptr(0)),
                    _ => {
                        self.top = format!("declare {result} @callee({ty})\n");
                        "@callee".into()
                    }
                };
                return (format!("call {result} {callee}({})", self.typed(&ty)), result);
            }
            6 => {
                let index = integer(self.rng);
                let base = self.register(&Type::Ptr(0));
                return (
                    format!("getelementptr {ty}, ptr {base}, {}", self.typed(&index)),
                    Type::Ptr(0),
                );
            }
            _ => {
                let whole = Type::Struct(vec![ty.clone(), aggregate(self.rng)]);
                let first = format!("{whole} {}", self.register(&whole));
                if self.rng.bool() {
                    return (format!("insertvalue {first}, {}, 0", self.typed(&ty)), whole);
                }
                format!("extractvalue {first}, 0")
            }
        };
        (text, ty)
    }

    /// `fixed` are its last arguments.
    fn call(
        &mut self,
        name: &str,
        overloads: &[&Type],
        result: Type,
        (operands, fixed): (&[&Type], &[&str]),
    ) -> Operation {
        let suffix: String = overloads.iter().map(|ty| format!(".{}", ty.mangled())).collect();
        let mut types: Vec<_> = operands.iter().map(ToString::to_string).collect();
        types.extend(fixed.iter().map(|one| one.split(' ').next().unwrap().to_owned()));
        let mut arguments: Vec<_> = operands.iter().map(|ty| self.typed(ty)).collect();
        arguments.extend(fixed.iter().map(ToString::to_string));
        self.top = format!("declare {result} @llvm.{name}{suffix}({})\n", types.join(", "));
        let flags = if result.scalar().is_float() { self.fast_math() } else { "" };
        (format!("call {flags} {result} @llvm.{name}{suffix}({})", arguments.join(", ")), result)
    }

    fn maths(&mut self) -> Operation {
        let lanes = lanes(self.rng);
        let (ty, int) = (shaped(lanes, float(self.rng)), shaped(lanes, Type::Int(32)));
        let (names, count) = match self.rng.u32(..12) {
            0..3 => ("fabs floor ceil trunc rint nearbyint round roundeven sqrt canonicalize", 1),
            3..5 => ("sin cos tan exp exp2 exp10 log log2 log10 tanh acos", 1),
            5..8 => ("minnum maxnum minimum maximum minimumnum copysign pow", 2),
            8 => ("fma fmuladd", 3),
            9 => {
                let (name, exponent) =
                    if self.rng.bool() { ("powi", Type::Int(32)) } else { ("ldexp", int) };
                return self.call(name, &[&ty, &exponent], ty.clone(), (&[&ty, &exponent], &[]));
            }
            10 => {
                let name = word(self.rng, "fptosi.sat fptoui.sat lrint llround");
                let element = if name.ends_with("sat") { integer(self.rng) } else { Type::Int(64) };
                let result = shaped(lanes, element);
                return self.call(name, &[&result, &ty], result.clone(), (&[&ty], &[]));
            }
            _ => {
                let mask = format!("i32 {}", self.rng.u32(1..1023));
                return self.call(
                    "is.fpclass",
                    &[&ty],
                    shaped(lanes, Type::Int(1)),
                    (&[&ty], &[&mask]),
                );
            }
        };
        let name = word(self.rng, names);
        self.call(name, &[&ty], ty.clone(), (&vec![&ty; count], &[]))
    }

    fn bits(&mut self) -> Operation {
        let lanes = lanes(self.rng);
        let (ty, mut fixed) = (shaped(lanes, integer(self.rng)), Vec::new());
        let mut result = ty.clone();
        let (names, count) = match self.rng.u32(..7) {
            0 => ("ctpop bitreverse bswap", 1),
            1 => {
                fixed.push(if self.rng.bool() { "i1 true" } else { "i1 false" });
                ("ctlz cttz abs", 1)
            }
            2 => ("smax smin umax umin", 2),
            3 => ("sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat", 2),
            4 => ("fshl fshr", 3),
            _ => {
                result = Type::Struct(vec![ty.clone(), shaped(lanes, Type::Int(1))]);
                ("sadd.with.overflow usub.with.overflow smul.with.overflow umul.with.overflow", 2)
            }
        };
        let name = word(self.rng, names);
        self.call(name, &[&ty], result, (&vec![&ty; count], &fixed))
    }

    fn reduction(&mut self) -> Operation {
        let (element, names) = match self.rng.bool() {
            true => (float(self.rng), "fadd fmul fmax fmin fmaximum"),
            false => (integer(self.rng), "add mul and or xor smax smin umax umin"),
        };
        let (ty, name) =
            (shaped(Some(some_lanes(self.rng)), element.clone()), word(self.rng, names));
        let operands = &[&element, &ty][usize::from(!["fadd", "fmul"].contains(&name))..];
        self.call(&format!("vector.reduce.{name}"), &[&ty], element.clone(), (operands, &[]))
    }

    fn memory(&mut self) -> Operation {
        let (to, from) = (pointer(self.rng), pointer(self.rng));
        let length = Type::Int(self.rng.choice([32, 64]).unwrap());
        match word(self.rng, "memcpy memmove memset") {
            "memset" => self.call(
                "memset",
                &[&to, &length],
                Type::Void,
                (&[&to, &Type::Int(8), &length], &["i1 false"]),
            ),
            name => self.call(
                name,
                &[&to, &from, &length],
                Type::Void,
                (&[&to, &from, &length], &["i1 false"]),
            ),
        }
    }

    fn operation(&mut self) -> Option<Operation> {
        Some(match self.rng.u32(..21) {
            0..3 => self.arithmetic(),
            3 => self.comparison(),
            4..8 => self.cast()?,
            8 => self.bitcast()?,
            9 | 10 => self.vector(),
            11..14 => self.movement(),
            14..17 => self.maths(),
            17 | 18 => self.bits(),
            19 => self.reduction(),
            _ => self.memory(),
        })
    }
}

pub fn module(rng: &mut Rng) -> String {
    let parameters = vec!["ptr %out".into()];
    let mut function = Function { rng, top: String::new(), parameters, lines: Vec::new() };
    let (text, ty) = std::iter::repeat_with(|| function.operation()).flatten().next().unwrap();
    let Function { rng, top, parameters, lines } = function;
    let (head, end) = match (&ty, rng.u32(..3)) {
        (Type::Void, _) => ("void".into(), format!("{text}\n  ret void")),
        (_, 0) => (ty.to_string(), format!("%r = {text}\n  ret {ty} %r")),
        (_, kind) => {
            let head = if kind == 1 { "ptx_kernel void" } else { "void" };
            (head.into(), format!("%r = {text}\n  store {ty} %r, ptr %out\n  ret void"))
        }
    };
    let lines: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    let attribute = match rng.u32(..10) {
        0 => r#""denormal-fp-math-f32"="preserve-sign,preserve-sign" "#,
        1 => r#""unsafe-fp-math"="true" "#,
        _ => "",
    };
    format!(
        "{top}define {head} @f({}) {attribute}{{\nentry:\n{lines}  {end}\n}}\n",
        parameters.join(", ")
    )
}
