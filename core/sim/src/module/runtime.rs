//! Emits all that a module's functions ask of the machine itself: calls, the stack and the driver.

use crate::{
    code::CodeBuilder,
    program::{Action, Library, Reg, Stack},
};

pub fn call(code: &mut CodeBuilder, target: Reg, arguments: Vec<Reg>, results: &[Reg]) {
    code.act(Action::Call, &[vec![target], arguments].concat(), results);
}
pub fn leave(code: &mut CodeBuilder, results: Vec<Reg>) {
    code.act(Action::Return, &results, &[]);
}
pub fn alloca(code: &mut CodeBuilder, to: Reg, bytes: Reg, alignment: u64) {
    code.act(Action::Stack(Stack::Allocate { alignment }), &[bytes], &[to]);
}
pub fn save_stack(code: &mut CodeBuilder, to: Reg) {
    code.act(Action::Stack(Stack::Save), &[], &[to]);
}
pub fn restore_stack(code: &mut CodeBuilder, top: Reg) {
    code.act(Action::Stack(Stack::Restore), &[top], &[]);
}
pub fn printf(code: &mut CodeBuilder, to: Reg, format: Reg, values: Reg) {
    code.act(Action::Library(Library::Print), &[format, values], &[to]);
}
pub fn fail_assertion(code: &mut CodeBuilder, message: Reg) {
    code.act(Action::Library(Library::FailAssertion), &[message], &[]);
}
pub fn heap(code: &mut CodeBuilder, pointer: Reg, bytes: Option<Reg>) {
    match bytes {
        Some(bytes) => code.act(Action::Library(Library::Allocate), &[bytes], &[pointer]),
        None => code.act(Action::Library(Library::Free), &[pointer], &[]),
    }
}
