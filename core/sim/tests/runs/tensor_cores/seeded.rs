//! Gluon's Blackwell kernels with one mistake each, in their source or in their PTX.

use super::sample::Sample;
use ptx_explorer_launch::RunResult;
use ptx_explorer_source::Severity;

/// For each bug of `bugs.py`: the code of the first report, and words of it that name the cause.
const IN_SOURCE: &str = "
accumulator-not-cleared      unwritten              `enable-input-d` false
answer-not-waited-for        used-before-complete   before the try_cancel is known to be complete
answer-replaced-early        overwritten-while-read the try_cancel of
bytes-too-few                used-before-complete   expects all the bytes
commit-before-mma            tcgen05-still-reading  `tcgen05.commit` after the tcgen05.mma
copy-before-load             used-before-complete   the tcgen05.cp of
count-too-high               hang                   expects 2 arrivals; 1 came
drain-not-waited-for         overwritten-while-read against the tcgen05.ld
drained-before-read          overwritten-while-read against the tcgen05.ld
last-wait-one-long           hang                   parity
last-wait-one-short          tcgen05-result-early   check its parity
load-not-waited-for          used-before-complete   before the TMA load is known to be complete
multicast-commit-stays-home  hang                   expects 2 arrivals; 1 came
multicast-count-too-low      hang                   a whole phase past it
never-drained                hang                   0 came
no-commit                    hang                   must run a `tcgen05.commit`
no-last-wait                 tcgen05-result-early   first wait for a `tcgen05.commit`
one-accumulator-for-two      tcgen05-result-early   before the tcgen05.mma
pair-no-last-wait            tcgen05-result-early   first wait for a `tcgen05.commit`
pair-slot-not-waited-for     tcgen05-still-reading  may still be reading it
peer-drain-not-waited-for    overwritten-while-read the tcgen05.ld of thread 0 of block 1
ready-by-arrive              tcgen05-result-early   `tcgen05.commit` after the tcgen05.mma
ready-never-committed        hang                   `tcgen05.commit`
ready-not-waited-for         tcgen05-result-early   wait on its mbarrier
ring-freed-by-arrive         tcgen05-still-reading  `tcgen05.commit` after the tcgen05.mma
ring-not-waited-for          arrival-too-many       before this one is over
scales-not-counted           used-before-complete   expects all the bytes
scales-refilled-early        tcgen05-still-reading  first wait for a `tcgen05.commit`
scores-not-waited-for        race                   against the tcgen05.st
slot-not-waited-for          tcgen05-still-reading  first wait for a `tcgen05.commit`
slot-wrong-phase             hang                   the parity is wrong
store-not-waited-for         reused-before-read     `cp.async.bulk.wait_group.read`
sum-not-waited-for           overwritten-while-read wait on its mbarrier
weights-announced-early      race                   and then arrive on a barrier
weights-not-waited-for       tcgen05-result-early   before the tcgen05.mma
";

#[track_caller]
fn assert_reports(name: &str, result: &RunResult, code: &str, words: &str) {
    let first = result.diagnostics.iter().find(|it| it.severity != Severity::Note);
    let first = first.unwrap_or_else(|| panic!("{name} is not caught"));
    let said = format!("{}\n{}", first.message, first.help.as_deref().unwrap_or_default());
    assert!(first.code.name() == code && said.contains(words), "{name}: {first:?}");
}

#[test]
fn a_bug_in_gluons_source_is_reported_with_its_cause() {
    let (samples, rows) = (Sample::all("bugs"), IN_SOURCE.trim().lines());
    assert_eq!(samples.len(), rows.clone().count());
    for (sample, row) in samples.iter().zip(rows) {
        let (name, rest) = row.split_once(' ').unwrap();
        let (code, words) = rest.trim().split_once(' ').unwrap();
        assert_eq!(sample.name, format!("bugs/{name}"));
        assert_reports(name, &sample.run(&sample.ptx(), 0), code, words.trim());
    }
}

/// A correct kernel, whose PTX is edited where Gluon leaves its author no choice.
struct Kernel(Sample, String);

impl Kernel {
    fn named(name: &str) -> Self {
        let sample = Sample::all("gluon").into_iter().find(|it| it.name == format!("gluon/{name}"));
        let sample = sample.unwrap();
        let ptx = sample.ptx();
        Self(sample, ptx)
    }

    fn line(&self, with: &str) -> &str {
        self.1.lines().find(|line| line.contains(with)).unwrap()
    }

    fn without(&self, instruction: &str) -> String {
        self.1.replace(self.line(instruction), "")
    }

    fn without_barrier_after(&self, instruction: &str) -> String {
        let (before, after) = self.1.split_at(self.1.find(instruction).unwrap());
        format!("{before}{}", after.replacen("bar.sync", "//", 1))
    }

    #[track_caller]
    fn reports(&self, edited: &str, code: &str, words: &str) {
        assert_reports(&self.0.name, &self.0.run(edited, 0), code, words);
    }
}

#[test]
fn a_dropped_wait_fence_or_barrier_is_named() {
    for (name, dropped, code) in [
        ("stored", "tcgen05.wait::st", "missing-tcgen05-wait"),
        ("attention", "tcgen05.wait::st", "missing-tcgen05-wait"),
        ("specialised", "tcgen05.wait::ld", "missing-tcgen05-wait"),
        ("pipelined", "fence.proxy.async", "missing-proxy-fence"),
        ("through-shared", "fence.proxy.async", "missing-proxy-fence"),
    ] {
        let kernel = Kernel::named(name);
        kernel.reports(&kernel.without(dropped), code, dropped);
    }
    for (name, after, code, words) in [
        ("stored", "tcgen05.wait::st", "tcgen05-still-reading", "the tcgen05.st of thread 32"),
        ("specialised", "tcgen05.wait::ld", "overwritten-while-read", "tcgen05.ld of thread 32"),
        ("pipelined", "tcgen05.alloc", "race", "put a barrier between"),
    ] {
        let kernel = Kernel::named(name);
        kernel.reports(&kernel.without_barrier_after(after), code, words);
    }
}

#[test]
fn a_misuse_of_lanes_or_columns_is_named() {
    let kernel = Kernel::named("stored");
    let [alloc, relinquish, load, dealloc] = ["alloc", "relinquish", "wait::ld", "dealloc"]
        .map(|name| kernel.line(&format!("tcgen05.{name}")));
    let with = |old: &str, new: &[&str]| kernel.1.replace(old, &new.join("\n"));
    let sized = |line: &str, columns: u32| line.replace(", 64;", &format!(", {columns};"));
    let freed_early = kernel.without(dealloc).replace(load, &[load, dealloc].join("\n"));
    // The mask that keeps a warp's first lane in the address.
    let lanes = (96 << 16).to_string();
    for (edited, code, words) in [
        (with(&lanes, &["0"]), "wrong-lanes", "can reach only lanes 32 to 63"),
        (kernel.without(dealloc), "columns-leaked", "has not freed columns 0 to 63"),
        (with(dealloc, &[&sized(dealloc, 32)]), "columns-leaked", "columns 32 to 63"),
        (with(dealloc, &[dealloc, dealloc]), "allocation", "free once"),
        (freed_early, "columns-freed", "free them last"),
        (with(alloc, &[&sized(alloc, 32)]), "out-of-bounds", "the block holds columns 0 to 31"),
        (with(alloc, &[alloc, &sized(alloc, 512)]), "hang", "it asks for 512 columns"),
        (with(alloc, &[relinquish, alloc]), "allocation", "after it has given up its permit"),
    ] {
        kernel.reports(&edited, code, words);
    }
}
