//! Opens a release that this program wrote, and reads each record only when it is used.
//!
//! It relies on what [`crate::StageWriter`] guarantees: records are in order, and each starts with
//! its name. A host may still damage a file: one that is cut off is refused, and a record that does
//! not fit its signature reads as "unknown". A file that a user brings goes through
//! [`Release::parse`], which checks everything at once.

use crate::{
    Assembly, Intrinsic, Lazy, Lowering, ReadError, Records, Release, Signature, Stage,
    file::cut_off,
    json_line::{StoredLines, json_bytes},
    operation,
    packed::Packed,
    validate::fault,
};
use serde::de::{DeserializeOwned, IgnoredAny};

/// A damaged record is empty, which reads as "unknown".
fn record<T: DeserializeOwned + Default>(line: Option<&[u8]>) -> T {
    line.and_then(|line| json_bytes(line).ok()).unwrap_or_default()
}

fn records<T: DeserializeOwned>(lines: StoredLines) -> Lazy<Vec<T>> {
    Lazy::new(|| lines.iter().filter_map(|line| json_bytes(line).ok()).collect())
}

/// The name that a record starts with. A record of ptxas has several, with spaces between them.
fn names_in(line: &[u8]) -> impl Iterator<Item = &str> {
    let rest = line.strip_prefix(br#"{"name":""#).unwrap_or_default();
    let names = rest.split(|&byte| byte == b'"').next().unwrap_or_default();
    str::from_utf8(names).unwrap_or_default().split(' ')
}

fn signature(name: &str, line: &[u8]) -> Signature {
    let read = json_bytes(line).ok().filter(|one| fault(one, &Lowering::default()).is_none());
    Signature { name: name.into(), ..read.unwrap_or_default() }
}

/// Answers index a signature by what its lowering says, so the two have to fit.
fn fitted(lowering: Lowering, signature: &Signature) -> Lowering {
    let fits = lowering.name == signature.name && fault(signature, &lowering).is_none();
    if fits { lowering } else { Lowering::default() }
}

/// The lines that intrinsics and constructs are read from.
#[derive(Clone, Copy, Default)]
struct IntrinsicLines {
    signatures: StoredLines,
    lowerings: StoredLines,
    assemblies: StoredLines,
    constructs: StoredLines,
    construct_lowerings: StoredLines,
    /// [`Self::construct`], once there are any.
    read_construct: Option<fn(&Self, usize) -> Intrinsic>,
}

impl IntrinsicLines {
    fn open(self) -> Records<Intrinsic> {
        Records::new(self.signatures.len() + self.constructs.len(), move |at| {
            match at.checked_sub(self.signatures.len()) {
                None => Some(self.intrinsic(at)),
                Some(at) => Some(self.read_construct?(&self, at)),
            }
        })
    }

    fn intrinsic(&self, at: usize) -> Intrinsic {
        let (line, lowering) = (self.signatures[at], self.lowerings.get(at).copied());
        let (name, assemblies) = (names_in(line).next().unwrap_or_default(), self.assemblies);
        let assembly = move || {
            let after = assemblies.partition_point(|line| names_in(line).next() <= Some(name));
            match assemblies[..after].last().filter(|line| names_in(line).any(|one| one == name)) {
                Some(line) => Assembly { name: name.into(), ..record(Some(line)) },
                None => Assembly::default(),
            }
        };
        Intrinsic {
            signature: Lazy::new(move || signature(name, line)).named(name),
            lowering: Lazy::new(move || fitted(record(lowering), &signature(name, line))),
            assembly: Lazy::new(assembly),
        }
    }

    fn construct(&self, at: usize) -> Intrinsic {
        let (line, packed) = (self.constructs[at], self.construct_lowerings.get(at).copied());
        let name = names_in(line).next().unwrap_or_default();
        let lowering = move || record::<Packed>(packed).unpack().unwrap_or_default().0;
        Intrinsic {
            signature: Lazy::new(move || signature(name, line)).named(name),
            lowering: Lazy::new(move || fitted(lowering(), &signature(name, line))),
            assembly: Lazy::new(move || record::<Packed>(packed).assembly),
        }
    }
}

fn one_for_each(signatures: StoredLines, lowerings: StoredLines) -> Result<StoredLines, String> {
    match (lowerings.len(), signatures.len()) {
        (found, wanted) if found == wanted => Ok(lowerings),
        (found, wanted) => Err(format!("it has {found} lowerings for {wanted} signatures")),
    }
}

/// Opens the stages that not every reader wants, and ignores the others.
type OpenMore = fn(&mut Release, &mut IntrinsicLines, Stage, StoredLines) -> Result<(), String>;

const FOR_PAGE: OpenMore = |release, found, stage, lines| {
    match stage {
        Stage::Optimizer => release.contracts = records(lines),
        Stage::Constructs => {
            found.constructs = lines;
            found.read_construct = Some(IntrinsicLines::construct);
        }
        Stage::ConstructLowering => {
            found.construct_lowerings = one_for_each(found.constructs, lines)?
        }
        _ => {}
    }
    Ok(())
};

const FOR_CHECKER: OpenMore = |release, found, stage, lines| {
    match stage {
        Stage::Upgrades => release.upgrades = Records::of_lines(lines),
        Stage::Replacements => release.replacements = records(lines),
        Stage::Features => release.features = Records::of_lines(lines),
        Stage::Operations => release.operations = operation::open(lines),
        _ => FOR_PAGE(release, found, stage, lines)?,
    }
    Ok(())
};

impl Release {
    /// `lines` are those of stage files, joined in the order of [`Stage::ALL`].
    pub fn open(lines: StoredLines) -> Result<Self, ReadError> {
        Self::open_with(lines, FOR_CHECKER)
    }

    /// For the page, which is smaller without the readers of upgrades and features.
    pub fn open_without_upgrades(lines: StoredLines) -> Result<Self, ReadError> {
        Self::open_with(lines, FOR_PAGE)
    }

    /// For the page's first load, which also does without constructs and the optimizer's contracts.
    pub fn open_intrinsics(lines: StoredLines) -> Result<Self, ReadError> {
        Self::open_with(lines, |_, _, _, _| Ok(()))
    }

    fn open_with(lines: StoredLines, more: OpenMore) -> Result<Self, ReadError> {
        // A file that ends within its last record has as many lines as a whole one.
        if let Some(Err(cause)) = lines.last().map(|line| json_bytes::<IgnoredAny>(line)) {
            return Err(ReadError { line: lines.len(), cause });
        }
        let (mut release, mut found, mut at) = (Self::default(), IntrinsicLines::default(), 0);
        loop {
            let taken = release.open_stage(&lines[at..], &mut found, more);
            at += taken.map_err(|cause| ReadError { line: at + 1, cause })?;
            if at == lines.len() {
                return Ok(Self { intrinsics: found.open(), ..release });
            }
        }
    }

    /// Gives the number of lines that the stage has.
    fn open_stage(
        &mut self,
        lines: StoredLines,
        found: &mut IntrinsicLines,
        more: OpenMore,
    ) -> Result<usize, String> {
        let (header, rest) = lines.split_first().ok_or("it is empty")?;
        let (stage, count) = self.start_stage(&String::from_utf8_lossy(header))?;
        let lines = rest.get(..count).ok_or_else(|| cut_off(stage, count - rest.len()))?;
        match stage {
            Stage::Targets => {
                self.targets.sms =
                    lines.iter().map(|line| json_bytes(line)).collect::<Result<_, _>>()?;
            }
            Stage::Signatures => found.signatures = lines,
            Stage::Lowering => found.lowerings = one_for_each(found.signatures, lines)?,
            Stage::Ptxas => found.assemblies = lines,
            _ => more(self, found, stage, lines)?,
        }
        Ok(1 + count)
    }
}

/// The lines of fetched files, kept for as long as the program runs.
pub fn keep_lines(text: Vec<u8>) -> StoredLines {
    let lines = text.leak().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().leak()
}
