//! Emits all that a module's functions ask of the machine itself: calls, the stack and the driver.

use crate::{
    address::{UNDEFINED_FUNCTION, window},
    bits::mask,
    code::CodeBuilder,
    program::{Op, Reg},
    stop::Stop,
};
use ptx_explorer_source::Code;

/// `target` holds a function's address. `results` are consecutive.
pub fn call(code: &mut CodeBuilder, target: Reg, arguments: Vec<Reg>, results: &[Reg]) {
    let results = (results.first().copied().unwrap_or(0), results.len());
    code.effect(move |m, t| {
        let address = m.get(t, target);
        if address == UNDEFINED_FUNCTION {
            let what = "the function that this points to, which the module only declares";
            return Err(Stop::unsupported(what));
        }
        let routine = (address & mask(32)) as usize;
        if address >> 32 != window::CODE || !(1..m.program.routines.len()).contains(&routine) {
            let message = format!("{address:#x} is not the address of a device function");
            return Err(Stop::fault(Code::BadCall, message));
        }
        m.call(t, routine, &arguments, results)
    });
}

/// Returns from a function, or ends a kernel's thread.
pub fn leave(code: &mut CodeBuilder, results: Vec<Reg>) {
    code.effect(move |m, t| m.leave(t, &results));
}

/// `to` becomes a pointer into local memory.
pub fn alloca(code: &mut CodeBuilder, to: Reg, bytes: Reg, alignment: u64) {
    code.produce(to, move |m, t| m.alloca(t, m.get(t, bytes), alignment));
}

pub fn save_stack(code: &mut CodeBuilder, to: Reg) {
    code.produce(to, |m, t| Ok(m.stack_top(t)));
}

pub fn restore_stack(code: &mut CodeBuilder, top: Reg) {
    code.effect(move |m, t| m.restore_stack(t, m.get(t, top)));
}

pub fn printf(code: &mut CodeBuilder, to: Reg, format: Reg, values: Reg) {
    code.produce(to, move |m, t| m.printf(t, m.get(t, format), m.get(t, values)));
}

pub fn fail_assertion(code: &mut CodeBuilder, message: Reg) {
    code.effect(move |m, t| {
        let text = m.read_string(t, m.get(t, message))?;
        Err(Stop::fault(Code::Assertion, format!("an assertion fails: {text}")))
    });
}

/// `pointer` is the argument of `free`, or the result of `malloc`, which has `bytes`.
pub fn heap(code: &mut CodeBuilder, _pointer: Reg, bytes: Option<Reg>) {
    code.push(Op::Stop(Stop::unsupported(if bytes.is_some() { "`malloc`" } else { "`free`" })));
}
