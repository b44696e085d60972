//! A worker survives whatever LLVM does, and a warm one answers as a fresh one does.

use crate::binary::{CRASH, ELECT, HANG, PROGRAM, store_with};
use ptx_explorer_install::Tool;
use ptx_explorer_toolchain::{AfterAbort, Engine, Job, Origin, Worker, WorkerConfig};
use std::time::Duration;

const CALLS: &str =
    "declare void @g()\ndefine void @f() {\ncall void @g()\ncall void @g()\nret void\n}";
const ANNOTATED: &str = "define void @f() {\nret void\n}\n!nvvm.annotations = !{!0}\n!0 = !{ptr @f, !\"kernel\", i32 1}";

fn config(llvm: u32, after_abort: AfterAbort) -> WorkerConfig {
    let libllvm = store_with(Tool::Llvm(llvm)).libllvm(llvm).unwrap();
    WorkerConfig {
        program: PROGRAM.into(),
        engine: Engine::Library(libllvm),
        short_ptr: false,
        after_abort,
        job_time: Duration::from_secs(1),
    }
}

fn job(ir: &str, sm: &str) -> Job {
    Job::Lower { ir: ir.into(), sm: sm.parse().unwrap(), ptx: "8.0".parse().ok() }
}

#[test]
fn a_warm_worker_answers_as_a_fresh_one() {
    let jobs = [
        job(CALLS, "90"),
        job(ANNOTATED, "90"),
        job(ELECT, "90"),
        job(ELECT, "80"),
        job("nonsense", "90"),
        job(CRASH, "90"),
    ];
    let mut rng = fastrand::Rng::with_seed(5);
    for llvm in [20, 23] {
        let mut fresh = Worker::new(config(llvm, AfterAbort::AlwaysFresh));
        let expected = jobs.each_ref().map(|job| fresh.run(job).unwrap().output);
        assert_eq!(
            expected.each_ref().map(Option::is_some),
            [true, true, true, false, false, false]
        );
        for after_abort in [AfterAbort::Replace, AfterAbort::Continue] {
            let mut warm = Worker::new(config(llvm, after_abort));
            for _ in 0..60 {
                let at = rng.usize(..jobs.len());
                assert_eq!(
                    warm.run(&jobs[at]).unwrap().output,
                    expected[at],
                    "LLVM {llvm}, job {at}"
                );
            }
        }
    }
}

#[test]
fn a_job_that_never_ends_costs_only_itself() {
    let mut worker = Worker::new(config(23, AfterAbort::Replace));
    assert_eq!(
        worker.run(&job(HANG, "90")).unwrap().first_error().unwrap().origin,
        Origin::TimeOut
    );
    assert!(worker.run(&job(ELECT, "90")).unwrap().output.is_some());
}

#[test]
fn a_library_that_cannot_be_loaded_is_named() {
    let config = WorkerConfig {
        engine: Engine::Library("/nonesuch/libLLVM.so".into()),
        ..config(20, AfterAbort::Replace)
    };
    let error = Worker::new(config).run(&job(ELECT, "90")).unwrap_err().to_string();
    assert!(error.contains("/nonesuch/libLLVM.so") && error.contains("No such file"), "{error}");
}
