//! Inline asm for one form of an instruction, in LLVM IR and in CUDA C++.

use super::{
    Binding, Effects, InlineAsm, Piece, Role, Style, build,
    form::{FormLine, Value},
};
use llvm_ir_parser::Type;
use ptx_explorer_grammar::Kind;
use ptx_explorer_ptx::{self as ptx, InstructionName, OwnedStatement, StateSpace};

/// Of a line of C++, before it is wrapped.
const COLUMNS: usize = 96;

impl Value {
    fn asm_role(&self) -> Role {
        match self.role {
            ptx::Role::Written => Role::Output,
            ptx::Role::Updated => Role::Tied,
            _ => Role::Input,
        }
    }

    fn bits(&self) -> u32 {
        self.kind.bits().unwrap_or(64)
    }

    fn binding(&self) -> Binding {
        let scalar = match (self.space, self.kind) {
            (Some(space), _) => Type::Ptr(space),
            (_, Kind::F32) => Type::Float,
            (_, Kind::F64) => Type::Double,
            _ => Type::Int(self.bits()),
        };
        let ty = match u32::try_from(self.count) {
            Ok(lanes @ 2..) => Type::Vector(lanes, Box::new(scalar)),
            _ => scalar,
        };
        let (role, value, is_short) =
            (self.asm_role(), format!("%{}", self.name), self.bits() == 32);
        Binding { role, ty, value, registers: self.count, cast_to: None, is_short }
    }

    /// Its type in C++, and its constraint there.
    fn in_cuda(&self) -> (&'static str, char) {
        match (self.kind, self.bits()) {
            (Kind::F32, _) => ("float", 'f'),
            (Kind::F64, _) => ("double", 'd'),
            (_, 8 | 16) => ("uint16_t", 'h'),
            (_, 1 | 32) => ("uint32_t", 'r'),
            (_, 128) => ("unsigned __int128", 'q'),
            _ => ("uint64_t", 'l'),
        }
    }
}

/// `items` with commas between, on as many lines as they need.
fn wrapped(start: &str, items: impl IntoIterator<Item = String>) -> String {
    let (mut text, mut column) = (start.to_owned(), start.len());
    for (at, item) in items.into_iter().enumerate() {
        if at > 0 && column + item.len() > COLUMNS {
            (text, column) = (text + ",\n        ", 8);
        } else if at > 0 {
            (text, column) = (text + ", ", column + 2);
        }
        (text, column) = (text + &item, column + item.len());
    }
    text.trim_end().to_owned()
}

impl FormLine {
    pub fn effects(&self) -> Effects {
        let mut effects = Effects::of(&[OwnedStatement::new(&self.text())]);
        effects.side_effect |= self.values.iter().all(|value| value.asm_role() == Role::Input);
        effects
    }

    /// The asm's statements, with what `operand` gives for each register. One whose width `is_local`
    /// has no constraint, so it is declared in the asm and copied from or to a wider one.
    fn statements(
        &self,
        is_local: fn(u32) -> bool,
        operand: impl Fn(usize, usize) -> String,
    ) -> Vec<String> {
        let local = |at: usize, part: usize| format!("local_{}{part}", self.values[at].name);
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for (at, part) in self.registers().filter(|&(at, _)| is_local(self.values[at].bits())) {
            let (own, outer, value) = (local(at, part), operand(at, part), &self.values[at]);
            let (ty, copy_in, copy_out) = match value.kind {
                Kind::Pred => (
                    "pred",
                    format!("setp.ne.b32 {own}, {outer}, 0;"),
                    format!("selp.b32 {outer}, 1, 0, {own};"),
                ),
                _ => (
                    "b8",
                    format!("cvt.u8.u16 {own}, {outer};"),
                    format!("cvt.u16.u8 {outer}, {own};"),
                ),
            };
            before.push(format!(".reg .{ty} {own};"));
            before.extend((value.asm_role() != Role::Output).then_some(copy_in));
            after.extend((value.asm_role() != Role::Input).then_some(copy_out));
        }
        let line = vec![self.statement(&self.spelt(|at, part| {
            if is_local(self.values[at].bits()) { local(at, part) } else { operand(at, part) }
        }))];
        match before.is_empty() {
            true => line,
            false => [vec!["{".into()], before, line, after, vec!["}".into()]].concat(),
        }
    }

