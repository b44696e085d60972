//! The stage files: JSON Lines, a header and then one record to a line. A release is read from
//! its stage files joined in order.

use crate::{Assembler, Assembly, Intrinsic, Lowering, Release, Targets};
use ptx_explorer_ptx::PtxVersion;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The version of the stored format.
pub const FORMAT: u32 = 1;

/// Every header starts so, and no record does.
const HEADER_START: &str = "{\"format\":";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Targets,
    Signatures,
    Lowering,
    Ptxas,
}

impl Stage {
    /// In the order in which they are measured and read.
    pub const ALL: [Self; 4] = [Self::Targets, Self::Signatures, Self::Lowering, Self::Ptxas];

    pub fn name(self) -> &'static str {
        match self {
            Self::Targets => "targets",
            Self::Signatures => "signatures",
            Self::Lowering => "lowering",
            Self::Ptxas => "ptxas",
        }
    }

    pub fn file_name(self) -> String {
        format!("{}.jsonl", self.name())
    }
}

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    stage: Stage,
    llvm: String,
    made_by: String,
    records: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ptx_versions: Vec<PtxVersion>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    short_spaces: Vec<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ptxas: Option<Assembler>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("registry data, line {line}: {cause}")]
pub struct ReadError {
    pub line: usize,
    pub cause: String,
}

fn json<T: DeserializeOwned>(line: &str) -> Result<T, String> {
    serde_json::from_str(line).map_err(|error| error.to_string())
}

#[derive(Default)]
struct Reader {
    release: Release,
    stage: Option<Stage>,
    records_to_come: usize,
}

impl Reader {
    fn end_stage(&self) -> Result<(), String> {
        match (self.stage, self.records_to_come) {
            (Some(stage), missing @ 1..) => {
                Err(format!("the {} stage is cut off: {missing} records are missing", stage.name()))
            }
            _ => Ok(()),
        }
    }

    fn header(&mut self, line: &str) -> Result<(), String> {
        self.end_stage()?;
        let Versioned { format } = json(line)?;
        if format != FORMAT {
            return Err(format!("it has format {format}, and this version reads {FORMAT}"));
        }
        let header: Header = json(line)?;
        let release = &mut self.release;
        if self.stage.is_some() && release.version != header.llvm {
            return Err(format!("it mixes LLVM {} and {}", release.version, header.llvm));
        }
        release.version = header.llvm;
        release.intrinsics.sort_by(|a, b| a.name().cmp(b.name()));
        match header.stage {
            Stage::Targets => {
                let (versions, short_spaces) = (header.ptx_versions, header.short_spaces);
                release.targets = Targets { versions, short_spaces, sms: Vec::new() };
            }
            Stage::Ptxas => release.assembler = header.ptxas,
            Stage::Signatures | Stage::Lowering => {}
        }
        (self.stage, self.records_to_come) = (Some(header.stage), header.records);
        Ok(())
    }

    fn intrinsic(&mut self, name: &str) -> Result<&mut Intrinsic, String> {
        let at = self.release.position(name).ok_or_else(|| format!("`{name}` has no signature"))?;
        Ok(&mut self.release.intrinsics[at])
    }

    fn record(&mut self, line: &str) -> Result<(), String> {
        match self.stage.ok_or("it does not start with a header")? {
            Stage::Targets => self.release.targets.sms.push(json(line)?),
            Stage::Signatures => {
                let signature = json(line)?;
                self.release.intrinsics.push(Intrinsic { signature, ..Intrinsic::default() });
            }
            Stage::Lowering => {
                let lowering: Lowering = json(line)?;
                let intrinsic = self.intrinsic(&lowering.name)?;
                intrinsic.lowering = lowering;
            }
            Stage::Ptxas => {
                let assembly: Assembly = json(line)?;
                let intrinsic = self.intrinsic(&assembly.name)?;
                intrinsic.assembly = assembly;
            }
        }
        self.records_to_come = self.records_to_come.saturating_sub(1);
        Ok(())
    }
}

impl Release {
    /// Reads stage files, joined in the order of [`Stage::ALL`]. Later stages may be absent.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::default();
        let mut line = 0;
        for text in text.lines() {
            line += 1;
            let read = match text.trim_start_matches('\u{feff}').trim() {
                "" => Ok(()),
                header if header.starts_with(HEADER_START) => reader.header(header),
                record => reader.record(record),
            };
            read.map_err(|cause| ReadError { line, cause })?;
        }
        let ended =
            if reader.stage.is_some() { reader.end_stage() } else { Err("it is empty".into()) };
        ended.map_err(|cause| ReadError { line, cause })?;
        reader.release.intrinsics.sort_by(|a, b| a.name().cmp(b.name()));
        Ok(reader.release)
    }
}

/// Writes one stage of a release.
pub struct StageWriter<'a>(pub &'a Release, pub Stage);

impl StageWriter<'_> {
    /// The lines after the header.
    pub fn records(&self) -> Vec<String> {
        let Self(release, stage) = *self;
        let intrinsics = release.intrinsics.iter();
        match stage {
            Stage::Targets => release.targets.sms.iter().map(line).collect(),
            Stage::Signatures => intrinsics.map(|i| line(&i.signature)).collect(),
            Stage::Lowering => intrinsics.map(|i| line(&i.lowering)).collect(),
            Stage::Ptxas => intrinsics.map(|i| line(&i.assembly)).collect(),
        }
    }

    pub fn text(&self) -> String {
        let Self(release, stage) = *self;
        let records = self.records();
        let targets =
            if stage == Stage::Targets { release.targets.clone() } else { Targets::default() };
        let header = Header {
            format: FORMAT,
            stage,
            llvm: release.version.clone(),
            made_by: format!("ptx-explorer survey --llvm {}", release.major()),
            records: records.len(),
            ptx_versions: targets.versions,
            short_spaces: targets.short_spaces,
            ptxas: release.assembler.clone().filter(|_| stage == Stage::Ptxas),
        };
        std::iter::once(line(&header)).chain(records).map(|line| line + "\n").collect()
    }
}

fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("registry types have only string and integer keys")
}
