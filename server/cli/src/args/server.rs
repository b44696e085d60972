//! The flags that `serve` shares with `link`, `run` and `replay`.

use crate::limits::KERNEL_SECONDS;
use ptx_explorer_http::short_links::Links;
use ptx_explorer_jobs::failure::Result;
use std::{path::PathBuf, time::Duration};

#[derive(clap::Args)]
pub struct LinksArgs {
    /// The database of short links [default: links.sqlite in PTX_EXPLORER_HOME, or with the user's data]
    #[arg(long, value_name = "FILE", env = "PTX_EXPLORER_LINKS")]
    links: Option<PathBuf>,
}

impl LinksArgs {
    pub fn open(&self) -> Result<Links> {
        Links::new(self.links.clone())
    }
}

#[derive(clap::Args)]
pub struct KernelTime {
    /// How long a kernel may run on a GPU
    #[arg(long, value_name = "SECONDS", default_value_t = KERNEL_SECONDS, value_parser = clap::value_parser!(u64).range(1..=3600))]
    gpu_time: u64,
}

impl KernelTime {
    pub fn get(&self) -> Duration {
        Duration::from_secs(self.gpu_time)
    }
}
