//! Puts the remedies that overlays offer to the real optimizer.

use crate::{Error, Result, Tools, optimizer::Subject, prober::Prober, stages::optimizer};
use ptx_explorer_catalog::{
    answer::{Pick, Question},
    asm::Style,
    target::Target,
};
use ptx_explorer_measured::{Freedom, Intrinsic, Release};
use ptx_explorer_toolchain::{AfterAbort, Depth, Job, Ptxas};
use ptx_explorer_written::Lack;
use rayon::prelude::*;

/// What each remedy is to take from the optimizer.
fn hazards(lack: Lack) -> &'static [Freedom] {
    match lack {
        Lack::Convergent => &[Freedom::Duplicate, Freedom::Sink, Freedom::Join],
        Lack::Memory => &[Freedom::Delete, Freedom::Merge, Freedom::Load, Freedom::Store],
    }
}

/// Tries one intrinsic for each overlay and set of attributes. Gives a sentence for each on which
/// the bare call comes to no harm, the remedy does not stop it, or ptxas refuses the remedy.
pub fn try_remedies(tools: &Tools, release: &Release) -> Result<Vec<Option<String>>> {
    let prober = Prober::new(tools, AfterAbort::Replace);
    let optimizer = optimizer(&prober, release)?;
    let target = Target::resolve(release, None, None)
        .map_err(|error| Error::Unexpected(error.to_string()))?;
    let mut subjects: Vec<(&Intrinsic, Lack)> = Vec::new();
    for overlay in ptx_explorer_written::overlays() {
        let mut covered: Vec<_> =
            release.nvvm().iter().filter(|one| overlay.covers(one.name())).collect();
        covered.retain(|_| overlay.until.is_none_or(|until| release.major() <= until));
        covered.sort_by_cached_key(|one| one.signature.effects());
        covered.dedup_by_key(|one| one.signature.effects());
        subjects.extend(covered.into_iter().map(|one| (one, overlay.lacks)));
    }
    let try_one = |&(intrinsic, lack): &(&Intrinsic, Lack)| {
        let question = Question::new(release, intrinsic, target, &Pick::default())?;
        let (call, name) = (question.call(), intrinsic.name());
        let bare = ptx_explorer_catalog::call::Call { attributes: &[], ..call.clone() };
        let remedied = match lack {
            Lack::Convergent => Subject::call(call),
            Lack::Memory => {
                let style = Style { typed_pointers: false, ..Style::new(release.major()) };
                let asm = question.inline_asm(&style, |at| format!("%a{at}"));
                Subject::asm(
                    call,
                    asm.ok_or_else(|| Error::Unexpected(format!("{name} has no asm")))?,
                )
            }
        };
        let answer = question.answer();
        let there = answer.suggestion.unwrap_or(target);
        let job = Job::Lower { ir: remedied.module(), sm: there.sm, ptx: there.ptx.version() };
        let ptx = prober.run(&job, false)?.output.unwrap_or_default();
        let expected = answer.expected.iter().chain(&answer.expected_there);
        let is_emitted = expected
            .filter_map(|line| line.split([' ', ';']).next())
            .all(|opcode| ptx.contains(opcode));
        let errors =
            tools.ptxas.clone().map(|ptxas| Ptxas(ptxas).errors(&ptx, there.sm, Depth::Object));
        if lack == Lack::Memory
            && (!is_emitted || errors.transpose()?.is_some_and(|errors| !errors.is_empty()))
        {
            return Ok(Some(format!("{name}: its inline asm does not assemble for {}", there.sm)));
        }
        let harm = |subject: &Subject| -> Result<Vec<Freedom>> {
            Ok(optimizer
                .freedoms(subject)?
                .into_iter()
                .filter(|f| hazards(lack).contains(f))
                .collect())
        };
        Ok(match (harm(&Subject::call(&bare))?, harm(&remedied)?) {
            (bare, _) if bare.is_empty() => Some(format!("{name} needs no remedy")),
            (_, left) if !left.is_empty() => Some(format!("{name}: the remedy leaves {left:?}")),
            _ => None,
        })
    };
    subjects.par_iter().map(try_one).collect()
}
