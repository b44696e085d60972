//! What a kernel's source, its mangled name or its debug information says of its parameters.

use crate::Element;
use llvm_ir_parser::tree::{Function, Metadata, Module};
use ptx_explorer_catalog::names::{demangled, qualified};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Declared {
    pub name: Option<String>,
    /// Its type, or that of what it points to.
    pub element: Option<Element>,
    pub is_pointer: bool,
}

const QUALIFIERS: [&str; 8] = [
    "const",
    "volatile",
    "restrict",
    "__restrict",
    "__restrict__",
    "__grid_constant__",
    "struct",
    "std",
];

impl Declared {
    /// What it leaves open is taken from `other`.
    pub fn or(self, other: &Self) -> Self {
        Self {
            name: self.name.or_else(|| other.name.clone()),
            element: self.element.or(other.element),
            is_pointer: self.is_pointer || other.is_pointer,
        }
    }
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The items of the list in parentheses with which `text` starts, and what follows it.
pub fn items(text: &str) -> Option<(Vec<&str>, &str)> {
    let text = text.trim_start().strip_prefix('(')?;
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, c) in text.char_indices() {
        match c {
            ',' | ')' if depth == 0 => {
                items.extend(Some(text[start..at].trim()).filter(|item| !item.is_empty()));
                start = at + 1;
                if c == ')' {
                    return Some((items, &text[start..]));
                }
            }
            '(' | '<' | '[' | '{' => depth += 1,
            ')' | '>' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// By the words of a type of C++. A vector, such as `float4`, counts as its elements.
fn element_of(words: &[&str]) -> Option<Element> {
    use Element::*;
    let last = words.last()?.trim_start_matches('_').trim_start_matches("nv_");
    let last = last.strip_suffix("_t").unwrap_or(last).to_lowercase();
    let sized = last.strip_prefix("uint").map(|bits| format!("u{bits}"));
    let sized = sized.or_else(|| Some(format!("i{}", last.strip_prefix("int")?)));
    if let Some(element) = sized.and_then(|name| Element::named(&name)) {
        return Some(element);
    }
    let whole = |signed, unsigned| if words.contains(&"unsigned") { unsigned } else { signed };
    Some(match last.trim_end_matches(['1', '2', '3', '4']) {
        _ if last.ends_with("e4m3") => E4m3,
        _ if last.ends_with("e5m2") => E5m2,
        _ if last.ends_with("e8m0") => Ue8m0,
        "half" | "float16" => F16,
        "bfloat16" => Bf16,
        "float" => F32,
        "double" => F64,
        "bool" | "uchar" => U8,
        "char" => whole(I8, U8),
        "ushort" => U16,
        "size" | "ulong" | "ulonglong" | "uintptr" => U64,
        "ptrdiff" | "longlong" => I64,
        "long" | "int" if words.contains(&"long") => whole(I64, U64),
        "short" | "int" if words.contains(&"short") || last.starts_with('s') => whole(I16, U16),
        "long" => I64,
        "uint" | "unsigned" => U32,
        "int" => whole(I32, U32),
        _ => return None,
    })
}

fn cpp_parameter(text: &str, may_be_named: bool) -> Declared {
    let text = text.split('=').next().unwrap_or_default();
    let (text, is_array) = match text.split_once('[') {
        Some((before, _)) if may_be_named => (before, true),
        _ => (text, false),
    };
    let (is_template, outer) = (text.contains('<'), text.rsplit('>').next().unwrap_or_default());
    let words = outer.split(|c| !is_word(c));
    let mut words: Vec<_> = words.filter(|it| !it.is_empty() && !QUALIFIERS.contains(it)).collect();
    let is_named = words.len() > usize::from(!is_template) && !outer.trim_end().ends_with('*');
    let name = words.pop_if(|_| may_be_named && is_named).map(str::to_owned);
    let stars = outer.matches('*').count() + usize::from(is_array);
    let element = element_of(&words).filter(|_| stars < 2);
    Declared { name, element, is_pointer: stars > 0 }
}

/// Any other symbol than that of a C++ function has none.
pub fn of_symbol(symbol: &str) -> Vec<Declared> {
    let signature = demangled(symbol);
    let list = signature.split_once(&qualified(symbol)).and_then(|(_, rest)| items(rest));
    list.into_iter().flat_map(|(all, _)| all).map(|one| cpp_parameter(one, false)).collect()
}

fn without_comments(mut source: &str) -> String {
    let mut text = String::new();
    while let Some(at) = source.find('/') {
        let (before, rest) = source.split_at(at);
        text += before;
        source = match rest.get(..2) {
            Some("//") => rest.find('\n').map_or("", |end| &rest[end..]),
            Some("/*") => rest[2..].split_once("*/").map_or("", |(_, after)| after),
            _ => &rest[1..],
        };
        text.push(' ');
    }
    text + source
}

/// The parameters of the kernel that a source in CUDA C++ defines, if it has `count` of them.
pub fn of_cuda(source: &str, symbol: &str, count: usize) -> Vec<Declared> {
    let (source, whole) = (without_comments(source), qualified(symbol));
    let name = whole.split('<').next().and_then(|it| it.rsplit("::").next()).unwrap_or_default();
    let definition = |head: &str| {
        let head = &head[..head.find(['{', ';']).filter(|&end| head[end..].starts_with('{'))?];
        let starts = head.match_indices(name).filter(|(at, _)| !head[..*at].ends_with(is_word));
        let mut lists = starts.filter_map(|(at, _)| items(&head[at + name.len()..]));
        let (list, _) = lists.find(|(list, _)| list.len() == count)?;
        Some(list.into_iter().map(|one| cpp_parameter(one, true)).collect())
    };
    source.split("__global__").skip(1).find_map(definition).unwrap_or_default()
}

/// By the names of its values, or else by its debug information.
pub fn of_ir<'a>(module: &Module<'a>, kernel: &Function<'a>) -> Vec<Declared> {
    let named = kernel.parameters.iter().map(|parameter| {
        let name = parameter.name.filter(|name| name.number().is_none());
        Declared { name: name.map(|name| name.key().into()), ..Declared::default() }
    });
    let mut all: Vec<_> = named.collect();
    let scope = kernel.attachments.iter().find(|it| it.kind == "!dbg").map(|it| &it.value);
    for node in module.metadata.iter().map(|definition| &definition.node) {
        if node.kind == Some("!DILocalVariable")
            && node.field("scope") == scope
            && let Some(number) = node.field("arg").and_then(Metadata::integer)
            && let Some(own) = all.get_mut((number as usize).wrapping_sub(1))
            && own.name.is_none()
        {
            own.name = node.field("name").and_then(Metadata::string).map(Into::into);
        }
    }
    all
}
