//! What tensor memory and the operands hold before the call, and what is shown after it.
//!
//! A product starts from its lane's number and has factors of 1. What is loaded or shifted starts
//! as 1000 × lane + column, so that each value tells where it came from.

use super::scene::{FEW_COLUMNS, Scene, Task};
use crate::probe::{
    asm::{WORD, asm_giving, for_each},
    builder::ramp,
    fragments::{METADATA, ones},
    subject::Operand,
};
use llvm_ir_parser::{Opcode, Statement, Type, Typed, Value};
use ptx_explorer_launch::{Element, Fill};
use ptx_explorer_layout::{
    descriptor::{Descriptor, Reader},
    tensor_memory::COLUMNS,
};
use ptx_explorer_ptx as ptx;

const ALL_COLUMNS: u64 = COLUMNS as u64;
/// Of the shared memory behind a descriptor.
const TILE_WORDS: u64 = 1024;
/// The bytes of 8 rows of 16, which a descriptor without a swizzle takes as one block.
const CORE_MATRIX: u64 = 128;
/// The operands of `tcgen05.mma` that lie behind D, each with its column.
const BEHIND: [(&str, u64); 4] =
    [("a_tmem", 64), ("sp_meta", 80), ("scale_a", 96), ("scale_b", 112)];

impl Scene<'_, '_> {
    /// Those from the first that the call writes, or for a load reads.
    pub fn columns(&self) -> u64 {
        let split =
            self.subject.call.operands.iter().enumerate().find(|(_, (ty, _))| *ty == Type::Int(64));
        let split = match split.map(|(position, _)| self.subject.value(position).value) {
            Some(Value::Int(split)) => split.clamp(0, ALL_COLUMNS.into()) as usize,
            _ => 0,
        };
        match self.task {
            Task::Move(movement) => {
                let end = movement.columns(split).last().map_or(0, |columns| columns.end as u64);
                end.next_multiple_of(FEW_COLUMNS).min(ALL_COLUMNS)
            }
            Task::Multiply(product) => product.n.into(),
            Task::Rearrange => FEW_COLUMNS,
            _ => 0,
        }
    }

    /// Each warp sets some columns of its lanes. `value` computes `word` of the column `at`.
    fn fill(&mut self, quarter: &Typed, first: u64, count: u64, value: &str) {
        let store = "add.u32 near, $0, at; tcgen05.st.sync.aligned.32x32b.x1.b32 [near], {word};";
        let body = format!("{value} {store}");
        self.builder.kernel.push(for_each(&first.to_string(), 1, first + count, &body, &[quarter]));
    }

    pub fn fill_all(&mut self, quarter: &Typed) {
        let (ptx, thread) = (&self.subject.ptx, "mov.u32 word, %tid.x;");
        let value = match self.task {
            Task::Multiply(product) if product.result == ptx::Element::S32 => thread.into(),
            Task::Multiply(_) => format!("{thread} cvt.rn.f32.u32 word, word;"),
            _ if ptx.has("ld") || ptx.has("shift") => {
                let as_float = if ptx.has("f32") { " cvt.rn.f32.u32 word, word;" } else { "" };
                format!("{thread} mad.lo.u32 word, word, 1000, at;{as_float}")
            }
            _ => "mov.b32 word, 0;".into(),
        };
        self.fill(quarter, 0, self.columns(), &value);
        if let Task::Multiply(product) = self.task {
            let scales = product.scale.map_or(0, |scale| ones(scale, false));
            let words = [ones(product.a.element, false), METADATA, scales, scales];
            for ((name, column), value) in BEHIND.into_iter().zip(words) {
                if self.subject.names.contains(&name) {
                    self.fill(quarter, column, FEW_COLUMNS, &format!("mov.b32 word, {value:#x};"));
                }
            }
        }
        self.push("tcgen05.wait::st.sync.aligned; fence.proxy.async;", &[]);
    }

