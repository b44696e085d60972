//! What a kernel's heading asks of a launch.

use crate::{Function, TokenKind, tokens};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entry<'a> {
    pub name: &'a str,
    pub parameters: Vec<Parameter<'a>>,
    /// `.reqntid`, `.maxntid` and `.reqnctapercluster`, with as many sides as are written.
    pub block: Vec<u32>,
    pub largest_block: Vec<u32>,
    pub cluster: Vec<u32>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Parameter<'a> {
    /// Such as `.u32`. Empty for a type that has no width, such as `.texref`.
    pub ty: &'a str,
    /// The length of an array.
    pub count: Option<u32>,
}

fn bits(ty: &str) -> Option<u64> {
    let ty = ty.strip_prefix('.')?;
    let width = ty.strip_prefix("bf").or(ty.strip_prefix(['b', 'u', 's', 'f']))?;
    let (width, lanes) = width.strip_suffix("x2").map_or((width, 1), |width| (width, 2));
    width.parse::<u8>().ok().map(|width| u64::from(width) * lanes)
}

fn number(text: &str) -> Option<u32> {
    match text.trim_end_matches('U').strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => text.trim_end_matches('U').parse().ok(),
    }
}

impl Parameter<'_> {
    pub fn bytes(&self) -> Option<u64> {
        Some(bits(self.ty)? / 8 * u64::from(self.count.unwrap_or(1)))
    }

    /// `None` for plain bits, as which newer LLVMs declare everything.
    pub fn is_float(&self) -> Option<bool> {
        let is_bits = self.ty.starts_with(".b") && !self.ty.starts_with(".bf");
        (!is_bits).then(|| self.ty.contains('f'))
    }
}

impl<'a> Function<'a> {
    /// `None` for a function that is no kernel.
    pub fn entry(&self) -> Option<Entry<'a>> {
        let mut entry = Entry { name: self.name, ..Entry::default() };
        let heading =
            tokens(self.text.strip_prefix(".entry")?).take_while(|token| token.text != "{");
        let (mut directive, mut previous) = ("", "");
        for token in heading.filter(|t| !matches!(t.kind, TokenKind::Space | TokenKind::Comment)) {
            match (token.kind, directive) {
                (TokenKind::Directive, _) => {
                    directive = token.text;
                    // Directives may be written with no space between them, as in `.param.u64`.
                    for (at, _) in token.text.match_indices('.') {
                        let rest = &token.text[at..];
                        match &rest[..rest[1..].find('.').map_or(rest.len(), |end| end + 1)] {
                            ".param" => entry.parameters.push(Parameter::default()),
                            ty if bits(ty).is_some() => entry.parameters.last_mut()?.ty = ty,
                            _ => {}
                        }
                    }
                }
                (TokenKind::Number, _) if previous == "[" => {
                    let count = &mut entry.parameters.last_mut()?.count;
                    *count =
                        Some(count.unwrap_or(1).saturating_mul(number(token.text).unwrap_or(0)));
                }
                (TokenKind::Number, ".reqntid") => entry.block.extend(number(token.text)),
                (TokenKind::Number, ".maxntid") => entry.largest_block.extend(number(token.text)),
                (TokenKind::Number, ".reqnctapercluster") => {
                    entry.cluster.extend(number(token.text))
                }
                _ => {}
            }
            previous = token.text;
        }
        Some(entry)
    }
}

#[cfg(test)]
mod tests {
    use crate::Module;

    const TEXT: &str = ".func f(.param .b32 x) {}\r\n.visible .entry k(\r\n\
        \t.param .align 64 .b8 map[128], // .param .u8 none\r\n\
        .param.u64.ptr.global.align 1 p, .param .f32 x, .param .texref t, .param .b16 h[0x2][3])\r\n\
        .reqntid 32, 2\r\n.minnctapersm 4 .explicitcluster .reqnctapercluster 2, 1, 1 { ret; }";

    #[test]
    fn a_heading_is_read_however_it_is_spaced() {
        let module = Module::parse(TEXT);
        assert_eq!(module.functions[0].entry(), None);
        let entry = module.functions[1].entry().unwrap();
        let sizes: Vec<_> = entry.parameters.iter().map(|one| one.bytes()).collect();
        assert_eq!(sizes, [Some(128), Some(8), Some(4), None, Some(12)]);
        let kinds: Vec<_> = entry.parameters[..3].iter().map(|one| one.is_float()).collect();
        assert_eq!(kinds, [None, Some(false), Some(true)]);
        assert_eq!((entry.block, entry.cluster), (vec![32, 2], vec![2, 1, 1]));
    }

    #[test]
    fn a_damaged_heading_gives_no_more_parameters_than_it_names() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let text: String = TEXT.chars().filter(|_| rng.u8(..30) > 0).collect();
            for entry in Module::parse(&text).functions.iter().filter_map(|one| one.entry()) {
                assert!(entry.parameters.len() <= text.matches(".param").count());
            }
        }
    }
}
