//! The marks in a lesson's text.

use ptx_explorer_measured::PREFIX;
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Plain(&'a str),
    Code(&'a str),
    /// Without `llvm.nvvm.`.
    Intrinsic(&'a str),
    /// The name of a button or a tab.
    Control(&'a str),
    /// With its entry in the glossary.
    Term(&'a str, Option<&'a str>),
}

const MARKS: [(&str, &str); 3] = [("`", "`"), ("**", "**"), ("{", "}")];

fn meaning<'a>(term: &str, glossary: &'a BTreeMap<String, String>) -> Option<&'a str> {
    let term = term.to_lowercase();
    glossary.get(&term).or_else(|| glossary.get(term.strip_suffix('s')?)).map(String::as_str)
}

pub fn pieces<'a>(paragraph: &'a str, glossary: &'a BTreeMap<String, String>) -> Vec<Piece<'a>> {
    let (mut pieces, mut rest) = (Vec::new(), paragraph);
    loop {
        let marked = MARKS.into_iter().filter_map(|(open, close)| {
            let (before, after) = rest.split_once(open)?;
            Some((before, open, after.split_once(close)?))
        });
        let Some((before, mark, (inner, after))) = marked.min_by_key(|(before, ..)| before.len())
        else {
            pieces.push(Piece::Plain(rest));
            return pieces;
        };
        let piece = match mark {
            "`" => inner.strip_prefix(PREFIX).map_or(Piece::Code(inner), Piece::Intrinsic),
            "**" => Piece::Control(inner),
            _ => Piece::Term(inner, meaning(inner, glossary)),
        };
        pieces.extend([Piece::Plain(before), piece]);
        rest = after;
    }
}

#[cfg(test)]
mod tests {
    use super::{Piece::*, *};

    #[test]
    fn a_mark_inside_code_is_code() {
        let glossary = [("warp".into(), "32 threads.".into())].into();
        let found = pieces("`{a}` {Warps}**Step**`llvm.nvvm.exit` {", &glossary);
        let warp = Term("Warps", Some("32 threads."));
        let marked = [
            Code("{a}"),
            Plain(" "),
            warp,
            Plain(""),
            Control("Step"),
            Plain(""),
            Intrinsic("exit"),
        ];
        assert_eq!(found, [&[Plain("")], &marked[..], &[Plain(" {")]].concat());
    }
}
