//! The stage files: JSON Lines, a header and then one record to a line. A release is read from
//! its stage files joined in order.

use crate::{
    Assembler, Assembly, Intrinsic, Lowering, Release, ReleaseId, Signature, Stage, Targets,
    json_line::json,
    operation::{self, Lists},
    packed::Packed,
    validate::validate,
};
use ptx_explorer_ptx::PtxVersion;
use ptx_explorer_source::without_mark;
use serde::{Deserialize, Serialize};

/// The version of the stored format.
pub const FORMAT: u32 = 1;

/// Every header has this key, and no record does.
const HEADER_KEY: &str = "\"made_by\"";

/// Spares looking through the long records.
const LONGEST_HEADER: usize = 4096;

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    stage: Stage,
    llvm: String,
    /// For a user's own LLVM.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<ReleaseId>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    borrowed: bool,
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

pub(crate) fn cut_off(stage: Stage, missing: usize) -> String {
    format!("the {} stage is cut off: {missing} records are missing", stage.name())
}

#[derive(Default)]
struct Reader {
    release: Release,
    stage: Option<Stage>,
    records_to_come: usize,
    lists: Lists,
    /// `None` skips them.
    read_upgrade: Option<ReadUpgrade>,
}

type ReadUpgrade = fn(&mut Reader, Stage, &str) -> Result<(), String>;

fn read_upgrade(reader: &mut Reader, stage: Stage, line: &str) -> Result<(), String> {
    let release = &mut reader.release;
    match stage {
        Stage::Upgrades => release.upgrades.push(json(line)?),
        Stage::Features => release.features.push(json(line)?),
        Stage::Operations => release.operations.extend(reader.lists.read(json(line)?)?),
        _ => release.replacements.push(json(line)?),
    }
    Ok(())
}

impl Reader {
    fn end_stage(&self) -> Result<(), String> {
        match (self.stage, self.records_to_come) {
            (Some(stage), missing @ 1..) => Err(cut_off(stage, missing)),
            _ => Ok(()),
        }
    }

    fn header(&mut self, line: &str) -> Result<(), String> {
        self.end_stage()?;
        let (stage, records) = self.release.start_stage(line)?;
        self.release.sort();
        (self.stage, self.records_to_come) = (Some(stage), records);
        Ok(())
    }

    fn intrinsic(&mut self, name: &str) -> Result<&mut Intrinsic, String> {
        let at = self.release.position(name).ok_or_else(|| format!("`{name}` has no signature"))?;
        Ok(&mut self.release.intrinsics[at])
    }

    fn record(&mut self, line: &str) -> Result<(), String> {
        match self.stage.ok_or("it does not start with a header")? {
            Stage::Targets => self.release.targets.sms.push(json(line)?),
            Stage::Signatures | Stage::Constructs => {
                self.release.intrinsics.push(json::<Signature>(line)?.into());
            }
            Stage::Lowering => {
                let lowering: Lowering = json(line)?;
                let intrinsic = self.intrinsic(&lowering.name)?;
                intrinsic.lowering = lowering.into();
            }
            Stage::Ptxas => {
                let assembly: Assembly = json(line)?;
                for name in assembly.name.split(' ') {
                    self.intrinsic(name)?.assembly =
                        Assembly { name: name.into(), ..assembly.clone() }.into();
                }
            }
            Stage::Optimizer => self.release.contracts.push(json(line)?),
            Stage::Instructions => {}
            Stage::ConstructLowering => {
                let (lowering, assembly) = json::<Packed>(line)?.unpack()?;
                let construct = self.intrinsic(&lowering.name)?;
                (construct.lowering, construct.assembly) = (lowering.into(), assembly.into());
            }
            stage @ (Stage::Upgrades
            | Stage::Replacements
            | Stage::Features
            | Stage::Operations) => {
                self.read_upgrade.map_or(Ok(()), |read| read(self, stage, line))?;
            }
        }
        self.records_to_come = self.records_to_come.saturating_sub(1);
        Ok(())
    }
}

impl Release {
    /// Takes in a header. Gives its stage, and the number of records that follow.
    pub(crate) fn start_stage(&mut self, line: &str) -> Result<(Stage, usize), String> {
        let Versioned { format } = json(line)?;
        if format != FORMAT {
            return Err(format!("it has format {format}, and this version reads {FORMAT}"));
        }
        let header: Header = json(line)?;
        if !self.stages.is_empty() && self.version != header.llvm {
            return Err(format!("it mixes LLVM {} and {}", self.version, header.llvm));
        }
        if self.stages.last().is_some_and(|&last| last >= header.stage) {
            return Err(format!("the {} stage is repeated or out of order", header.stage.name()));
        }
        self.version = header.llvm;
        self.id = header.name.unwrap_or(self.major().into());
        self.borrowed = header.borrowed;
        self.stages.push(header.stage);
        match header.stage {
            Stage::Targets => {
                let (versions, short_spaces) = (header.ptx_versions, header.short_spaces);
                self.targets = Targets { versions, short_spaces, sms: Vec::new() };
            }
            Stage::Ptxas => self.assembler = header.ptxas,
            _ => {}
        }
        Ok((header.stage, header.records))
    }

