//! Makes IR of a definition, for some types and some forms of its operands.

use super::{
    definitions::{Definition, split_operand},
    types::{bits, mangled, shaped},
};
use crate::prober::PROBE;
use llvm_ir_parser::{Declaration, Function, Statement, Type, Typed, Value};
use ptx_explorer_catalog::operands::Source;

/// Its names are its own, so that it can share a module with others.
pub struct Probe {
    pub ir: String,
    /// Of the intrinsic that it calls. Another probe may have the same.
    pub declaration: Option<String>,
    /// It holds more than functions, so LLVM is given it by itself.
    pub is_module: bool,
    /// ptxas too is given it by itself.
    pub is_alone: bool,
    /// LLVM may write past its buffers, and crash only on some runs or in a later job.
    pub is_fragile: bool,
    /// The module without the operation, which must have other PTX.
    pub without: Option<String>,
}

/// What `${T0}` and its kin stand for.
fn placeholder(letter: char, ty: &Type) -> Option<String> {
    let count = ty.lanes().unwrap_or(1);
    Some(match letter {
        'T' => ty.to_string(),
        'E' => ty.scalar().to_string(),
        'B' => shaped(ty, Type::Int(1)).to_string(),
        'P' => shaped(ty, Type::Ptr(0)).to_string(),
        'I' => format!("i{}", bits(ty)?),
        'C' => Source::Constant.literal(ty).unwrap_or("zeroinitializer".into()),
        'Z' => bits(ty).unwrap_or(64).div_ceil(8).next_power_of_two().to_string(),
        'Y' => bits(ty.scalar()).unwrap_or(64).div_ceil(8).next_power_of_two().to_string(),
        'L' => (count - 1).to_string(),
        'A' => ty.mangled().strip_prefix('p')?.to_owned(),
        'S' => {
            // Lanes of both vectors in turn, from the last.
            let lane = |at: u32| format!("i32 {}", count - 1 - at + at % 2 * count);
            format!("<{count} x i32> <{}>", (0..count).map(lane).collect::<Vec<_>>().join(", "))
        }
        _ => return None,
    })
}

/// What it does not know stays as it is.
fn with_types(text: &str, types: &[Type]) -> String {
    let mut pieces = text.split("${");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let value = match piece.as_bytes() {
            [letter, digit @ b'0'..=b'9', b'}', ..] => {
                let ty = types.get(usize::from(digit - b'0'));
                ty.and_then(|ty| placeholder(char::from(*letter), ty))
            }
            _ => None,
        };
        filled += &value.map_or_else(|| format!("${{{piece}"), |value| value + &piece[3..]);
    }
    filled
}

impl Definition {
    /// That of its intrinsic, with places such as `${T0}` still in its types.
    fn callee(&self, types: &[Type]) -> Option<Declaration> {
        let parts: Vec<_> = [self.intrinsic.clone()?].into_iter().chain(mangled(types)).collect();
        let result = Type::spelt(self.result.as_deref().unwrap_or("void"));
        let operands = self.operands.iter().map(|one| Type::spelt(split_operand(one).0));
        Some(Declaration::new(parts.join("."), result).taking(operands))
    }

    pub fn declaration(&self, types: &[Type]) -> Option<String> {
        Some(with_types(&format!("{}\n", self.callee(types)?), types))
    }

    /// The operation with one form of its operands, and the store of its result.
    fn lines(&self, types: &[Type], form: &[Source], number: usize) -> String {
        let (constants, mut arguments) = (self.constants(), Vec::new());
        let mut operation = self.ir.clone();
        let mut before = self.before.clone();
        for (at, operand) in self.operands.iter().enumerate() {
            let (ty, fixed) = split_operand(operand);
            let source = constants.iter().position(|&one| one == at).map(|nth| form[nth]);
            let value = match source {
                Some(Source::Repeated) if self.operands[0] == *operand => Some("%v0".to_owned()),
                Some(Source::Register) | None => fixed.map(str::to_owned),
                Some(source) => {
                    with_types(ty, types).parse().ok().and_then(|ty| source.literal(&ty))
                }
            };
            let value = value.unwrap_or(format!("%v{at}"));
            for text in [&mut before, &mut operation] {
                *text = text.replace(&format!("${{V{at}}}"), &value);
            }
            arguments.push(Value::Spelt(value));
        }
        if let Some(callee) = self.callee(types) {
            operation = callee.call(arguments).flag(&self.flags).to_string();
        }
        if let Some(result) = &self.result {
            let result = Typed::local(&Type::spelt(result), format!("r{number}"));
            let store =
                Statement::store(&result, &Typed::local(&Type::Ptr(0), format!("out{number}")));
            operation = format!("{} = {operation}\n{store}", result.value);
        }
        format!("{before}\n{operation}").replace("${n}", &number.to_string())
    }

    /// The loads are volatile, or LLVM would fold the operation into them.
    fn function(&self, name: &str, types: &[Type], forms: &[Vec<Source>]) -> String {
        let mut function = Function::new(name, Type::Void);
        function.add_attributes([self.attributes.clone()]);
        let input = Typed::new(&Type::Ptr(0), function.add_parameter(Type::Ptr(0), "in"));
        for (at, operand) in self.operands.iter().enumerate() {
            if let (ty, None) = split_operand(operand) {
                function.push(
                    Statement::load(&Type::spelt(ty), &input)
                        .flag("volatile")
                        .named(format!("v{at}")),
                );
            }
        }
        for (number, form) in forms.iter().enumerate() {
            function.add_parameter(Type::Ptr(0), format!("out{number}"));
            function.extend([self.lines(types, form, number)]);
        }
        function.ret(None);
        format!("{function}\n")
    }
}

impl Probe {
    pub fn new(id: usize, definition: &Definition, types: &[Type], forms: &[Vec<Source>]) -> Self {
        let name = format!("{PROBE}{id:06}");
        let spell = |text: &str| with_types(text, types).replace("${name}", &name);
        let text =
            definition.module.clone().unwrap_or_else(|| definition.function(&name, types, forms));
        let instead = definition.instead.as_ref().filter(|[old, _]| text.contains(old));
        Self {
            ir: spell(&text),
            declaration: definition.declaration(types),
            is_module: instead.is_some()
                || definition.fragile
                || text
                    .lines()
                    .any(|line| line.starts_with(['@', '!']) || line.starts_with("declare")),
            is_alone: definition.alone,
            is_fragile: definition.fragile,
            without: instead.map(|[old, new]| spell(&text.replace(old, new))),
        }
    }
}
