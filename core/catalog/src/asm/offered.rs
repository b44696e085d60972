//! The instructions that Explore offers as inline asm alone: a few choices make a PTX line.

use ptx_explorer_written::asm_entries;
use serde::Serialize;

/// A choice, or free text where there are no `options`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Field {
    pub name: &'static str,
    pub options: Vec<String>,
    pub value: String,
}

/// What [`from_line`](super::from_line) takes, and the choices that led to it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Offer {
    pub description: &'static str,
    pub fields: Vec<Field>,
    pub ptx: String,
    pub operands: String,
    /// Arguments that name no field, or no option.
    pub problems: Vec<String>,
}

pub fn is_offered(name: &str) -> bool {
    name.starts_with("asm.") && asm_entries().any(|(offered, _)| offered == name)
}

/// The entries whose names have every word of a search. "inline" and "asm" find them all.
pub fn offered_for(query: &str) -> impl Iterator<Item = &'static str> {
    let query = query.to_lowercase().replace("inline", "asm");
    let fits = move |name: &&str| {
        let mut words = query
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .take(2)
            .peekable();
        words.peek().is_some()
            && words.all(|word| word.len() > 1 && name.split(['.', '_']).any(|part| part == word))
    };
    asm_entries().map(|(name, _)| name).filter(fits)
}

const WGMMA_TYPES: &str = "f32.f16.f16 f16.f16.f16 f32.bf16.bf16 f32.tf32.tf32 f32.e4m3.e4m3 f32.e4m3.e5m2 \
                           f32.e5m2.e4m3 f32.e5m2.e5m2 f16.e4m3.e4m3 f16.e5m2.e5m2 s32.s8.s8 s32.u8.u8";

struct Form<'a> {
    args: &'a [(String, String)],
    offer: Offer,
}

impl Form<'_> {
    fn field(&mut self, name: &'static str, options: Vec<String>, usual: &str) -> String {
        let given = self.args.iter().rfind(|(key, _)| key == name).map(|(_, value)| value);
        let value = given.filter(|value| options.is_empty() || options.contains(value));
        if let (Some(given), None) = (given, value) {
            self.offer
                .problems
                .push(format!("`{name}` is one of {}; `{given}` is not", options.join(", ")));
        }
        let value = value.map_or(usual, String::as_str).to_owned();
        self.offer.fields.push(Field { name, options, value: value.clone() });
        value
    }

    /// The first of `options`, which spaces separate, is the usual one.
    fn choice(&mut self, name: &'static str, options: &str) -> String {
        let usual = options.split_whitespace().next().unwrap_or_default();
        self.field(name, options.split_whitespace().map(str::to_owned).collect(), usual)
    }

    fn modifier(&mut self, name: &'static str, options: &str) -> String {
        Some(self.choice(name, options))
            .filter(|word| word != "none")
            .map_or_else(String::new, |word| format!(".{word}"))
    }

    fn wgmma(&mut self) -> (String, String) {
        let types = self.choice("types", WGMMA_TYPES);
        let (is_integer, is_half) = (types.starts_with("s32"), types.ends_with("f16"));
        let widths = (8..=256u32).step_by(8).filter(|n| !is_integer || *n <= 24 || n % 16 == 0);
        let n: u32 =
            self.field("n", widths.map(|n| n.to_string()).collect(), "64").parse().unwrap_or(64);
        let k = if is_half {
            16
        } else if types.ends_with("tf32") {
            8
        } else {
            32
        };
        let in_registers = self.choice("a", "descriptor registers") == "registers";
        let mut immediates = Vec::new();
        if !is_integer {
            immediates.extend(["scale_a", "scale_b"].map(|name| self.choice(name, "1 -1")));
        }
        if is_half {
            let transposed = ["transpose_a", "transpose_b"].into_iter().skip(in_registers.into());
            immediates.extend(transposed.map(|name| self.choice(name, "0 1")));
        }
        let immediates: String = immediates.iter().flat_map(|value| [", ", value]).collect();
        let element = if is_integer {
            "i32"
        } else if types.starts_with("f16") {
            "half"
        } else {
            "float"
        };
        let (a, a_type) = if in_registers { ("{%a}", "<4 x i32>") } else { ("%a", "i64") };
        (
            format!(
                "wgmma.mma_async.sync.aligned.m64n{n}k{k}.{types} {{%d}}, {a}, %b, %accumulate{immediates};"
            ),
            format!("+d: <{} x {element}>, a: {a_type}, b: i64, accumulate: i1", n / 2),
        )
    }

    fn access(&mut self, is_load: bool) -> (String, String) {
        let vector = self.choice(
            "vector",
            "v4.f32 v2.f32 v8.f32 v4.b32 v2.b32 v8.b32 v2.f64 v4.f64 v2.b64 v4.b64 v4.b16 v2.b16",
        );
        let (lanes, element) = vector[1..].split_once('.').unwrap_or_default();
        let element = [("f32", "float"), ("f64", "double")]
            .into_iter()
            .find(|pair| pair.0 == element)
            .map_or(element.replace('b', "i"), |pair| pair.1.into());
        let caches = if is_load {
            "none nc ca cg cs cv L1::evict_first L1::evict_last L1::no_allocate nc.L1::no_allocate"
        } else {
            "none wb cg cs wt L1::evict_first L1::evict_last L1::no_allocate"
        };
        let cache = self.modifier("cache", caches);
        let prefetch = if is_load {
            self.modifier("prefetch", "none L2::64B L2::128B L2::256B")
        } else {
            String::new()
        };
        let (guard, predicate) = match self.choice("predicated", "no yes").as_str() {
            "yes" => ("@%active ", ", active: i1"),
            _ => ("", ""),
        };
        let pointer = match self.choice("pointer", "global generic").as_str() {
            "global" => "address: ptr addrspace(1)",
            _ => "address: ptr",
        };
        // A load that may not happen leaves its destination as it was.
        let (line, role) = match is_load {
            true => (
                format!("ld.global{cache}{prefetch}.{vector} %value, [%address];"),
                if guard.is_empty() { "=" } else { "+" },
            ),
            false => (format!("st.global{cache}.{vector} [%address], %value;"), ""),
        };
        (
            format!("{guard}{line}"),
            format!("{role}value: <{lanes} x {element}>, {pointer}{predicate}"),
        )
    }
}

