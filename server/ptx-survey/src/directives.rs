//! Where ptxas takes each directive and declaration, and how much static memory it allows.

use crate::{
    error::{Error, Result},
    prober::{Frame, Prober, header},
    targets::supports,
};
use ptx_explorer_measured::{Cell, Cells, Targets, grammar::Fact};
use ptx_explorer_toolchain::{Depth, Ptxas};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// A kernel with far too much memory in one state space.
fn greedy_kernel(space: &str) -> String {
    if space == "param" {
        return ".visible .entry k(.param .align 4 .b8 a[40000]) { ret; }\n".into();
    }
    format!(
        ".{space} .align 4 .b8 a[1048576];\n.visible .entry k(.param .u64 p) {{ .reg .b32 r; .reg .b64 d, e;\n\
         ld.param.u64 d, [p]; mov.u64 e, a; add.u64 e, e, d; ld.{space}.u32 r, [e];\n\
         st.global.u32 [d], r; ret; }}\n"
    )
}

/// Reads the bound out of ptxas's refusal.
fn limit(ptxas: &Ptxas, cell: Cell, space: &str) -> Result<Option<u64>> {
    let errors = ptxas.errors(&(header(cell) + &greedy_kernel(space)), cell.sm, Depth::Program)?;
    let bound =
        |text: &str| u64::from_str_radix(text.split_once(" max)")?.0.rsplit_once("0x")?.1, 16).ok();
    Ok(errors.iter().find_map(|error| bound(&error.text)))
}

fn limits(ptxas: &Ptxas, targets: &Targets, space: &str) -> Result<Vec<Fact>> {
    let cells: Vec<Cell> = targets.cells().collect();
    // Only that of a kernel's parameters depends on the PTX version.
    let parts: Vec<&[Cell]> = cells.chunk_by(|a, b| a.sm == b.sm && space != "param").collect();
    let limits = parts.par_iter().map(|part| limit(ptxas, part[part.len() - 1], space));
    let mut by_limit = BTreeMap::<u64, BTreeSet<Cell>>::new();
    for (part, limit) in parts.iter().zip(limits.collect::<Result<Vec<_>>>()?) {
        limit.into_iter().for_each(|limit| by_limit.entry(limit).or_default().extend(*part));
    }
    let fact = |(limit, cells): (u64, BTreeSet<Cell>)| Fact {
        name: space.into(),
        on: Cells::new(targets, |cell| cells.contains(&cell)),
        limit: Some(limit),
    };
    Ok(by_limit.into_iter().map(fact).collect())
}

/// ptxas refuses one without naming its line, so it has runs of its own.
fn narrow_address(ptxas: &Ptxas, targets: &Targets) -> Result<Fact> {
    let kernel = ".visible .entry k() { .reg .b32 r; st.global.u32 [r], r; ret; }\n";
    let mut taken = BTreeSet::new();
    for cell in targets.newest_cells() {
        taken.extend(
            ptxas
                .errors(&(header(cell) + kernel), cell.sm, Depth::Program)?
                .is_empty()
                .then_some(cell.sm),
        );
    }
    Ok(Fact {
        name: "32-bit address".into(),
        on: Cells::new(targets, |cell| taken.contains(&cell.sm)),
        limit: None,
    })
}

pub fn measure(prober: Prober<'_>, targets: &Targets) -> Result<Vec<Fact>> {
    let written: BTreeMap<String, String> = toml::from_str(include_str!("../data/directives.toml"))
        .map_err(|error| Error::candidates("directives", error.to_string()))?;
    let probes: Vec<String> = written
        .values()
        .zip(0..)
        .map(|(text, at)| text.replace("NAME", &format!("probe{at}_")))
        .collect();
    let probes: Vec<&str> = probes.iter().map(String::as_str).collect();
    let all = written.into_keys().zip(supports(prober.within(Frame::Module), targets, &probes)?);
    let mut facts: Vec<Fact> = all.map(|(name, on)| Fact { name, on, limit: None }).collect();
    facts.push(narrow_address(prober.ptxas, targets)?);
    for space in ["shared", "const", "param"] {
        facts.extend(limits(prober.ptxas, targets, space)?);
    }
    Ok(facts)
}
