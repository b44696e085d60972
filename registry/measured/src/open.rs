//! Opens a release that this program wrote, and reads each record only when it is used.
//!
//! It relies on what [`crate::StageWriter`] guarantees: records are in order, and each starts with
//! its name. A host may still damage a file: one that is cut off is refused, and a record that does
//! not fit its signature reads as "unknown". A file that a user brings goes through
//! [`Release::parse`], which checks everything at once.

use crate::{
    Assembly, Intrinsic, Lowering, ReadError, Records, Release, Signature, Stage,
    file::cut_off,
    lazy::{Lazy, StoredLines, json_bytes},
    operation,
    packed::Packed,
    validate::fault,
};
use serde::de::{DeserializeOwned, IgnoredAny};

/// A damaged record is empty, which reads as "unknown".
fn record<T: DeserializeOwned + Default>(_: &str, lines: StoredLines) -> T {
    json_bytes(lines[0]).unwrap_or_default()
}

fn records<T: DeserializeOwned>(_: &str, lines: StoredLines) -> Vec<T> {
    lines.iter().filter_map(|line| json_bytes(line).ok()).collect()
}

fn signature(name: &str, lines: StoredLines) -> Signature {
    let read = json_bytes(lines[0]).ok().filter(|one| fault(one, &Lowering::default()).is_none());
    Signature { name: name.into(), ..read.unwrap_or_default() }
}

/// Answers index a signature by what its lowering says, so the two have to fit.
fn fitted(lowering: Lowering, signature: &Signature) -> Lowering {
    let fits = lowering.name == signature.name && fault(signature, &lowering).is_none();
    if fits { lowering } else { Lowering::default() }
}

/// Gives each intrinsic a lowering that `read` makes of two lines: its signature's, and its own.
fn open_lowerings(
    intrinsics: &mut [Intrinsic],
    lines: StoredLines,
    read: fn(&str, StoredLines) -> Lowering,
) -> Result<(), String> {
    if lines.len() != intrinsics.len() {
        return Err(format!(
            "it has {} lowerings for {} signatures",
            lines.len(),
            intrinsics.len()
        ));
    }
    let pairs = intrinsics.iter().zip(lines).map(|(one, line)| [one.signature.lines[0], line]);
    let pairs: &[[&[u8]; 2]] = pairs.collect::<Vec<_>>().leak();
    for (intrinsic, pair) in intrinsics.iter_mut().zip(pairs) {
        intrinsic.lowering = Lazy::new(name_of(pair[0])?, pair, read);
    }
    Ok(())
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
        // A file that ends within its last record has as many lines as a whole one.
        if let Some(Err(cause)) = lines.last().map(|line| json_bytes::<IgnoredAny>(line)) {
            return Err(ReadError { line: lines.len(), cause });
        }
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
                    let signature = Lazy::new(name_of(line[0])?, line, signature);
                    self.intrinsics.push(Intrinsic { signature, ..Intrinsic::default() });
                }
            }
            Stage::Lowering => open_lowerings(&mut self.intrinsics, lines, |name, pair| {
                fitted(record(name, &pair[1..]), &signature(name, pair))
            })?,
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
                let constructs = &mut self.intrinsics[nvvm..];
                open_lowerings(constructs, lines, |name, pair| {
                    let (lowering, _) =
                        record::<Packed>(name, &pair[1..]).unpack().unwrap_or_default();
                    fitted(lowering, &signature(name, pair))
                })?;
                for (construct, line) in constructs.iter_mut().zip(each) {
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
