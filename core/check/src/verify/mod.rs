//! The rules of LLVM's reader and verifier that the parser leaves alone. Each file finds one kind
//! of situation, and the registry says whether this release refuses it.

mod aliasing;
mod arguments;
mod attachments;
mod attributes;
mod calls;
mod debug;
mod instructions;
mod linkage;
mod named;
mod parameters;
mod pointees;
mod verifier;

use crate::{context::Context, finding::Finding};
use llvm_ir_parser::{ParseError, Span};
use ptx_explorer_measured::{FeatureName, Stage};
use ptx_explorer_source::Code;
use verifier::Verifier;

/// A survey that has this probe has all that are asked for here.
const ANY_RULE: FeatureName = FeatureName::OptnoneAlone;

/// `errors` are the parser's.
pub fn check(cx: &mut Context<'_, '_>, errors: &[ParseError]) {
    let (module, release) = (cx.module, cx.setup.release);
    if release.feature(ANY_RULE).is_none() {
        let message = format!(
            "the survey of {} did not ask what its verifier refuses, so attributes, linkage and \
             metadata are not judged",
            cx.setup.llvm()
        );
        if release.has(Stage::Features) {
            let help = "Run `survey --redo features` for it.".to_owned();
            cx.report(Finding::note(Code::NotMeasured, message).help(help));
        }
        return;
    }
    let earlier = cx.found.findings.iter().filter(|one| one.is_error()).filter_map(|one| one.span);
    let spans = earlier.chain(errors.iter().map(|error| error.span));
    let reported = spans.map(|span: Span| span.start).collect();
    let mut verifier = Verifier { cx, module, release, reported, access_types: Default::default() };
    verifier.attributes();
    verifier.linkage();
    verifier.calls();
    verifier.instructions();
    verifier.pointees();
    verifier.attachments();
    verifier.named_metadata();
    verifier.debug_nodes();
}
