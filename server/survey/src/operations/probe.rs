//! Makes IR of a definition, for some types and some forms of its operands.

use super::{
    definitions::{Definition, split_operand},
    types::{bits, mangled, shaped},
};
use crate::prober::PROBE;
use llvm_ir_parser::Type;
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
    fn callee(&self, types: &[Type]) -> Option<String> {
        let parts: Vec<_> = self.intrinsic.clone().into_iter().chain(mangled(types)).collect();
        self.intrinsic.is_some().then(|| format!("@{}", parts.join(".")))
    }

    pub fn declaration(&self, types: &[Type]) -> Option<String> {
        let (callee, result) = (self.callee(types)?, self.result.as_deref().unwrap_or("void"));
        let operands: Vec<_> = self.operands.iter().map(|one| split_operand(one).0).collect();
        Some(with_types(&format!("declare {result} {callee}({})\n", operands.join(", ")), types))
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
            arguments.push(format!("{ty} {value}"));
        }
        if let Some(callee) = self.callee(types) {
            let result = self.result.as_deref().unwrap_or("void");
            operation = format!("call {} {result} {callee}({})", self.flags, arguments.join(", "));
        }
        if let Some(result) = &self.result {
            operation = format!("%r${{n}} = {operation}\nstore {result} %r${{n}}, ptr %out${{n}}");
        }
        format!("{before}\n{operation}\n").replace("${n}", &number.to_string())
    }

    /// The loads are volatile, or LLVM would fold the operation into them.
    fn function(&self, types: &[Type], forms: &[Vec<Source>]) -> String {
        let outputs: String =
            (0..forms.len()).map(|number| format!(", ptr %out{number}")).collect();
        let mut text = format!("define void @${{name}}(ptr %in{outputs}) {} {{\n", self.attributes);
        for (at, operand) in self.operands.iter().enumerate() {
            if let (ty, None) = split_operand(operand) {
                text += &format!("%v{at} = load volatile {ty}, ptr %in\n");
            }
        }
        for (number, form) in forms.iter().enumerate() {
            text += &self.lines(types, form, number);
        }
        text + "ret void\n}\n"
    }
}

impl Probe {
    pub fn new(id: usize, definition: &Definition, types: &[Type], forms: &[Vec<Source>]) -> Self {
        let spell =
            |text: &str| with_types(text, types).replace("${name}", &format!("{PROBE}{id:06}"));
        let text = definition.module.clone().unwrap_or_else(|| definition.function(types, forms));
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
