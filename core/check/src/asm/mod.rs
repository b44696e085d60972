//! Inline asm: its constraints, its text, its instructions and what it tells the optimizer.

mod call;
mod constraints;
mod effects;
mod exposure;
mod instructions;
mod judged;
mod names;
mod printed;
mod scopes;
mod template;
mod text;

pub use judged::Judged;
pub use template::instruction_names;

use crate::{context::Context, flow::Site};
use call::Asm;
use constraints::Constraints;
use ptx_explorer_ptx::statements;

pub fn check<'a>(cx: &mut Context<'a, '_>, site: Site<'_, 'a>, judged: &mut Judged) {
    let Some(spelt) = site.it.asm() else { return };
    let ptx = template::as_ptx(spelt.template);
    let asm = Asm { site, spelt, lines: &statements(&ptx) };
    let Some(constraints) = Constraints::check(cx, &asm) else { return };
    if text::check(cx, &asm, &constraints, judged) {
        instructions::check(cx, &asm, &constraints, judged);
        scopes::check(cx, &asm, judged);
        effects::check(cx, &asm, &constraints, judged);
    }
}
