//! The Lab's debugger.

pub mod memory;
pub mod origins;
pub mod position;
pub mod tensor_memory;
pub mod timeline;

use crate::Tone;
use ptx_explorer_launch::{Outcome, RunResult};
use ptx_explorer_source::Severity;

/// How a run ended, in two or three words.
pub fn ending(result: &RunResult) -> (&'static str, Tone) {
    let has_warning = result.diagnostics.iter().any(|one| one.severity == Severity::Warning);
    match result.outcome {
        Outcome::Completed => ("Completed", if has_warning { Tone::Warn } else { Tone::Good }),
        Outcome::Hang => ("It hangs", Tone::Bad),
        Outcome::Race => ("It has a race", Tone::Bad),
        Outcome::Fault if result.steps.is_none() => ("It cannot start", Tone::Bad),
        Outcome::Fault => ("It faults", Tone::Bad),
        Outcome::Unsupported => ("Not simulated", Tone::Warn),
        Outcome::Mismatch => ("Other values than expected", Tone::Bad),
        Outcome::Limit => ("Over a limit", Tone::Warn),
    }
}

#[cfg(test)]
pub(crate) mod example {
    use ptx_explorer_sim::debug::{Event, EventKind, Footstep, Trace};

    /// Warp 0 arrives, and warp 1 waits for ever.
    pub fn trace() -> Trace {
        let diagnostic = r#"{"severity": "error", "code": "hang", "message": "",
            "places": [{"line": 4, "column": 1, "label": "here", "step": 30, "block": 0, "thread": 32}]}"#;
        let result = format!(
            r#"{{"outcome": "hang", "buffers": {{}}, "on": "sim", "steps": 90, "diagnostics": [{diagnostic}]}}"#
        );
        let event = |kind, step, warp, lanes, text: &str| Event {
            kind,
            start: step,
            step,
            block: 0,
            warp,
            lanes,
            line: 4 + warp,
            text: text.into(),
        };
        Trace {
            events: vec![
                event(EventKind::Arrive, 10, 0, 4, "arrives"),
                event(EventKind::Wait, 30, 1, u32::MAX, "waits"),
            ],
            trail: vec![Footstep(5, 3), Footstep(10, 4)],
            blocks: 1,
            threads: 64,
            ..Trace::refused(serde_json::from_str(&result).unwrap())
        }
    }
}