impl Offer {
    pub fn new(name: &str, args: &[(String, String)]) -> Option<Self> {
        let (_, description) = asm_entries().find(|(offered, _)| *offered == name)?;
        let mut form = Form { args, offer: Self { description, ..Self::default() } };
        let (ptx, operands) = match name {
            "asm.wgmma.mma_async" => form.wgmma(),
            "asm.ld.global" | "asm.st.global" => form.access(name == "asm.ld.global"),
            _ => (
                form.field("ptx", Vec::new(), "cvt.rn.bf16x2.f32 %d, %hi, %lo;"),
                form.field("operands", Vec::new(), "=d: <2 x bfloat>, hi: float, lo: float"),
            ),
        };
        let Form { mut offer, .. } = form;
        let names: Vec<_> = offer.fields.iter().map(|field| field.name).collect();
        let unknown = args.iter().filter(|(key, _)| !names.contains(&key.as_str()));
        offer.problems.extend(
            unknown.map(|(key, _)| {
                format!("there is no choice `{key}`; there are {}", names.join(", "))
            }),
        );
        Some(Self { ptx, operands, ..offer })
    }

    /// Those of `args` that its form shows. One choice can take away another, or its option.
    pub fn shown_args(&self, args: &[(String, String)]) -> Vec<(String, String)> {
        let is_shown = |(name, value): &&(String, String)| {
            self.fields.iter().any(|field| field.name == name && field.value == *value)
        };
        args.iter().filter(is_shown).cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Offer;

    #[test]
    fn a_choice_that_another_took_away_is_no_problem() {
        let args = [("transpose_b", "1"), ("n", "40"), ("a", "registers"), ("types", "s32.s8.s8")];
        let args = args.map(|(name, value)| (name.to_owned(), value.to_owned()));
        let offer = |args: &[_]| Offer::new("asm.wgmma.mma_async", args).unwrap();
        assert_eq!(offer(&args).problems.len(), 2);
        let shown = offer(&args).shown_args(&args);
        assert_eq!((&shown[..], offer(&shown).problems.len()), (&args[2..], 0));
    }
}
