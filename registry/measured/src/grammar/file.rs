//! The files of the grammar: a header, and then one record on each line.

use crate::{FORMAT, json_line::json};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// In the order in which they are measured.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GrammarStage {
    Targets,
    Registers,
    Directives,
    Forms,
    Sass,
}

impl GrammarStage {
    pub const ALL: [Self; 5] =
        [Self::Targets, Self::Registers, Self::Directives, Self::Forms, Self::Sass];

    pub fn name(self) -> &'static str {
        match self {
            Self::Targets => "targets",
            Self::Registers => "registers",
            Self::Directives => "directives",
            Self::Forms => "forms",
            Self::Sass => "sass",
        }
    }

    pub fn file_name(self) -> String {
        format!("{}.jsonl", self.name())
    }

    /// Whether this stage is `other`, or is out of date once `other` is measured again.
    pub fn builds_on(self, other: Self) -> bool {
        self == other || other == Self::Targets || (self, other) == (Self::Sass, Self::Forms)
    }
}

#[derive(Serialize, Deserialize)]
struct Header<'a> {
    format: u32,
    stage: GrammarStage,
    ptxas: &'a str,
    made_by: &'a str,
    records: usize,
}

/// One file, whose records have not been parsed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GrammarFile<'a> {
    pub stage: GrammarStage,
    /// The version that was measured.
    pub ptxas: &'a str,
    pub lines: Vec<&'a str>,
}

impl<'a> GrammarFile<'a> {
    /// Refuses another stage, a format that it does not know, and a file that was cut off.
    pub fn read(stage: GrammarStage, text: &'a str) -> Result<Self, String> {
        let mut lines = text.lines();
        let header: Header<'a> = serde_json::from_str(lines.next().unwrap_or_default())
            .map_err(|error| format!("its header is damaged: {error}"))?;
        let lines: Vec<_> = lines.collect();
        if (header.format, header.stage) != (FORMAT, stage) {
            return Err(format!("it does not hold the {} in format {FORMAT}", stage.name()));
        }
        if header.records != lines.len() {
            return Err(format!("it has {} of its {} records", lines.len(), header.records));
        }
        Ok(Self { stage, ptxas: header.ptxas, lines })
    }

    pub fn records<T: DeserializeOwned>(&self) -> Result<Vec<T>, String> {
        self.lines.iter().map(|line| json(line)).collect()
    }

    /// The `name` that a record starts with, found without parsing the rest.
    pub fn name_of(line: &str) -> &str {
        line.split('"').nth(3).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        let Self { stage, ptxas, ref lines } = *self;
        let made_by = "ptx-explorer survey --ptxas";
        let header = Header { format: FORMAT, stage, ptxas, made_by, records: lines.len() };
        let header = serde_json::to_string(&header).expect("a header is plain data");
        lines.iter().fold(header + "\n", |text, line| text + line + "\n")
    }
}
