//! The 32 bits that give `tcgen05.mma` its shape and its types.

use super::{
    bits::{BitField, Reading, Segment, segments, stray_bits},
    operand::{ElementType, Operand, Side},
};
use crate::Tone;
use ptx_explorer_layout::{
    descriptor::{Major, Reader},
    instruction_descriptor::{self as layout, Field, InstructionDescriptor, Issue, Kind, Types},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Instruction {
    pub kind: Kind,
    pub issue: Issue,
    pub value: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verdict {
    pub segments: Vec<Segment>,
    pub tone: Tone,
    pub title: &'static str,
    pub sentences: Vec<String>,
    /// A and B as one block holds them, if the value can be used.
    pub operands: Vec<Operand>,
}

impl Default for Instruction {
    fn default() -> Self {
        let value = InstructionDescriptor::new(Kind::F16, 64, 64).encode().into();
        Self { kind: Kind::F16, issue: Issue::OneBlock, value }
    }
}

fn type_name(element: ptx_explorer_ptx::Element) -> String {
    format!("{element:?}").to_lowercase()
}

fn described(side: layout::Side) -> String {
    let negated = if side.is_negated { ", negated" } else { "" };
    let major = if side.major == Major::K { "K" } else { "MN" };
    format!("`{}`, {major}-major{negated}", type_name(side.element))
}

impl Instruction {
    fn field(self, Field { name, shift, bits }: Field) -> BitField {
        let of_types = |types: Types| {
            let words = types.iter().map(|&(code, element)| (code.into(), type_name(element)));
            BitField { name, first: shift, width: bits, reading: Reading::Words(words.collect()) }
        };
        match name {
            "M / 16" => BitField::times("M", shift, bits, 16),
            "N / 8" => BitField::times("N", shift, bits, 8),
            "type of A" | "type of B" => of_types(self.kind.factors()),
            "type of D" => of_types(self.kind.results()),
            "type of scales" => of_types(self.kind.scales()),
            "most shift of B" => BitField::words(name, shift, bits, &["0", "8", "16", "32"]),
            _ if bits == 1 => BitField::words(name, shift, bits, &["no", "yes"]),
            _ => BitField::times(name, shift, bits, 1),
        }
    }

    /// From bit 0 up.
    pub(super) fn fields(self) -> Vec<BitField> {
        self.kind.fields().into_iter().map(|field| self.field(field)).collect()
    }

    fn operand(self, read: &InstructionDescriptor, side: Side) -> Option<Operand> {
        let (own, strips, k) = match side {
            Side::A => (read.a, read.m, read.k() >> u32::from(read.is_sparse)),
            Side::B => (read.b, read.n, read.k()),
        };
        let (name, room) = (type_name(own.element), u64::from(self.kind.slot_bits()));
        let is_its = |one: &ElementType| one.name.starts_with(&name) && one.room == room;
        let element = ElementType::ALL.into_iter().find(is_its)?;
        let (strips, k) = ((strips / self.issue.blocks()).into(), k.into());
        let operand =
            Operand { reader: Reader::Tcgen05, side, element, major: own.major, strips, k };
        let mut settled = operand;
        settled.settle();
        (settled == operand).then_some(operand)
    }

    pub fn verdict(self) -> Verdict {
        let segments = segments(&self.fields(), self.value, 32);
        let read = InstructionDescriptor::decode(self.kind, self.value as u32);
        let mut verdict = Verdict {
            tone: Tone::Bad,
            title: "The instruction cannot use it",
            sentences: Vec::from_iter(stray_bits(&segments)),
            segments,
            operands: Vec::new(),
        };
        let said = match read.and_then(|read| read.check(self.issue).map(|()| read)) {
            Err(cause) => format!("Here, {cause}."),
            Ok(read @ InstructionDescriptor { m, n, a, b, result, .. }) => {
                (verdict.tone, verdict.title) = (Tone::Good, "The instruction takes it");
                verdict.operands.extend(
                    [Side::A, Side::B].map(|it| self.operand(&read, it)).into_iter().flatten(),
                );
                let (a, b, result, k) = (described(a), described(b), type_name(result), read.k());
                let sparse = if read.is_sparse { ", and sparse" } else { "" };
                format!("Its shape is `m{m}n{n}k{k}`. A is {a}{sparse}. B is {b}. D is `{result}`.")
            }
        };
        verdict.sentences.insert(0, said);
        verdict
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fields_say_what_the_simulator_reads() {
        let mut rng = fastrand::Rng::with_seed(1);
        for kind in Kind::ALL.repeat(300) {
            let mut instruction = Instruction { kind, ..Instruction::default() };
            for field in instruction.fields() {
                let code = match &field.reading {
                    Reading::Words(words) => rng.choice(words).unwrap().0,
                    Reading::Times(_) => rng.u64(..1 << field.width),
                };
                instruction.value = field.with_code(instruction.value, code);
            }
            let read = InstructionDescriptor::decode(kind, instruction.value as u32).unwrap();
            let mut expected = vec![
                ("M", read.m.to_string()),
                ("N", read.n.to_string()),
                ("type of A", type_name(read.a.element)),
                ("type of B", type_name(read.b.element)),
            ];
            match read.scale {
                Some(scale) => expected.push(("type of scales", type_name(scale))),
                None => expected.extend([
                    ("type of D", type_name(read.result)),
                    ("most shift of B", read.most_shift.to_string()),
                ]),
            }
            let said = instruction.verdict().segments;
            for (name, meaning) in expected {
                assert!(
                    said.iter().any(|one| one.name == Some(name) && one.meaning == meaning),
                    "{name}"
                );
            }
        }
    }

    #[test]
    fn each_block_of_a_pair_holds_half_of_each_operand() {
        let read = InstructionDescriptor {
            is_sparse: true,
            ..InstructionDescriptor::new(Kind::MxF4, 256, 64)
        };
        let pair =
            Instruction { kind: Kind::MxF4, issue: Issue::Pair, value: read.encode().into() };
        let operands = pair.verdict().operands;
        let shapes: Vec<_> =
            operands.iter().map(|one| (one.element.name, one.strips, one.k)).collect();
        assert_eq!(shapes, [("e2m1-packed", 128, 64), ("e2m1-packed", 32, 128)]);

        let alone = Instruction { issue: Issue::OneBlock, ..pair }.verdict();
        assert!(alone.tone == Tone::Bad && alone.sentences[0].contains("M is 256"), "{alone:?}");
    }
}
