//! The instructions that only a whole function has, apart from calls: `brx.idx`, and the stack's.

use crate::{
    bits::mask,
    code::Label,
    limits::LOCAL_BYTES,
    program::{Action, Binary, Op, Reg, Stack},
    ptx::{Assembler, constant},
    stop::{Result, Stop},
};
use ptx_explorer_ptx::{Directive, Instruction, Opcode, Operand, ScalarType, literal};
use ptx_explorer_source::Code;
use std::collections::HashMap;

/// What `alloca` gives at least.
const STACK_ALIGNMENT: u64 = 8;

/// The low bits of an operand, in a new register.
fn narrowed(assembler: &mut Assembler<'_>, operand: &Operand<'_>, bits: u32) -> Result<Reg> {
    let (value, kept) = (assembler.value(operand, None)?.0, assembler.code.constant(mask(bits)));
    Ok(assembler.binary(Op::And, value, kept))
}

fn destination(assembler: &mut Assembler<'_>, operand: &Operand<'_>) -> Result<Reg> {
    let to = assembler.value(operand, None)?.0;
    assembler.require_writable(&[to]).map(|()| to)
}

/// The labels of a `.branchtargets`, in which `L<3>` stands for `L0, L1, L2`.
pub fn targets(assembler: &Assembler<'_>, list: &Directive<'_>) -> Result<Vec<Label>> {
    let (mut all, mut words) = (Vec::new(), list.arguments.iter().peekable());
    while let Some(name) = words.next() {
        let Some(count) = words.peek().and_then(|next| literal::integer(next)) else {
            all.push(assembler.scopes.label(name)?);
            continue;
        };
        words.next();
        for number in 0..count {
            all.push(assembler.scopes.label(&format!("{name}{number}"))?);
        }
    }
    Ok(all)
}

/// `brx.idx`, as a search among its targets.
pub fn indexed_branch(
    assembler: &mut Assembler<'_>,
    it: &Instruction<'_>,
    lists: &HashMap<&str, Vec<Label>>,
) -> Result {
    let missing = || Stop::malformed("`brx.idx` ends with the label of a `.branchtargets`");
    let [index, list] = &it.operands[..] else { return Err(missing()) };
    let targets = list.word().and_then(|list| lists.get(list)).ok_or_else(missing)?;
    let index = narrowed(assembler, index, 32)?;
    let code = &mut *assembler.code;
    let (condition, outside) = (code.register(), code.label());
    let all: Vec<_> = targets.iter().copied().chain([outside]).collect();
    let mut pending = vec![(code.label(), 0..all.len())];
    while let Some((label, range)) = pending.pop() {
        code.place(label);
        if range.len() == 1 {
            code.push(Op::Jump(all[range.start]));
            continue;
        }
        let (middle, yes, no) = (range.start.midpoint(range.end), code.label(), code.label());
        let b = code.constant(middle as u64);
        code.push(Op::Less(Binary { to: condition, a: index, b, mask: 0 }));
        code.push(Op::Branch { condition, yes, no });
        pending.extend([(no, middle..range.end), (yes, range.start..middle)]);
    }
    code.place(outside);
    let message = format!(
        "the index of this branch is not below {}, the number of its targets",
        targets.len()
    );
    code.push(Op::Stop(Stop::fault(Code::OutOfBounds, message)));
    Ok(())
}

/// `alloca`, `stacksave` and `stackrestore`.
pub fn stack(assembler: &mut Assembler<'_>, it: &Instruction<'_>) -> Result {
    let bits = it.name.types().next().map_or(64, ScalarType::bits);
    match (it.name.opcode, &it.operands[..]) {
        (Opcode::Alloca, [to, bytes, alignment @ ..]) => {
            let stated = alignment.first().map_or(Some(1), |it| constant(it)?.integer());
            let Some(stated) = stated.filter(|it| it.is_power_of_two() || *it == 0) else {
                return Err(Stop::malformed("an alignment must be a power of two"));
            };
            let (to, bytes) = (destination(assembler, to)?, narrowed(assembler, bytes, bits)?);
            let alignment = stated.clamp(STACK_ALIGNMENT, LOCAL_BYTES);
            assembler.code.act(Action::Stack(Stack::Allocate { alignment }), &[bytes], &[to]);
        }
        (Opcode::Stacksave, [to]) => {
            let to = destination(assembler, to)?;
            assembler.code.act(Action::Stack(Stack::Save), &[], &[to]);
        }
        (Opcode::Stackrestore, [top]) => {
            let top = narrowed(assembler, top, bits)?;
            assembler.code.act(Action::Stack(Stack::Restore), &[top], &[]);
        }
        _ => {
            return Err(Stop::malformed(format!("`{}` has the wrong number of operands", it.name)));
        }
    }
    Ok(())
}
