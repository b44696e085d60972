//! The counts of a line's accesses in words, for the Lab and the command line.

use crate::words::{counted, grouped};
use ptx_explorer_launch::{GlobalCounts, LineCounts, SharedCounts};
use ptx_explorer_source::SourcePlace;
use serde::Serialize;

/// Goes with any list of remarks.
pub const CAVEAT: &str = "These are counts over the whole run, not a model of time. TMA and bulk copies are not counted.";

/// On one line's accesses to one kind of memory.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Remark {
    pub line: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<SourcePlace>,
    /// Short enough to stand beside the line.
    pub summary: String,
    /// Whole sentences.
    pub detail: String,
    /// The accesses took more than their bytes need.
    pub is_wasteful: bool,
}

fn passes(number: u64) -> String {
    format!("{} {}", grouped(number), if number == 1 { "pass" } else { "passes" })
}

fn shared(
    of: &LineCounts,
    SharedCounts { requests, passes: taken, conflicts }: SharedCounts,
) -> Remark {
    let needed = taken.saturating_sub(conflicts);
    let both = format!("{}, {} needed", passes(taken), grouped(needed));
    let summary = match taken.checked_rem(needed) {
        _ if conflicts == 0 => format!("{}, no conflict", passes(taken)),
        Some(0) => format!("{}-way bank conflict: {both}", taken / needed),
        _ => format!("bank conflicts: {both}"),
    };
    let detail = format!(
        "Shared memory: {} by a warp took {} over the banks, {} of them because lanes met in a bank.",
        counted(requests, "request"),
        passes(taken),
        if conflicts == 0 { "none".into() } else { grouped(conflicts) }
    );
    Remark { line: of.line, source: of.source.clone(), summary, detail, is_wasteful: conflicts > 0 }
}

fn global(of: &LineCounts, GlobalCounts { requests, sectors, needed }: GlobalCounts) -> Remark {
    let (touched, is_wasteful) = (counted(sectors, "sector"), sectors > needed);
    let detail = format!(
        "Global memory: {} by a warp touched {touched} of 32 bytes. Side by side, the same bytes fill {}.",
        counted(requests, "request"),
        grouped(needed)
    );
    let summary = if is_wasteful { format!("{touched} for {}", grouped(needed)) } else { touched };
    Remark { line: of.line, source: of.source.clone(), summary, detail, is_wasteful }
}

/// In the order of `counts`. A line that reaches both kinds of memory has two.
pub fn remarks(counts: &[LineCounts]) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for one in counts {
        remarks.extend(one.shared.map(|counts| shared(one, counts)));
        remarks.extend(one.global.map(|counts| global(one, counts)));
    }
    remarks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waste_is_named_and_the_rest_is_quiet() {
        let counts = r#"[
            {"line": 1, "shared": {"requests": 1, "passes": 32, "conflicts": 28}},
            {"line": 2, "shared": {"requests": 2, "passes": 3, "conflicts": 1}},
            {"line": 3, "shared": {"requests": 1, "passes": 1, "conflicts": 0},
                        "global": {"requests": 1, "sectors": 32, "needed": 4}},
            {"line": 4, "global": {"requests": 512, "sectors": 2048, "needed": 2048}}]"#;
        let all = remarks(&serde_json::from_str::<Vec<_>>(counts).unwrap());
        let said: Vec<_> = all.iter().map(|it| (it.line, &*it.summary, it.is_wasteful)).collect();
        let wanted = [
            (1, "8-way bank conflict: 32 passes, 4 needed", true),
            (2, "bank conflicts: 3 passes, 2 needed", true),
            (3, "1 pass, no conflict", false),
            (3, "32 sectors for 4", true),
            (4, "2,048 sectors", false),
        ];
        assert_eq!(said, wanted);
        assert!(all[0].detail.contains("1 request by a warp took 32 passes over the banks, 28 of"));
    }
}
