//! `tcgen05`: the kernel allocates tensor memory and fills it, makes the call, waits for it, shows
//! the columns that it changed, and frees them. With `.cta_group::2` a pair of blocks does that.

mod contents;
mod scene;

use super::{
    asm::{WORD, asm, phase_test, poll, word},
    builder::Builder,
    subject::Subject,
};
use llvm_ir_parser::{Opcode, Statement, Type, Typed, Value};
use ptx_explorer_launch::Shape;
use ptx_explorer_layout::tensor_memory::{COLUMNS, LANES};
use scene::{Scene, Task};

const FLAG: Type = Type::Int(1);
const TENSOR_MEMORY: Type = Type::Ptr(6);

impl Scene<'_, '_> {
    /// Makes the call, unless it allocates or frees, and waits for its end.
    fn perform(&mut self, leads: &Typed, barrier: &Typed) -> Result<(), String> {
        let (subject, blocks) = (self.subject, self.blocks);
        match self.task {
            Task::Allocate | Task::Free => {}
            Task::Move(_) | Task::Order => {
                self.builder.call(subject);
                self.push("tcgen05.wait::ld.sync.aligned; tcgen05.wait::st.sync.aligned;", &[]);
                self.builder.results(&subject.call.result)?;
            }
            Task::Commit => {
                self.builder.only_if(leads, "issue", |builder| {
                    builder.call(subject);
                    builder.kernel.push(poll(barrier));
                    builder.define("phase.over", &FLAG, phase_test(barrier));
                    builder.output("phase.over", &FLAG)
                })?;
                if subject.ptx.has("multicast") {
                    self.builder.kernel.push(poll(barrier));
                }
            }
            Task::Multiply(_) | Task::Rearrange => {
                let both = Typed::new(&Type::Int(16), Value::Int(0b11));
                let commit = format!(
                    "tcgen05.commit.cta_group::{blocks}.mbarrier::arrive::one.shared::cluster{}",
                    if blocks == 1 { ".b64 [$0];" } else { ".multicast::cluster.b64 [$0], $1;" }
                );
                self.builder.only_if(leads, "issue", |builder| {
                    builder.call(subject);
                    builder.kernel.push(asm(&commit, &[barrier, &both][..blocks as usize]));
                });
                self.builder.kernel.push(poll(barrier));
                self.push("tcgen05.fence::after_thread_sync;", &[]);
            }
        }
        Ok(())
    }

    fn write(&mut self) -> Result<(), String> {
        let (subject, task) = (self.subject, self.task);
        let (slot, slot_address) = self.builder.shared_variable("allocation", WORD, 4);
        let (barrier, barrier_address) = self.builder.shared_variable("barrier", Type::Int(64), 8);
        let [is_first, allocates] = [("is.first", 1), ("allocates", 32)].map(|(name, end)| {
            self.compute(name, &FLAG, &format!("setp.lt.u32 $0, thread, {end};"), &[])
        });
        let leads = self.compute(
            "leads",
            &FLAG,
            "or.b32 rank, rank, thread; setp.eq.u32 $0, rank, 0;",
            &[],
        );
        for operand in subject.operands().filter(|operand| *operand.ty != TENSOR_MEMORY) {
            match operand.ty {
                // LLVM hands a generic pointer as it is to an instruction that takes a shared address.
                Type::Ptr(0) if task == Task::Commit && subject.ptx.has("shared") => {
                    let cast = Statement::cast(Opcode::IntToPtr, &barrier_address, operand.ty);
                    self.builder.define(operand.name, operand.ty, cast);
                }
                Type::Ptr(_) => {
                    self.builder.point(operand, if task == Task::Commit { &barrier } else { &slot })
                }
                _ => self.value(operand)?,
            }
        }
        let columns = if matches!(task, Task::Allocate | Task::Free) {
            subject.value(1)
        } else {
            word(COLUMNS as u64)
        };
        self.push("@$0 mbarrier.init.shared.b64 [$1], 1;", &[&is_first, &barrier_address]);
        self.meet();
        match task {
            Task::Allocate => self.builder.call(subject),
            _ => self.push(
                "@$0 tcgen05.alloc.GROUP.sync.aligned.shared::cta.b32 [$1], $2;",
                &[&allocates, &slot_address, &columns],
            ),
        }
        self.meet();
        let base = self.builder.define("allocated", &WORD, Statement::load(&WORD, &slot));
        for operand in subject.operands().filter(|operand| *operand.ty == TENSOR_MEMORY) {
            self.address(operand, &base)?;
        }
        let quarter = "and.b32 thread, thread, 96; mad.lo.u32 $0, thread, 65536, $1;";
        let quarter =
            (self.columns() > 0).then(|| self.compute("own.lanes", &WORD, quarter, &[&base]));
        if let Some(quarter) = &quarter {
            self.fill_all(quarter);
            self.meet();
        }
        self.perform(&leads, &barrier_address)?;
        if let Some(quarter) = quarter.filter(|_| subject.call.result == Type::Void) {
            self.show(&quarter);
        }
        if task == Task::Allocate {
            self.builder.only_if(&leads, "tell", |builder| builder.output("allocated", &WORD))?;
        }
        self.meet();
        match task {
            Task::Free => self.builder.call(subject),
            _ => self.push(
                "@$0 tcgen05.dealloc.GROUP.sync.aligned.b32 $1, $2;",
                &[&allocates, &base, &columns],
            ),
        }
        Ok(())
    }
}

pub fn build<'g>(
    subject: &Subject<'_>,
    given: &'g [(String, String)],
) -> Result<Builder<'g>, String> {
    let blocks = if subject.ptx.names().any(|name| name.has("cta_group::2")) { 2 } else { 1 };
    let task = Task::of(&subject.ptx, blocks.into());
    let lanes = if matches!(task, Task::Move(_)) { 32 } else { 1 };
    let mut builder =
        Builder::new(given, lanes, if task.is_asynchronous() { LANES as u32 } else { 32 });
    (builder.launch.grid, builder.launch.cluster) =
        (Shape([blocks, 1, 1]), Some(Shape([blocks, 1, 1])));
    let mut scene = Scene { builder, subject, task, blocks: blocks.into() };
    scene.write().map(|()| scene.builder)
}
