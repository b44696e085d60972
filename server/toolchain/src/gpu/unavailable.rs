//! On hosts other than Unix no driver is looked for.

use super::{Driver, GpuJob, GpuReply, Trouble};
use std::{io, path::PathBuf, time::Duration};

pub struct GpuProcess;

impl GpuProcess {
    pub fn new(_: PathBuf) -> Self {
        Self
    }

    pub fn describe(&mut self) -> Result<Driver, Trouble> {
        Err(Trouble::Lost("GPU runs need a Unix host".into()))
    }

    pub fn run(&mut self, _: GpuJob, _: Duration) -> GpuReply {
        GpuReply { trouble: self.describe().err(), ..GpuReply::default() }
    }
}

pub fn serve_gpu() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
