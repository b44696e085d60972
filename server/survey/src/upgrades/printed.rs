//! Reads what LLVM printed of an old call back into a snippet that any release can be given.

use crate::signatures::split_outside;
use llvm_ir_parser::{Declaration, Type};
use ptx_explorer_measured::Snippet;

const FAST_MATH: [&str; 8] = ["fast", "afn", "arcp", "contract", "nnan", "ninf", "nsz", "reassoc"];

/// Without comments, attribute groups and numbered metadata, all of which refer to the module.
fn standalone(line: &str) -> String {
    let mut pieces = line.split("/*");
    let start = pieces.next().unwrap_or_default().to_owned();
    let line = pieces.fold(start, |text, piece| {
        text + piece.split_once("*/").map_or(piece, |(_, rest)| rest.trim_start())
    });
    let is_numbered =
        |word: &str, sigil| word.strip_prefix(sigil).is_some_and(|n| n.parse::<u32>().is_ok());
    let words = line.split_whitespace().filter(|word| !is_numbered(word, '#'));
    words
        .map(|word| if is_numbered(word, '!') { "!{}" } else { word })
        .collect::<Vec<_>>()
        .join(" ")
}

/// From the call, because LLVM's own has attributes that older releases cannot read.
fn declaration(line: &str) -> Option<String> {
    let (head, rest) = line.split_once("call ")?.1.split_once(" @")?;
    let (callee, arguments) = rest.split_once('(')?;
    let result: Vec<_> = head.split(' ').filter(|word| !FAST_MATH.contains(word)).collect();
    let types = split_outside(arguments.rsplit_once(')')?.0, ',')
        .map(|argument| Some(Type::spelt(argument.rsplit_once(' ')?.0)));
    let types = types.collect::<Option<Vec<_>>>()?;
    Some(Declaration::new(callee, Type::spelt(&result.join(" "))).taking(types).to_string())
}

pub fn snippet(printed: &str, old: &Snippet) -> Snippet {
    let function = printed.lines().skip_while(|line| !line.starts_with("define ")).skip(1);
    let body: Vec<String> = function.take_while(|line| *line != "}").map(standalone).collect();
    let mut declarations: Vec<String> = body.iter().filter_map(|line| declaration(line)).collect();
    declarations.sort();
    declarations.dedup();
    Snippet { declarations, body, ..old.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snippet_refers_to_nothing_outside_it() {
        let printed = "define float @f(ptr %op0) {\n  \
            %1 = load float, ptr %op0, align 4, !invariant.load !0\n  \
            %2 = call afn float @llvm.g.f32(float %1, /* kind=a */ i32 0) #1\n  ret float %2\n}\n";
        let Snippet { declarations, body, .. } = snippet(printed, &Snippet::default());
        assert_eq!(declarations, ["declare float @llvm.g.f32(float, i32)"]);
        assert_eq!(body[0], "%1 = load float, ptr %op0, align 4, !invariant.load !{}");
        assert_eq!(body[1], "%2 = call afn float @llvm.g.f32(float %1, i32 0)");
    }
}
