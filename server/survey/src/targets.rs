//! The targets stage: which sms and PTX versions LLVM knows, and what it does with each pair.

use crate::{Error, Result, prober::Prober};
use llvm_ir_parser::{Function, Type};
use ptx_explorer_measured::{SmSupport, Targets};
use ptx_explorer_ptx::{Header, PtxVersion, Sm};
use ptx_explorer_toolchain::Job;
use rayon::prelude::*;
use std::collections::BTreeSet;

fn listed<T: std::str::FromStr + Ord>(help: &str, prefix: &str) -> Vec<T> {
    let first_words = help.lines().filter_map(|line| line.split_whitespace().next());
    let names = first_words.filter(|word| word.starts_with(prefix));
    names.filter_map(|name| name.parse().ok()).collect::<BTreeSet<T>>().into_iter().collect()
}

/// The address spaces to which a data layout gives 32-bit pointers.
fn narrow_spaces(layout: &str) -> BTreeSet<u32> {
    let space = |spec: &str| spec.strip_prefix('p')?.split_once(":32:")?.0.parse().ok();
    layout.split('-').filter_map(space).collect()
}

fn support(prober: &Prober, sm: Sm, versions: &[PtxVersion]) -> Result<SmSupport> {
    let mut empty = Function::new("f", Type::Void);
    empty.ret(None);
    let written = |ptx| -> Result<_> {
        let reply = prober.run(&Job::Lower { ir: empty.to_string(), sm, ptx }, false)?;
        Ok(reply.output.and_then(|ptx| Header::parse(&ptx).version))
    };
    let default_ptx = written(None)?
        .ok_or_else(|| Error::Unexpected(format!("LLVM lists {sm} and refuses it")))?;
    let mut support = SmSupport { sm, default_ptx, takes: Vec::new(), raises: Vec::new() };
    for &asked in versions {
        match written(Some(asked))? {
            Some(version) if version == asked => support.takes.push(asked),
            Some(version) => support.raises.push((asked, version)),
            None => {}
        }
    }
    Ok(support)
}

pub fn measure(prober: &Prober) -> Result<Targets> {
    let help = prober.run(&Job::TargetHelp, false)?.log;
    let (sms, versions): (Vec<Sm>, Vec<PtxVersion>) = (listed(&help, "sm_"), listed(&help, "ptx"));
    if sms.is_empty() || versions.is_empty() {
        return Err(Error::Unexpected(format!("LLVM lists no targets: {help}")));
    }
    let narrow =
        |short_ptr| prober.output(&Job::DataLayout, short_ptr).map(|layout| narrow_spaces(&layout));
    Ok(Targets {
        sms: sms.into_par_iter().map(|sm| support(prober, sm, &versions)).collect::<Result<_>>()?,
        short_spaces: narrow(true)?.difference(&narrow(false)?).copied().collect(),
        versions,
    })
}
