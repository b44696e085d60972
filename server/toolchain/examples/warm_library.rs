//! The peer of `cargo xtask bench`: a warm libLLVM with no socket, queue or server round it.
//!
//! Takes the library's path. For each line of its input, a JSON list of jobs, it prints a list of
//! the milliseconds that each took, with its PTX.

#[cfg(unix)]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use ptx_explorer_toolchain::{Job, Llvm, MALLOC_TUNING};
    use std::{
        env, io, os::unix::process::CommandExt, path::Path, process::Command, time::Instant,
    };

    // It gets every advantage that a worker has.
    if env::var_os("GLIBC_TUNABLES").is_none() {
        let mut again = Command::new(env::current_exe()?);
        Err(again.args(env::args_os().skip(1)).env("GLIBC_TUNABLES", MALLOC_TUNING).exec())?;
    }
    let llvm = Llvm::load(Path::new(&env::args().nth(1).ok_or("which libLLVM?")?), false)?;
    for line in io::stdin().lines() {
        let jobs: Vec<Job> = serde_json::from_str(&line?)?;
        let timed = |job| {
            let start = Instant::now();
            let (reply, _) = llvm.run(job);
            (start.elapsed().as_secs_f64() * 1e3, reply.output)
        };
        println!("{}", serde_json::to_string(&jobs.iter().map(timed).collect::<Vec<_>>())?);
    }
    Ok(())
}

#[cfg(not(unix))]
fn main() {}
