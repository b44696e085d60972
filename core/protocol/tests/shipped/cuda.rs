//! Links to CUDA C++, and its PTX as people are shown it.

use crate::data::release;
use ptx_explorer_catalog::versions::Timeline;
use ptx_explorer_lowering::Readable;
use ptx_explorer_protocol::link::{Compilation, Field, Link, Origin, cuda_kernel};

const SOURCE: &str = "// A __global__ function(s)\n__global__ void __launch_bounds__(32)\nstore(int *p) { *p = 1 + 2; }\n";
const PTX: &str = "\
.version 9.2
.target sm_80


.entry store() { .reg .b32 r;
\t.loc\t1 3 0
$L__tmp0:
\t.loc\t1 3 9 trap;
\tret;
}
\t.file\t1 \"kernel.cu\"
\t.section\t.debug_str
\t{
$L__info_string0:
.b8 95,0

\t}
";

fn link() -> Link {
    let mut link = Link::parse("v=1&view=workbench&llvm=23&sm=80&w.ftz=1").0;
    link.fields.set(Field::Ir, Some(SOURCE.into()));
    link.record_compilation(&Compilation {
        source: SOURCE.into(),
        sm: link.sm.unwrap(),
        ptx: Some(PTX.into()),
        diagnostics: Vec::new(),
        compiler: "nvcc 1.2".into(),
        origin: Origin::Server,
    });
    Link::parse(&link.sealed()).0
}

#[test]
fn recorded_ptx_is_only_for_its_own_source_and_sm() {
    let link = link();
    let recorded = link.compilation(SOURCE).unwrap();
    assert_eq!((recorded.ptx.as_deref(), recorded.origin), (Some(PTX), Origin::Link));
    assert!(link.compilation(&format!("\u{feff}{}", SOURCE.replace('\n', "\r\n"))).is_some());
    assert_eq!(link.compilation(&SOURCE.replace('+', " ")), None);
    assert_eq!(Link { sm: "90".parse().ok(), ..link }.compilation(SOURCE), None);
}

#[test]
fn a_link_to_cuda_has_a_title_commands_and_markdown_of_its_own() {
    let mut link = link();
    assert_eq!(link.title(), "store, CUDA C++ in the Workbench, sm_80");
    assert_eq!(
        link.command().unwrap(),
        "ptx-explorer check kernel.cu --sm sm_80\nptx-explorer lower kernel.cu --sm sm_80"
    );
    assert_eq!(link.files(), [("kernel.cu", SOURCE)]);
    let timeline = Timeline::new(vec![release(23)]);
    let markdown = link.markdown(&timeline, "", "");
    assert!(markdown.contains("Compiled by nvcc") && markdown.contains(".entry"), "{markdown}");
    assert!(!markdown.contains("debug_str") && !markdown.contains("error"), "{markdown}");
    link.fields.set(Field::Ir, Some(SOURCE.replace('2', "3")));
    assert!(!link.markdown(&timeline, "", "").contains(".entry"));
    assert_eq!(cuda_kernel("__device__ int f(int);"), None);
}

#[test]
fn readable_ptx_loses_its_line_information_and_nothing_that_runs() {
    let readable = Readable::new(PTX);
    assert_eq!(
        readable.text,
        ".version 9.2\n.target sm_80\n\n.entry store() { .reg .b32 r;\n\t.loc\t1 3 9 trap;\n\tret;\n}\n"
    );
    assert_eq!((readable.shown_line(9), readable.whole_line(6)), (Some(6), Some(9)));
    assert_eq!((readable.shown_line(6), readable.whole_line(0)), (None, None));
    assert!(Readable::new(&PTX.replace("ret;", "bra $L__tmp0;")).text.contains("$L__tmp0:"));
}

#[test]
fn each_line_of_readable_ptx_is_a_line_of_the_whole_however_that_is_damaged() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let damaged: String = PTX.chars().filter(|_| random.u8(..12) > 0).collect();
        let (readable, whole) = (Readable::new(&damaged), Vec::from_iter(damaged.lines()));
        for (line, at) in readable.text.lines().zip(1..) {
            let whole_line = readable.whole_line(at).unwrap();
            assert_eq!(whole[whole_line as usize - 1], line);
            assert_eq!(readable.shown_line(whole_line), Some(at));
        }
    }
}
