//! The target that a module names: in a RUN line, which counts, or in attributes, which do not.

use super::{Settings, context::Cx, finding::Finding};
use ptx_explorer_catalog::{call::TRIPLE, target::PtxChoice};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_ptx::{PtxVersion, Sm};
use ptx_explorer_source::Code;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Hint {
    pub sm: Sm,
    pub ptx: Option<PtxChoice>,
    pub short_ptr: bool,
    pub is_run_line: bool,
}

/// The last `+ptx…` of a list of features.
fn version(features: &str) -> Option<PtxVersion> {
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
                let ptx =
                    value("mattr").and_then(version).map_or(PtxChoice::Default, PtxChoice::Version);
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

pub fn check(cx: &mut Cx<'_, '_>) {
    let (module, target) = (cx.module, cx.setup.target);
    if let Some(triple) = module.property("triple").filter(|one| !one.starts_with("nvptx")) {
        let message = format!("this module is for `{triple}`; it is judged as `{TRIPLE}`");
        cx.report(Finding::warning(Code::TargetDiffers, message).at(cx.span(triple)));
    }
    if let Some(triple) = module.property("triple").filter(|one| one.starts_with("nvptx-"))
        && let Some(finding) =
            cx.feature(FeatureName::TripleNvptx, "a module with 32-bit addresses")
    {
        cx.report(finding.at(cx.span(triple)).help(format!("Write `{TRIPLE}`.")));
    }
    let named = module.functions.iter().filter(|one| !one.blocks.is_empty()).find_map(|function| {
        let string = |name| module.expand(&function.attributes).find(|one| one.name == name);
        let cpu = string("\"target-cpu\"")?;
        let ptx = string("\"target-features\"").and_then(|one| version(one.argument?));
        Some((cpu, cpu.argument?.parse::<Sm>().ok()?, ptx))
    });
    let Some((attribute, sm, ptx)) = named else { return };
    let short_ptr = module.property("datalayout").is_some_and(|layout| layout.contains("p3:32"));
    cx.found.hint =
        Some(Hint { sm, ptx: ptx.map(PtxChoice::Version), short_ptr, is_run_line: false });
    let Some(cell) = cx.setup.cell else { return };
    if sm != cell.sm || ptx.is_some_and(|ptx| ptx != cell.ptx) {
        let with = ptx.map(|ptx| format!(" with PTX {ptx}")).unwrap_or_default();
        let message = format!(
            "the functions name {sm}{with}, which the back end ignores: they are judged for {} with PTX {}",
            cell.sm, cell.ptx
        );
        let ptx = ptx.map(PtxChoice::Version).or(Some(target.ptx));
        let target =
            ptx_explorer_catalog::target::Target::resolve(cx.setup.release, Some(sm), ptx).ok();
        let finding = Finding::note(Code::TargetDiffers, message).at(cx.span(attribute.text));
        cx.report(Finding { target, ..finding });
    }
}
