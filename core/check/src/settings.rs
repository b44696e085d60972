//! What a module is checked for: what was asked, and what the module itself names.

use ptx_explorer_catalog::target::PtxChoice;
use ptx_explorer_measured::ReleaseId;
use ptx_explorer_ptx::{PtxVersion, Sm};
use serde::{Deserialize, Serialize};

/// What is absent comes from the module's RUN line, or else is the default of every command.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub llvm: Option<ReleaseId>,
    pub sm: Option<Sm>,
    pub ptx: Option<PtxChoice>,
    pub short_ptr: bool,
    /// The module stands for one built through LLVM's API, where nothing is auto-upgraded.
    pub in_memory: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    pub sm: Sm,
    pub ptx: Option<PtxChoice>,
    pub short_ptr: bool,
    pub is_run_line: bool,
}

/// The last `+ptx…` of a list of features.
pub fn ptx_in_features(features: &str) -> Option<PtxVersion> {
    features
        .rsplit(',')
        .find_map(|one| one.trim_start_matches('+').strip_prefix("ptx")?.parse().ok())
}

impl Hint {
    /// From the first that names an sm.
    pub fn of_run_line(source: &str) -> Option<Self> {
        let run_lines = source.lines().filter_map(|line| {
            let (before, command) = line.split_once("RUN:")?;
            before.trim_end().ends_with(';').then_some(command.trim())
        });
        let mut words: Vec<&str> = Vec::new();
        for line in run_lines {
            words.extend(line.split([' ', '\t', '=', '"', '\'']).filter(|word| !word.is_empty()));
            if words.pop_if(|last| *last == "\\").is_some() {
                continue;
            }
            let value = |option: &str| {
                let pair =
                    words.windows(2).find(|pair| pair[0].trim_start_matches('-') == option)?;
                Some(pair[1])
            };
            if let Some(sm) = value("mcpu").and_then(|sm| sm.parse().ok()) {
                let ptx = value("mattr")
                    .and_then(ptx_in_features)
                    .map_or(PtxChoice::Default, PtxChoice::Version);
                let short_ptr = words.iter().any(|word| word.ends_with("-nvptx-short-ptr"));
                return Some(Self { sm, ptx: Some(ptx), short_ptr, is_run_line: true });
            }
            words.clear();
        }
        None
    }

    /// Fills in what `settings` leave open. An sm that was given takes nothing from the hint.
    pub fn under(self, settings: Settings) -> Settings {
        match settings.sm {
            Some(_) => settings,
            None => Settings {
                sm: Some(self.sm),
                ptx: settings.ptx.or(self.ptx),
                short_ptr: settings.short_ptr || self.short_ptr,
                ..settings
            },
        }
    }
}
