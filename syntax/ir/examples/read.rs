//! Reads and verifies a file, as `llvm-as` does. With `--print`, prints it back.

use std::{env, error::Error, fs, process::ExitCode};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("usage: read FILE [--print]")?;
    let source = fs::read_to_string(&path)?;
    let (module, mut errors) = llvm_ir_parser::parse(&source);
    errors.extend(module.verify());
    for error in &errors {
        let line = 1 + source[..error.span.start].matches('\n').count();
        eprintln!("{path}:{line}: {error}");
    }
    if env::args().any(|argument| argument == "--print") {
        print!("{module}");
    }
    Ok(ExitCode::from(u8::from(!errors.is_empty())))
}
