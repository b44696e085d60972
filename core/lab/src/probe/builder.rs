//! The text of the kernel and its launch, as they grow.

use super::operands::{Role, elements, fill, tensor_map};
use llvm_ir_parser::Type;
use ptx_explorer_launch::{Argument, Buffer, Element, Fill, Launch};
use std::fmt::Write;

/// The 32-bit words of memory behind a pointer: so many for each lane of a warp.
const WORDS_PER_LANE: u64 = 8;

#[derive(Default)]
pub struct Builder {
    pub launch: Launch,
    pub variables: String,
    pub parameters: Vec<String>,
    /// What stands before the call, and after it.
    pub before: String,
    pub after: String,
    /// Copies shared memory back into its buffers.
    pub copies_back: String,
    pub columns: Vec<String>,
    pub memories: Vec<String>,
}

impl Builder {
    pub fn buffer(&mut self, name: &str, element: Element, count: u64, fill: Fill) {
        self.launch.buffers.insert(name.into(), Buffer { element, count: Some(count), fill });
    }

    /// Passes a buffer as `%name.all`.
    pub fn pass(&mut self, name: &str) {
        self.launch.args.push(Argument::Buffer { name: name.into(), offset: 0 });
        self.parameters.push(format!("ptr addrspace(1) %{name}.all"));
    }

    pub fn column(
        &mut self,
        name: &str,
        ty: &Type,
        lanes: u32,
        text: &str,
    ) -> Result<String, String> {
        let (element, each) = elements(ty)?;
        self.buffer(name, element, each * u64::from(lanes), fill(text, each, lanes));
        self.pass(name);
        self.columns.push(name.into());
        Ok(format!(
            "  %{name}.at = getelementptr {ty}, ptr addrspace(1) %{name}.all, i32 %the.lane\n"
        ))
    }

    pub fn input(
        &mut self,
        name: &str,
        value: &str,
        ty: &Type,
        lanes: u32,
        text: &str,
    ) -> Result<(), String> {
        let address = self.column(name, ty, lanes, text)?;
        self.before += &format!("{address}  %{value} = load {ty}, ptr addrspace(1) %{name}.at\n");
        Ok(())
    }

    pub fn output(&mut self, name: &str, ty: &Type, lanes: u32) -> Result<(), String> {
        let address = self.column(name, ty, lanes, "0")?;
        self.after += &format!("{address}  store {ty} %{name}, ptr addrspace(1) %{name}.at\n");
        Ok(())
    }

    /// Makes `%name` of a pointer into `space`.
    pub fn cast(&mut self, name: &str, from: &str, space: u32, ty: &Type) {
        let own = Type::Ptr(space);
        let opcode = if own == *ty { "bitcast" } else { "addrspacecast" };
        self.before += &format!("  %{name} = {opcode} {own} {from} to {ty}\n");
    }

    pub fn memory(&mut self, name: &str, start: i64) -> String {
        let memory = format!("{name}.memory");
        self.buffer(
            &memory,
            Element::U32,
            32 * WORDS_PER_LANE,
            Fill::Ramp { start: start.into(), step: 1.into() },
        );
        self.memories.push(memory.clone());
        memory
    }

    /// Makes `%name` point into memory of its own, at `%name.offset`.
    pub fn pointer(
        &mut self,
        (name, position): (&str, usize),
        ty: &Type,
        role: Role,
        lanes: u32,
        lines: &str,
    ) {
        let memory = self.memory(name, 1000 * position as i64);
        if role == Role::Map {
            self.launch.args.push(Argument::TensorMap(Box::new(tensor_map(&memory, lines))));
            self.parameters
                .push(format!("ptr byval([128 x i8]) align 64 \"nvvm.grid_constant\" %{name}.map"));
            self.cast(name, &format!("%{name}.map"), 0, ty);
            return;
        }
        self.pass(&memory);
        let (space, base) = if role == Role::Shared {
            (3, format!("@{memory}"))
        } else {
            (1, format!("%{memory}.all"))
        };
        if role == Role::Shared {
            let share = format!("<{} x i32>", 32 * WORDS_PER_LANE / u64::from(lanes));
            let (global, shared) = (
                format!("ptr addrspace(1) %{name}.home"),
                format!("ptr addrspace(3) %{name}.copy"),
            );
            writeln!(
                self.variables,
                "{base} = internal addrspace(3) global [{} x i32] undef, align 128",
                32 * WORDS_PER_LANE
            )
            .ok();
            self.before += &format!(
                "  %{name}.home = getelementptr {share}, ptr addrspace(1) %{memory}.all, i32 %the.lane\n  \
                         %{name}.copy = getelementptr {share}, ptr addrspace(3) {base}, i32 %the.lane\n  \
                         %{name}.old = load {share}, {global}, align 16\n  store {share} %{name}.old, {shared}, align 16\n"
            );
            self.copies_back += &format!(
                "  %{name}.new = load {share}, {shared}, align 16\n  store {share} %{name}.new, {global}, align 16\n"
            );
        }
        writeln!(
            self.before,
            "  %{name}.sum = getelementptr i8, {} {base}, i32 %{name}.offset",
            Type::Ptr(space)
        )
        .ok();
        self.cast(name, &format!("%{name}.sum"), space, ty);
    }
}
