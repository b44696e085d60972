//! The functions that the driver supplies to a module.

use crate::{
    code::CodeBuilder,
    program::{Action, Library, Reg},
    stop::{Result, Stop},
};

/// Calls a function that the module only declares.
pub fn call(code: &mut CodeBuilder, name: &str, arguments: &[Reg], results: &[Reg]) -> Result {
    let function = match (name, arguments, results) {
        ("vprintf", [_, _], [_]) => Library::Print,
        ("__assertfail", [_, ..], _) => Library::FailAssertion,
        ("malloc", [_], [_]) => Library::Allocate,
        ("free", [_], []) => Library::Free,
        _ => {
            let stop = Stop::unsupported(format!("`{name}`, which this module does not define"));
            return Err(stop.help("compile the function into the same module"));
        }
    };
    code.act(Action::Library(function), arguments, results);
    Ok(())
}
