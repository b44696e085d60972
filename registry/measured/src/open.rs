//! Opens a release that this program wrote, and reads each record only when it is used.
//!
//! It relies on what [`crate::StageWriter`] guarantees: records are in order, and each starts with
//! its name. A file that a user brings goes through [`Release::parse`], which checks everything.

use crate::{
    Assembly, Intrinsic, ReadError, Records, Release, Stage,
    file::cut_off,
    lazy::{Lazy, StoredLines, json_bytes},
    operation,
    packed::Packed,
};
use serde::de::DeserializeOwned;

/// A damaged record is empty, which reads as "unknown".
fn record<T: DeserializeOwned + Default>(_: &str, lines: StoredLines) -> T {
    json_bytes(lines[0]).unwrap_or_default()
}

fn records<T: DeserializeOwned>(_: &str, lines: StoredLines) -> Vec<T> {
    lines.iter().filter_map(|line| json_bytes(line).ok()).collect()
}

fn name_of(line: &'static [u8]) -> Result<&'static str, String> {
    let name =
        line.strip_prefix(br#"{"name":""#).and_then(|rest| rest.split(|&b| b == b'"').next());
    name.and_then(|name| str::from_utf8(name).ok()).ok_or_else(|| "a record has no name".into())
}

/// The stages that the page leaves to its worker.
fn open_for_checker(release: &mut Release, stage: Stage, lines: StoredLines) {
    match stage {
        Stage::Upgrades => release.upgrades = Lazy::new("", lines, records),
        Stage::Replacements => release.replacements = Lazy::new("", lines, records),
        Stage::Features => {
            release.features = Records::new(lines.len(), |at| record("", &lines[at..]))
        }
        Stage::Instructions => release.instructions = Lazy::new("", lines, records),
        Stage::Operations => release.operations = operation::open(lines),
        _ => {}
    }
}

type OpenMore = fn(&mut Release, Stage, StoredLines);

impl Release {
    /// `lines` are those of stage files, joined in the order of [`Stage::ALL`].
    pub fn open(lines: StoredLines) -> Result<Self, ReadError> {
        Self::open_with(lines, open_for_checker)
    }

    /// For the page, which is smaller without the readers of upgrades and features.
    pub fn open_without_upgrades(lines: StoredLines) -> Result<Self, ReadError> {
        Self::open_with(lines, |_, _, _| {})
    }

    fn open_with(lines: StoredLines, more: OpenMore) -> Result<Self, ReadError> {
        let (mut release, mut at) = (Self::default(), 0);
        loop {
            let taken = release.open_stage(&lines[at..], more);
            at += taken.map_err(|cause| ReadError { line: at + 1, cause })?;
            if at == lines.len() {
                return Ok(release);
            }
        }
    }

    /// Gives the number of lines that the stage has.
    fn open_stage(&mut self, lines: StoredLines, more: OpenMore) -> Result<usize, String> {
        let (header, rest) = lines.split_first().ok_or("it is empty")?;
        let (stage, count) = self.start_stage(&String::from_utf8_lossy(header))?;
        let lines = rest.get(..count).ok_or_else(|| cut_off(stage, count - rest.len()))?;
        let (each, nvvm) = (lines.chunks(1), self.nvvm().len());
        match stage {
            Stage::Targets => {
                self.targets.sms =
                    lines.iter().map(|line| json_bytes(line)).collect::<Result<_, _>>()?;
            }
            Stage::Signatures | Stage::Constructs => {
                // With room for the constructs, so that adding them moves nothing.
                self.intrinsics.reserve(count + count / 8);
                for line in each {
                    let signature = Lazy::new(name_of(line[0])?, line, record);
                    self.intrinsics.push(Intrinsic { signature, ..Intrinsic::default() });
                }
            }
            Stage::Lowering => {
                for (intrinsic, line) in self.intrinsics.iter_mut().zip(each) {
                    intrinsic.lowering = Lazy::new("", line, record);
                }
            }
            Stage::Ptxas => {
                let mut intrinsics = self.intrinsics.iter_mut();
                for line in each {
                    for (name, intrinsic) in name_of(line[0])?.split(' ').zip(&mut intrinsics) {
                        intrinsic.assembly = Lazy::new(name, line, |name, line| Assembly {
                            name: name.into(),
                            ..record(name, line)
                        });
                    }
                }
            }
            Stage::Optimizer => self.contracts = Lazy::new("", lines, records),
            Stage::ConstructLowering => {
                for (construct, line) in self.intrinsics[nvvm..].iter_mut().zip(each) {
                    construct.lowering = Lazy::new("", line, |name, line| {
                        record::<Packed>(name, line).unpack().unwrap_or_default().0
                    });
                    construct.assembly =
                        Lazy::new("", line, |name, line| record::<Packed>(name, line).assembly);
                }
            }
            _ => more(self, stage, lines),
        }
        Ok(1 + count)
    }
}

/// The lines of fetched files, kept for as long as the program runs.
pub fn keep_lines(text: Vec<u8>) -> StoredLines {
    let lines = text.leak().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().leak()
}
