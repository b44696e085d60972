//! The shipped releases, in the form that `build.rs` derives from `registry/data`.

use ptx_explorer_measured::{ReadError, Release, Stage};

pub struct EmbeddedRelease {
    pub llvm: u32,
    pub version: &'static str,
    /// By the name of a stage: for each line, its start and end in `POOL`, as little-endian `u32`.
    tables: &'static [(&'static str, &'static [u8])],
}

// `POOL`; `RELEASES`, oldest first; and `FINGERPRINT`, which changes when any of their lines does.
include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

impl EmbeddedRelease {
    /// The lines of a stage file, or none if the release lacks that stage.
    pub fn lines(&self, stage: Stage) -> impl Iterator<Item = &'static [u8]> {
        let table = self.tables.iter().find(|(name, _)| *name == stage.name());
        let (offsets, _) = table.map_or(&[][..], |(_, table)| table).as_chunks();
        let offset = |bytes| u32::from_le_bytes(bytes) as usize;
        offsets.chunks_exact(2).map(move |pair| &POOL[offset(pair[0])..offset(pair[1])])
    }

    /// It keeps a list of the lines for good, so call it once.
    pub(crate) fn open(&self) -> Result<Release, ReadError> {
        let mut lines = Vec::with_capacity(self.tables.iter().map(|one| one.1.len() / 8).sum());
        for stage in Stage::ALL {
            lines.extend(self.lines(stage));
        }
        Release::open(lines.leak())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_embedded_release_is_what_its_files_hold() {
        assert!(!RELEASES.is_empty());
        for embedded in RELEASES {
            let folder = format!("../../registry/data/{}", embedded.llvm);
            let file =
                |stage: Stage| std::fs::read_to_string(format!("{folder}/{}", stage.file_name()));
            let text: String = Stage::ALL.into_iter().flat_map(file).collect();
            let is_same = embedded.open().unwrap() == Release::parse(&text).unwrap();
            assert!(is_same, "LLVM {}", embedded.llvm);
        }
    }
}