    /// `None` if it has an [obstacle](Self::obstacle).
    pub fn in_ir(&self, style: &Style) -> Option<InlineAsm> {
        self.obstacle().is_none().then_some(())?;
        let text = self.statements(|bits| bits == 8, |at, part| format!("\n{at} {part}\n"));
        let piece = |(nth, text): (usize, &str)| match nth % 2 {
            0 => Some(Piece::Text(text.into())),
            _ => {
                let (at, part) = text.split_once(' ')?;
                Some(Piece::Register(at.parse().ok()?, part.parse().ok()?))
            }
        };
        let pieces: Option<Vec<_>> = text.join(" ").split('\n').enumerate().map(piece).collect();
        let bindings: Vec<Binding> = self.values.iter().map(Value::binding).collect();
        build(&pieces?, &bindings, self.effects(), style).ok()
    }

    /// What makes a value's address of a generic pointer; nothing for a generic address. `None` for
    /// a number. Another block's shared memory is reached by the number that `mapa` gives.
    fn conversion(&self, value: &Value) -> Option<&'static str> {
        let mut spaces = InstructionName::new(&self.name).spaces();
        Some(match value.space? {
            1 => "global",
            3 if spaces.any(|space| space == StateSpace::ClusterShared) => return None,
            3 => "shared",
            4 => "constant",
            5 => "local",
            _ => "",
        })
    }

    fn cuda_parameter(&self, value: &Value) -> String {
        let (Value { name, count, .. }, (ty, _)) = (value, value.in_cuda());
        match (value.asm_role(), count) {
            _ if self.conversion(value).is_some() => format!("void *{name}"),
            (Role::Input, 1) => format!("{ty} {name}"),
            (Role::Input, _) => format!("const {ty} (&{name})[{count}]"),
            (_, 1) => format!("{ty} &{name}"),
            (_, _) => format!("{ty} (&{name})[{count}]"),
        }
    }

    fn cuda_operand(&self, (at, part): (usize, usize)) -> String {
        let value = &self.values[at];
        let (name, (ty, letter)) = (&value.name, value.in_cuda());
        let expression = match self.conversion(value) {
            Some(space) if !space.is_empty() => format!("{ty}(__cvta_generic_to_{space}({name}))"),
            _ if value.count > 1 => format!("{name}[{part}]"),
            _ => name.clone(),
        };
        let mark = match value.asm_role() {
            Role::Input => "",
            Role::Output => "=",
            Role::Tied => "+",
        };
        format!("\"{mark}{letter}\"({expression})")
    }

    /// A device function. `None` if it has an [obstacle](Self::obstacle).
    pub fn in_cuda(&self) -> Option<String> {
        self.obstacle().is_none().then_some(())?;
        let (inputs, outputs): (Vec<_>, Vec<_>) =
            self.registers().partition(|&(at, _)| self.values[at].asm_role() == Role::Input);
        let number = |at, part| {
            let position = outputs.iter().chain(&inputs).position(|&one| one == (at, part));
            format!("%{}", position.unwrap_or(0))
        };
        let statements = self.statements(|bits| bits <= 8, number).join("\n");
        let mut template = Vec::new();
        for statement in statements.lines() {
            let lines = wrapped("", statement.split(", ").map(str::to_owned));
            template.push(format!("      \"{}", lines.replace(",\n        ", ", \"\n      \"")));
        }
        let effects = self.effects();
        let mut lists = [&outputs, &inputs]
            .map(|list| wrapped("      : ", list.iter().map(|&one| self.cuda_operand(one))))
            .to_vec();
        lists.extend(effects.memory.then(|| "      : \"memory\"".into()));
        while lists.pop_if(|list| list.trim() == ":").is_some() {}

        let mnemonic = InstructionName::new(&self.name).mnemonic();
        let head = format!("__device__ __forceinline__ void ptx_{mnemonic}(");
        let head = wrapped(&head, self.values.iter().map(|value| self.cuda_parameter(value)));
        let volatile = if effects.side_effect { " volatile" } else { "" };
        let body = [vec![template.join("\\n\"\n") + "\""], lists].concat().join("\n");
        Some(format!("#include <cstdint>\n\n{head}) {{\n  asm{volatile}(\n{body});\n}}\n"))
    }
}
