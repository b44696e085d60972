//! Makes the C API read a module as `llc` does, and maps its errors back to the user's text.
//!
//! `llc` gives the parser the target's data layout in place of the module's, and the parser takes
//! default alignments from it. The C API has no such hook, so the layout goes into the text.

use crate::{Message, Origin};
use ptx_explorer_ptx::PtxVersion;

pub const DEFAULT_TRIPLE: &str = "nvptx64-nvidia-cuda";

pub fn features(ptx: Option<PtxVersion>) -> String {
    ptx.map(|ptx| format!("+ptx{}", ptx.0)).unwrap_or_default()
}

/// The buffer's name, with which LLVM starts a parse error.
pub const NAME: &std::ffi::CStr = c"module";

/// The string of a line such as `target triple = "…"`.
fn target_property<'a>(line: &'a str, property: &str) -> Option<&'a str> {
    let rest = line.trim_start().strip_prefix("target")?.trim_start().strip_prefix(property)?;
    let (value, after) =
        rest.trim_start().strip_prefix('=')?.trim_start().strip_prefix('"')?.split_once('"')?;
    (after.trim().is_empty() || after.trim_start().starts_with(';')).then_some(value)
}

/// The module's own triple if it is an NVPTX one.
pub fn triple(ir: &str) -> &str {
    let own = ir.lines().find_map(|line| target_property(line, "triple"));
    own.filter(|triple| matches!(triple.split('-').next(), Some("nvptx" | "nvptx64")))
        .unwrap_or(DEFAULT_TRIPLE)
}

/// One line longer than `ir`, at the top.
pub fn with_layout(ir: &str, layout: &str) -> String {
    let mut text = format!("target datalayout = \"{layout}\"\n");
    for line in ir.split_inclusive('\n') {
        text.push_str(if target_property(line, "datalayout").is_some() { "\n" } else { line });
    }
    text
}

/// Reads `module:3:7: error: text`, which the line in question follows.
pub fn parse_error(report: &str) -> Message {
    let located = || {
        let rest = report.strip_prefix(NAME.to_str().ok()?)?.strip_prefix(':')?;
        let mut parts = rest.lines().next()?.splitn(3, ':');
        let (line, column): (u32, u32) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let text = parts.next()?.trim().trim_start_matches("error: ");
        Some(Message {
            place: Some((line.saturating_sub(1).max(1), column)),
            ..Message::error(Origin::Parser, text)
        })
    };
    located().unwrap_or_else(|| Message::error(Origin::Parser, report.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_nvptx_triple_is_kept() {
        assert_eq!(
            triple("; x\r\n\ttarget  triple=\"nvptx-nvidia-nvcl\" ; y\r\n"),
            "nvptx-nvidia-nvcl"
        );
        assert_eq!(triple("target triple = \"x86_64-linux-gnu\"\n"), DEFAULT_TRIPLE);
        assert_eq!(triple("; target triple = \"nvptx\"\n"), DEFAULT_TRIPLE);
    }

    #[test]
    fn lines_keep_their_numbers() {
        let text = with_layout("target datalayout = \"E\"\nbad\n", "e");
        assert_eq!(text, "target datalayout = \"e\"\n\nbad\n");
        let message = parse_error("module:3:1: error: expected top-level entity: x\nbad\n^\n");
        assert_eq!(message.place, Some((2, 1)));
        assert_eq!(message.text, "expected top-level entity: x");
    }
}
