//! What the tool is for, above the worked example.

use leptos::prelude::*;

const EXAMPLES: [(&str, &str); 11] = [
    ("a warp shuffle", "name=shfl.sync.down.i32&q=__shfl_down_sync"),
    ("an mma by its parts", "name=mma.m16n8k16.row.col.bf16&family=mma-dense"),
    ("waiting on an mbarrier", "name=mbarrier.try.wait.scope.cta.space.cta&q=mbarrier.try_wait"),
    ("a target that fails", "name=tcgen05.alloc.shared.cg1"),
    ("a name that LLVM dropped", "name=barrier0"),
    ("an atomic that became a loop", "name=ir.atomicrmw.fadd&arg.ordering=seq_cst&history=1"),
    ("a PTX instruction", "name=ptx.ld.global.v4.f32"),
    ("what the newest release changed", "view=diff"),
    ("what to write on every release", "view=spell&names=barrier0,rotate.b32"),
    ("lessons on TMA and tensor cores", "view=lab"),
    ("designing a tensor map", "view=lab&lab.tool=designer"),
];

pub fn welcome() -> impl IntoView {
    let example = |(label, fields): (&'static str, &str)| {
        view! { <li><a href=format!("#v=1&{fields}")>{label}</a></li> }
    };
    view! {
        <section class="welcome" aria-label="Welcome">
            <p>
                <b>"Look up any NVVM intrinsic: "</b>
                "its operands, the IR to write, the PTX that comes out and the targets that take \
                 it, measured from each LLVM release."
            </p>
            <div>
                "This is a TMA load: tick "<span class="term">"multicast"</span>". Or try "
                <ul>{EXAMPLES.into_iter().map(example).collect_view()}</ul>
            </div>
        </section>
    }
}
