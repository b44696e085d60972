//! What `build.rs` put into the binary, all of it compressed with gzip.

use flate2::read::GzDecoder;
use std::io::Read;

pub struct EmbeddedRelease {
    pub llvm: u32,
    pub version: &'static str,
    /// Its stage files, joined: those that the page needs first, and the rest.
    pub first: &'static [u8],
    pub deferred: &'static [u8],
}

// `RELEASES`, oldest first.
include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub fn inflate(gzip: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(gzip).read_to_end(&mut bytes).expect("only our own gzip is inflated");
    bytes
}
