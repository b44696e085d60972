//! The panes of a real lowering: which are open, where each opens, and how their lines are linked.

use ptx_explorer_catalog::highlight::Language;
use ptx_explorer_lowering::{Inspection, Pane};
use ptx_explorer_protocol::link::{Field, Link};

/// Each with its word in a link, and its title.
pub const PANES: [(Language, &str, &str); 3] = [
    (Language::Ir, "ir", "Optimised IR"),
    (Language::Ptx, "ptx", "PTX"),
    (Language::Sass, "sass", "SASS"),
];

/// Which are open for a module that is PTX: only the SASS is new.
pub const OF_PTX: [bool; 3] = [false, false, true];

/// In the order of [`PANES`].
pub fn open(link: &Link) -> [bool; 3] {
    let named = link.fields.get(Field::Panes).unwrap_or("ptx");
    PANES.map(|(_, word, _)| named.split(',').any(|one| one == word))
}

pub fn toggle(link: &mut Link, language: Language) {
    let panes = PANES.into_iter().zip(open(link));
    let open = panes.filter(|&((one, ..), is_open)| is_open != (one == language));
    let words: Vec<_> = open.map(|((_, word, _), _)| word).collect();
    link.fields.set(Field::Panes, Some(words.join(",")));
}

pub fn pane(inspection: &Inspection, language: Language) -> Option<&Pane> {
    match language {
        Language::Ir => inspection.ir.as_ref(),
        Language::Ptx => inspection.ptx.as_ref(),
        Language::Sass => inspection.sass.as_ref(),
        Language::Cuda | Language::Plain => None,
    }
}

/// What a recorded result is held against: the PTX that IR became, or the SASS that PTX became.
pub fn result(inspection: &Inspection) -> Option<&str> {
    let language = if inspection.is_ptx { Language::Sass } else { Language::Ptx };
    pane(inspection, language).map(|pane| pane.text.as_str())
}

/// The line, from 1, on which the first kernel starts, or else the first function.
pub fn function_line(language: Language, text: &str) -> u32 {
    let lines = || text.lines().map(str::trim).zip(1..);
    let find = |is_start: &dyn Fn(&str) -> bool| {
        lines().find(|(line, _)| is_start(line)).map(|(_, at)| at)
    };
    let has = |line: &str, word| {
        !line.starts_with("//") && line.split_whitespace().any(|one| one == word)
    };
    let found = match language {
        Language::Ir => find(&|line| line.starts_with("define ") && has(line, "ptx_kernel"))
            .or_else(|| find(&|line| line.starts_with("define "))),
        Language::Ptx => find(&|line| has(line, ".entry"))
            .or_else(|| find(&|line| has(line, ".func") && !has(line, ".extern"))),
        Language::Sass => find(&|line| line.starts_with(".text.")),
        Language::Cuda | Language::Plain => None,
    };
    found.unwrap_or(1)
}

/// The lines that belong together, from 1.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Linked {
    pub source: Vec<u32>,
    /// In the order of [`PANES`].
    pub panes: [Vec<u32>; 3],
}

fn origins(inspection: &Inspection, language: Language) -> &[Option<u32>] {
    pane(inspection, language).map_or(&[], |pane| &pane.origins)
}

/// The lines of a pane that come from any of `lines`, which are in order.
pub(super) fn made_of(inspection: &Inspection, language: Language, lines: &[u32]) -> Vec<u32> {
    let is_wanted =
        |origin: &Option<u32>| origin.is_some_and(|one| lines.binary_search(&one).is_ok());
    let all = origins(inspection, language).iter().zip(1..);
    all.filter(|(one, _)| is_wanted(one)).map(|(_, at)| at).collect()
}

/// For a line of a pane, or with `None` of the source.
pub fn linked(inspection: &Inspection, from: Option<Language>, line: u32) -> Linked {
    let origin = |language, line: u32| {
        *origins(inspection, language).get((line as usize).checked_sub(1)?)?
    };
    let made_of = |language, lines: &[u32]| made_of(inspection, language, lines);
    let (in_source, in_ptx) = match from {
        None | Some(Language::Cuda | Language::Plain) => (Some(line), None),
        Some(Language::Ir) => (origin(Language::Ir, line), None),
        Some(Language::Ptx) => (origin(Language::Ptx, line), Some(line)),
        Some(Language::Sass) => {
            let in_ptx = origin(Language::Sass, line);
            (in_ptx.and_then(|line| origin(Language::Ptx, line)), in_ptx)
        }
    };
    let source = Vec::from_iter(in_source);
    let ptx = in_ptx.map_or_else(|| made_of(Language::Ptx, &source), |line| vec![line]);
    let (ir, sass) = (made_of(Language::Ir, &source), made_of(Language::Sass, &ptx));
    let panes = [ir, ptx, sass];
    if panes.iter().all(Vec::is_empty) { Linked::default() } else { Linked { source, panes } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_leads_to_what_it_becomes_and_comes_from() {
        let pane = |origins: &[Option<u32>]| serde_json::json!({"text": "", "command": "", "origins": origins});
        let inspection = serde_json::json!({
            "llvm": 23, "version": "", "sm": "sm_90", "encodings": [], "resources": [], "diagnostics": [],
            "ptx": pane(&[None, Some(7), Some(7)]), "sass": pane(&[Some(3), Some(2), None]),
        });
        let inspection = serde_json::from_value(inspection).unwrap();
        assert_eq!(
            linked(&inspection, None, 7),
            Linked { source: vec![7], panes: [vec![], vec![2, 3], vec![1, 2]] }
        );
        assert_eq!(
            linked(&inspection, Some(Language::Sass), 1),
            Linked { source: vec![7], panes: [vec![], vec![3], vec![1]] }
        );
        assert_eq!(linked(&inspection, None, 8), Linked::default());
    }

    #[test]
    fn a_pane_opens_at_its_kernel() {
        let ptx = "// .entry k\n.extern .func f;\n.func g() {}\n.visible .entry k(";
        assert_eq!(function_line(Language::Ptx, ptx), 4);
        assert_eq!(function_line(Language::Ptx, &ptx[..40]), 3);
        let mut link = Link::default();
        toggle(&mut link, Language::Sass);
        toggle(&mut link, Language::Ptx);
        assert_eq!(open(&link), [false, false, true]);
    }
}
