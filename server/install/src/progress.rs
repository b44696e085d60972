//! How far an install has come.

/// One report. The bytes count the downloads of the whole install, required toolchains included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// What is happening now, such as `downloading libllvm22-22.1.2-hf7376ad_0.conda`.
    pub step: String,
    pub done_bytes: u64,
    pub total_bytes: u64,
}

/// Adds up the bytes of an install's files for its listener.
pub(crate) struct Meter<'a> {
    listener: &'a dyn Fn(Progress),
    finished_bytes: u64,
    total_bytes: u64,
}

impl<'a> Meter<'a> {
    pub fn new(total_bytes: u64, listener: &'a dyn Fn(Progress)) -> Self {
        Meter { listener, finished_bytes: 0, total_bytes }
    }

    pub fn step(&self, step: &str) {
        self.partway(step, 0);
    }

    /// Reports a file of which `bytes` have arrived.
    pub fn partway(&self, step: &str, bytes: u64) {
        (self.listener)(Progress {
            step: step.to_owned(),
            done_bytes: (self.finished_bytes + bytes).min(self.total_bytes),
            total_bytes: self.total_bytes,
        });
    }

    /// Counts bytes that arrived or were not needed.
    pub fn advance(&mut self, bytes: u64) {
        self.finished_bytes += bytes;
    }
}