    /// Reads stage files, joined in the order of [`Stage::ALL`]. Any may be absent.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        Self::read(text, Some(read_upgrade))
    }

    /// For the page, which leaves upgrades and features to its worker and is smaller without their reader.
    pub fn parse_without_upgrades(text: &str) -> Result<Self, ReadError> {
        Self::read(text, None)
    }

    fn read(text: &str, read_upgrade: Option<ReadUpgrade>) -> Result<Self, ReadError> {
        let mut reader = Reader { read_upgrade, ..Reader::default() };
        let mut line = 0;
        for text in text.lines() {
            line += 1;
            let read = match without_mark(text).trim() {
                "" => Ok(()),
                header if header.len() < LONGEST_HEADER && header.contains(HEADER_KEY) => {
                    reader.header(header)
                }
                record => reader.record(record),
            };
            read.map_err(|cause| ReadError { line, cause })?;
        }
        let ended =
            if reader.stage.is_some() { reader.end_stage() } else { Err("it is empty".into()) };
        ended
            .and_then(|()| validate(&reader.release))
            .map_err(|cause| ReadError { line, cause })?;
        reader.release.sort();
        Ok(reader.release)
    }

    /// For a registry file that a user brings. One that is named as a shipped release is takes its
    /// exact version for a name.
    pub fn into_own(self) -> Result<Self, ReadError> {
        let mut release = self;
        let refuse = |cause: &str| ReadError { line: 1, cause: cause.into() };
        if release.targets.cells().next().is_none() || !release.has(Stage::Signatures) {
            return Err(refuse("it lacks the targets or the signatures of its LLVM"));
        }
        if release.id.shipped().is_some() {
            let name = release.version.parse().ok().filter(|id: &ReleaseId| id.shipped().is_none());
            release.id = name.ok_or_else(|| refuse("it has no name of its own"))?;
        }
        Ok(release)
    }

    /// Every stage that it has, as one file that [`Self::parse`] reads.
    pub fn text(&self) -> String {
        self.stages.iter().map(|&stage| StageWriter(self, stage).text()).collect()
    }
}

/// Writes one stage of a release.
pub struct StageWriter<'a>(pub &'a Release, pub Stage);

impl StageWriter<'_> {
    /// The lines after the header.
    pub fn records(&self) -> Vec<String> {
        let Self(release, stage) = *self;
        let (intrinsics, constructs) = (release.nvvm().iter(), release.constructs().iter());
        match stage {
            Stage::Targets => release.targets.sms.iter().map(line).collect(),
            Stage::Signatures => intrinsics.map(|i| line(&*i.signature)).collect(),
            Stage::Lowering => intrinsics.map(|i| line(&*i.lowering)).collect(),
            Stage::Ptxas => assembly_lines(release.nvvm()),
            Stage::Optimizer => release.contracts.iter().map(line).collect(),
            Stage::Constructs => constructs.map(|i| line(&*i.signature)).collect(),
            Stage::ConstructLowering => constructs.map(|i| line(&Packed::new(i))).collect(),
            Stage::Upgrades => release.upgrades.iter().map(line).collect(),
            Stage::Replacements => release.replacements.iter().map(line).collect(),
            Stage::Features => release.features.iter().map(line).collect(),
            Stage::Operations => operation::lines(&release.operations).iter().map(line).collect(),
            Stage::Instructions => Vec::new(),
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
            name: Some(release.id).filter(|id| id.shipped().is_none()),
            borrowed: release.borrowed,
            made_by: format!("ptx-explorer survey --llvm {}", release.id),
            records: records.len(),
            ptx_versions: targets.versions,
            short_spaces: targets.short_spaces,
            ptxas: release.assembler.clone().filter(|_| stage == Stage::Ptxas),
        };
        std::iter::once(line(&header)).chain(records).map(|line| line + "\n").collect()
    }
}

/// Neighbours that ptxas treats alike share a line, with spaces between their names.
fn assembly_lines(intrinsics: &[Intrinsic]) -> Vec<String> {
    let is_alike = |Intrinsic { assembly: a, .. }: &Intrinsic,
                    Intrinsic { assembly: b, .. }: &Intrinsic| {
        a.verdicts == b.verdicts && a.holes == b.holes
    };
    let shared = |run: &[Intrinsic]| {
        let names: Vec<_> = run.iter().map(Intrinsic::name).collect();
        line(&Assembly { name: names.join(" "), ..Assembly::clone(&run[0].assembly) })
    };
    intrinsics.chunk_by(is_alike).map(shared).collect()
}

fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("registry types have only string and integer keys")
}
