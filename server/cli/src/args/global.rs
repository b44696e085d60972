//! The flags of every command.

use ptx_explorer_install::Store;
use ptx_explorer_jobs::failure::{Failure, Result};
use serde::Serialize;
use std::io::{self, Write};

#[derive(clap::Args, Clone, Copy)]
pub struct Global {
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Never download a toolchain (or set PTX_EXPLORER_OFFLINE=1)
    #[arg(long, global = true)]
    offline: bool,
}

impl Global {
    pub fn store(self) -> Result<Store> {
        Ok(Store::from_env()?.offline(self.offline))
    }

    pub fn print(self, value: &impl Serialize, for_people: impl FnOnce() -> String) -> Result<()> {
        let text = if self.json {
            serde_json::to_string_pretty(value).map_err(Failure::machine)? + "\n"
        } else {
            for_people()
        };
        let mut stdout = io::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            // `head` has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written
                .map_err(|error| Failure::machine(format!("could not write the output: {error}"))),
        }
    }

    pub fn print_failure(self, failure: &Failure) {
        eprintln!("error: {}", failure.message);
        // If this cannot be written either, the line above has said enough.
        let _ = self.print(&serde_json::json!({ "error": failure.body() }), String::new);
    }
}