    /// Leaves the columns in a buffer, with a row for each lane of each block.
    pub fn show(&mut self, quarter: &Typed) {
        let (columns, threads) = (self.columns(), u64::from(self.builder.threads));
        let element = match self.task {
            Task::Multiply(product) if product.result == ptx::Element::F32 => Element::F32,
            _ => Element::I32,
        };
        let count = self.blocks * threads * columns;
        let memory = self.builder.memory("tensor", element, count, Fill::default());
        let all = self.builder.pass(&memory);
        let row = format!(
            "mad.lo.u32 thread, rank, {threads}, thread; mad.wide.u32 $0, thread, {}, $1;",
            4 * columns
        );
        let row = self.compute("own.row", &Type::Int(64), &row, &[&all]);
        let body = "add.u32 near, $0, at; tcgen05.ld.sync.aligned.32x32b.x1.b32 {word}, [near]; \
            tcgen05.wait::ld.sync.aligned; mad.wide.u32 far, at, 4, $1; st.global.b32 [far], word;";
        self.builder.kernel.push(for_each("0", 1, columns, body, &[quarter, &row]));
    }

    /// A matrix in shared memory. The kernel adds its address to the value that the user gives.
    fn descriptor(&mut self, Operand { name, ty, .. }: Operand<'_>) -> Result<(), String> {
        let (fill, row_chunks) = match self.task {
            Task::Multiply(product) => {
                let fill = Fill::Same(i64::from(ones(product.b.element, false)).into());
                (fill, if product.is_sparse && name.starts_with('b') { 4 } else { 2 })
            }
            _ => (ramp(0), 2),
        };
        let (leading, stride) = (CORE_MATRIX, row_chunks * CORE_MATRIX);
        let usual = Descriptor { leading, stride, ..Descriptor::default() }.encode(Reader::Tcgen05);
        let relative = Typed::local(ty, format!("{name}.relative"));
        let usual = format!("{:#x}", usual.unwrap_or_default());
        self.builder.ask(name, "descriptor, from its tile's start", &relative, &usual)?;
        let memory = format!("{name}.memory");
        self.builder.add_buffer(&memory, Element::U32, TILE_WORDS, fill);
        let tile = self.builder.tile(&memory, TILE_WORDS);
        let sum = "{ .reg .b32 start; bfe.u32 start, $2, 4, 14; mad.wide.u32 $0, start, 1, $1; }";
        self.builder.define(name, ty, asm_giving(ty, sum, &[&relative, &tile.address]));
        Ok(())
    }

    /// An operand that is no address.
    pub fn value(&mut self, operand: Operand<'_>) -> Result<(), String> {
        let usual = match (self.task, operand.ty) {
            (_, Type::Int(64)) if operand.name.contains("desc") => return self.descriptor(operand),
            (Task::Allocate | Task::Free, _) => "32".into(),
            (Task::Commit, _) => ((1 << self.blocks) - 1).to_string(),
            (Task::Move(_), _) => "lane + 1".into(),
            (Task::Multiply(product), Type::Int(32)) => format!("{:#x}", product.encode()),
            (_, Type::Int(1)) => "1".into(),
            _ => "0".into(),
        };
        self.builder.ask_value(operand, &usual)
    }

    /// An address in the allocation that starts at `base`.
    pub fn address(
        &mut self,
        Operand { name, ty, .. }: Operand<'_>,
        base: &Typed,
    ) -> Result<(), String> {
        let column =
            BEHIND.iter().find(|(known, _)| *known == name).map_or(0, |(_, column)| *column);
        let offset = self.builder.ask_offset(name, "65536 × lane + column", &column.to_string())?;
        let sum = Statement::binary(Opcode::Add, base, &offset.value);
        let sum = self.builder.define(&format!("{name}.sum"), &WORD, sum);
        self.builder.define(name, ty, Statement::cast(Opcode::IntToPtr, &sum, ty));
        Ok(())
    }
}
