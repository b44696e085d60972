//! Runs every check over one text, for one target.

use crate::{
    Hint, Releases, Settings, asm, calls, cluster,
    context::Context,
    debug_info,
    finding::Finding,
    flow::Body,
    foreign,
    fragment::Fragment,
    hints, kernels, memory, operations, plain,
    setup::{Examination, Setup},
    symbols, syntax, target, variables, verify, words,
};
use llvm_ir_parser::ErrorKind;
use ptx_explorer_catalog::target::TargetError;
use ptx_explorer_measured::Release;

fn examine(source: &str, setup: &Setup<'_, '_>) -> Examination {
    let (module, mut errors) = llvm_ir_parser::parse(source);
    let mut cx = Context::new(&module, setup, kernels::names(&module));
    if let Some(finding) = foreign::recognise(source).filter(|_| !errors.is_empty()) {
        cx.report(finding);
        return cx.found;
    }
    if errors.iter().all(|error| error.kind != ErrorKind::Limit) {
        errors.extend(module.verify());
        syntax::check(&mut cx);
        if !setup.is_trial {
            verify::check(&mut cx, &errors);
        }
        let (mut calls, mut judged) = (calls::CallChecker::default(), asm::Judged::default());
        let mut plain = plain::PlainChecker::default();
        let mut words = words::WordChecker::default();
        let mut cluster = cluster::Accesses::default();
        for function in module.defined_functions() {
            let body = Body::new(&cx, function);
            syntax::numbers(&mut cx, &body);
            if !setup.is_trial && body.is_emitted() {
                plain.check_definition(&mut cx, &body);
                words.check(&mut cx, &body);
            }
            judged.enter_function();
            for site in body.sites() {
                calls.check(&mut cx, site);
                asm::check(&mut cx, site, &mut judged);
                plain.check(&mut cx, site);
                cluster.check(&mut cx, site);
            }
        }
        calls.finish(&mut cx);
        if !setup.is_trial {
            kernels::check(&mut cx);
            symbols::check(&mut cx);
            variables::check(&mut cx);
            debug_info::check(&mut cx);
            memory::check(&mut cx);
            hints::check(&mut cx);
        }
    }
    errors.into_iter().for_each(|error| syntax::of_parser(&mut cx, error));
    operations::finish(&mut cx);
    cx.finish()
}

/// The findings, at their places in `source`, and the setup that they are for.
pub fn run<'s, 'r>(
    source: &str,
    release: &'r Release,
    settings: Settings,
    releases: &'s Releases<'r>,
) -> Result<(Examination, Setup<'s, 'r>), TargetError> {
    let settings = Hint::of_run_line(source).map_or(settings, |hint| hint.under(settings));
    let (mut setup, of_target): (_, Vec<Finding>) =
        target::resolve(release, settings, releases, examine)?;
    let fragment = Fragment::of(source);
    setup.is_fragment = fragment.as_ref().is_some_and(|fragment| fragment.has_loose_code);
    let mut examination = examine(fragment.as_ref().map_or(source, Fragment::module), &setup);
    if let Some(fragment) = fragment {
        fragment.map_back(source, &mut examination.findings);
    }
    examination.findings.splice(..0, of_target);
    Ok((examination, setup))
}
