//! The marks in a lesson's text.

use ptx_explorer_lab::course;
use ptx_explorer_measured::PREFIX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Plain(&'a str),
    Code(&'a str),
    /// Without `llvm.nvvm.`.
    Intrinsic(&'a str),
    /// The name of a button or a tab.
    Control(&'a str),
    /// With its entry in the glossary.
    Term(&'a str, Option<&'static str>),
}

const MARKS: [(&str, &str); 3] = [("`", "`"), ("**", "**"), ("{", "}")];

fn meaning(term: &str) -> Option<&'static str> {
    let (glossary, term) = (&course().glossary, term.to_lowercase());
    glossary.get(&term).or_else(|| glossary.get(term.strip_suffix('s')?)).map(String::as_str)
}

pub fn pieces(paragraph: &str) -> Vec<Piece<'_>> {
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
            _ => Piece::Term(inner, meaning(inner)),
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
        let found = pieces("`{a}` {Warps}**Step**`llvm.nvvm.exit` {");
        let warp = Term("Warps", Some(&course().glossary["warp"]));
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
