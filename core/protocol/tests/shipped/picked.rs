//! What to write keeps the operands that were picked.

use crate::versions::TIMELINE;
use ptx_explorer_catalog::versions::{Advice, How};
use ptx_explorer_protocol::{link::Link, reports::report};

const TMA: &str = "cp.async.bulk.tensor.g2s.tile.2d";

fn advice(name: &str, args: &str, llvm: u32) -> Vec<Advice> {
    let args = args.split(' ').filter_map(|arg| arg.split_once('='));
    let args: Vec<_> = args.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
    let mut spell = TIMELINE.spell_with(&[name.into()], &args, [llvm.into(); 2]).unwrap();
    spell.names.remove(0).releases.remove(0).write
}

fn written(name: &str, args: &str, llvm: u32) -> Vec<String> {
    advice(name, args, llvm).into_iter().flat_map(|one| one.ir).collect()
}

#[test]
fn an_old_barrier_gets_the_number_or_is_not_offered() {
    let name = "barrier.cta.sync.aligned.all";
    assert_eq!(
        written(name, "barrier=3", 19),
        ["call void @llvm.nvvm.barrier.n(i32 3)", "call void @llvm.nvvm.bar.sync(i32 3)"]
    );
    assert!(written(name, "0=0", 19).contains(&"call void @llvm.nvvm.barrier0()".into()));
    assert_eq!(
        written("barrier.cta.sync.count", "0=2 1=64", 19),
        ["call void @llvm.nvvm.barrier.sync.cnt(i32 2, i32 64)"]
    );
    let reduction = "barrier.cta.red.or.aligned.all";
    assert_eq!(written(reduction, "0=0 1=true", 19), ["call i32 @llvm.nvvm.barrier0.or(i32 1)"]);
    let other = advice(reduction, "0=5", 19).remove(0);
    assert_eq!(other.how, How::InlineAsm);
    assert!(other.note.unwrap().contains("Give `%barrier` the value 5."));
}

#[test]
fn a_successor_gets_the_constants_of_the_old_call() {
    assert_eq!(
        written("barrier.n", "0=7", 22),
        ["call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 7)"]
    );
    assert!(written("ldg.global.f.f32.p1", "1=16", 21)[0].contains("align 16,"));
    assert!(written("max.i", "1=9", 21).concat().contains("%a, 9"));
}

#[test]
fn a_flag_stays_and_one_that_the_release_lacks_needs_inline_asm() {
    let asm = advice(TMA, "multicast=1 cta_group=0", 19).remove(0);
    assert!(asm.ptx.concat().contains(".multicast::cluster"), "{asm:?}");
    assert!(written(TMA, "multicast=1 cta_group=0", 20)[0].ends_with("i1 true, i1 false)"));
    for llvm in [19, 20] {
        let pair = advice(TMA, "cta_group=2", llvm).remove(0);
        assert!(
            pair.how == How::InlineAsm && pair.ptx.concat().contains("cta_group::2"),
            "{pair:?}"
        );
    }
}

#[test]
fn plain_ir_keeps_its_ordering_and_its_scope() {
    let ir = written("ir.atomicrmw.add", "ordering=seq_cst scope=block", 20).concat();
    assert!(ir.contains("syncscope(\"block\") seq_cst"), "{ir}");
}

#[test]
fn an_operand_that_cannot_be_written_is_named() {
    for args in ["nope=1", "multicast=maybe"] {
        let note = advice(TMA, args, 19).remove(0).note.unwrap();
        assert!(note.contains(&format!("`{args}` is left out")), "{note}");
    }
}

#[test]
fn the_page_shows_them_and_its_links_open_with_them() {
    let link = Link::parse("#v=1&llvm=19&name=barrier.cta.sync.aligned.all&arg.barrier=3").0;
    let html = report(&TIMELINE, &link).unwrap().document.html();
    assert!(html.contains("name=barrier.n&amp;arg.0=3") && !html.contains("barrier0"), "{html}");
}

#[test]
fn flushing_is_kept_in_the_spelling_of_each_release() {
    let flushing = |llvm| written("ir.llvm.sqrt", "denormals=flush", llvm);
    assert!(flushing(22).iter().all(|line| !line.contains("denormal_fpenv")));
    assert!(flushing(22).concat().contains("denormal-fp-math-f32"));
    assert!(flushing(23).concat().contains("denormal_fpenv"));
    let args = [("denormals".to_owned(), "flush".to_owned())];
    let across = TIMELINE.spell_with(&["ir.llvm.sqrt".into()], &args, [22.into(), 23.into()]);
    assert!(across.unwrap().names[0].everywhere.is_empty());
    assert!(!written("ir.llvm.sqrt", "", 23).concat().contains("denormal"));
}
