//! What PTX says, in a form that two releases agree on.
//!
//! Releases differ in how they move values and do integer arithmetic, so such instructions only pass
//! on where a value comes from; the simulator holds their results. Every other instruction counts,
//! with its modifiers and with the sources of each operand.

use ptx_explorer_ptx::{Instruction, Module, Operand, Statement};
use std::collections::{BTreeSet, HashMap};

const MOVES: &str = "mov cvta selp and or xor not shl shr shf prmt bfe bfi bra ret call";
const INTEGER_ARITHMETIC: &str = "add sub mul mad neg abs min max setp cvt";
const COMMUTATIVE: &str = "add mul min max";
const ORDINARY_REGISTERS: &str = "%SP %SPL %p %rs %r %rd %h %hh %f %fd";
const CLUSTER: &str = "shared::cluster";

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|one| one == word)
}

#[derive(Debug, PartialEq, Eq)]
pub struct Meaning {
    /// Sorted within a function, but for those that touch memory or wait.
    lines: Vec<String>,
    /// The bytes of each function's stack.
    stacks: Vec<u64>,
}

#[derive(Clone, Default)]
struct Value {
    /// The parameters, special registers and instructions that it comes from.
    sources: BTreeSet<String>,
    number: Option<u64>,
    /// It is the generic address of something in a cluster's shared memory.
    is_in_cluster: bool,
}

fn number(text: &str) -> Option<u64> {
    let text = text.trim_end_matches('U');
    match ["0x", "0f", "0d", "0F", "0D"].iter().find_map(|start| text.strip_prefix(start)) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.parse::<i128>().ok().map(|value| value as u64),
    }
}

impl Value {
    fn of(source: &str) -> Self {
        Self { sources: BTreeSet::from([source.to_owned()]), ..Self::default() }
    }

    fn joined(values: impl Iterator<Item = Self>) -> Self {
        let mut values: Vec<_> = values.collect();
        if values.len() == 1 {
            return values.remove(0);
        }
        let is_in_cluster = values.iter().any(|one| one.is_in_cluster);
        let sources = values.into_iter().flat_map(|one| one.sources).collect();
        Self { sources, number: None, is_in_cluster }
    }

    fn said(&self) -> String {
        match self.number {
            // A negative number of 32 bits is written either way.
            Some(number) if number >> 31 == u64::MAX >> 31 => format!("{:#x}", number as u32),
            Some(number) => format!("{number:#x}"),
            None => format!("({})", Vec::from_iter(self.sources.iter().cloned()).join(" ")),
        }
    }
}

/// The one spelling of an opcode that has several.
fn plainly(opcode: &str) -> String {
    let opcode = match opcode.split_once('.') {
        Some(("bar", rest)) if !rest.starts_with("warp") => format!("barrier.aligned.{rest}"),
        Some(("membar", scope)) => format!("fence.sc.{}", scope.replace("gl", "gpu")),
        _ => opcode.replace(".volatile", ".relaxed.sys"),
    };
    let (mnemonic, rest) = opcode.split_once('.').unwrap_or((&opcode, ""));
    let mut modifiers: Vec<_> = rest.split('.').collect();
    let implied = match mnemonic {
        "barrier" => "cta",
        "tcgen05" => "",
        "atom" | "red" => "relaxed gpu global shared",
        "ld" | "ldu" | "st" => "global shared v2 v4",
        _ => return opcode,
    };
    modifiers.retain(|one| !is_among(one, implied));
    let has_kind = modifiers.iter().any(|one| is_among(one, "min max"))
        || is_among(mnemonic, "barrier tcgen05");
    if let Some(ty) = modifiers.last_mut().filter(|_| !has_kind) {
        let is_moved = is_among(mnemonic, "ld ldu st");
        *ty = ty
            .trim_start_matches(|c| "bus".contains(c) && !ty.contains('f') || is_moved && c == 'f');
    }
    modifiers.sort_unstable();
    format!("{mnemonic}.{}", modifiers.join("."))
}

#[derive(Default)]
struct Reader {
    registers: HashMap<String, Value>,
    ordered: Vec<String>,
    unordered: Vec<String>,
}

impl Reader {
    fn value(&self, name: &str) -> Value {
        let class = name.trim_end_matches(char::is_numeric);
        let is_special = name.starts_with('%') && !is_among(class, ORDINARY_REGISTERS);
        match (self.registers.get(name), name.rsplit_once("_param_")) {
            (Some(value), _) => value.clone(),
            (None, Some((_, position))) => Value::of(&format!("parameter{position}")),
            (None, None) if is_special => Value::of(name),
            (None, None) => Value { number: number(name), ..Value::default() },
        }
    }

    fn said(&self, operand: &Operand<'_>) -> String {
        match operand {
            Operand::Vector(parts) => {
                format!(
                    "{{{}}}",
                    parts.iter().map(|one| self.said(one)).collect::<Vec<_>>().join(", ")
                )
            }
            Operand::Address(parts) if parts.len() > 1 => {
                self.said(&Operand::Vector(parts.clone()))
            }
            _ => Value::joined(operand.words().into_iter().map(|name| self.value(name))).said(),
        }
    }

    fn instruction(&mut self, Instruction { guard, name, operands }: &Instruction<'_>) {
        let (opcode, parts): (_, Vec<_>) = (name.text, name.parts().collect());
        let has = |words: &str| parts[1..].iter().any(|part| is_among(part, words));
        let is_float = parts[1..]
            .iter()
            .any(|part| part.contains(['f', 'e']) && part.contains(char::is_numeric));
        let is_sink = is_among(parts[0], "st red bra call ret nanosleep")
            || is_among(parts[0], "bar barrier") && !has("red")
            || matches!(operands.first(), None | Some(Operand::Address(_) | Operand::Number(_)));
        let (results, inputs) = operands.split_at(usize::from(!is_sink));
        let mut value =
            Value::joined(inputs.iter().flat_map(Operand::words).map(|name| self.value(name)));

        let is_access = is_among(parts[0], "ld st");
        let is_ordered = has("volatile relaxed acquire release mmio nc");
        if is_access && !is_ordered {
            let address = operands.iter().filter(|one| matches!(one, Operand::Address(_)));
            let is_generic_in_cluster =
                address.flat_map(Operand::words).any(|name| self.value(name).is_in_cluster);
            let is_in_cluster = has(CLUSTER) || is_generic_in_cluster;
            self.ordered.extend(is_in_cluster.then(|| format!("{} in the cluster", parts[0])));
            value = Value { sources: value.sources, ..Value::default() };
        } else if is_among(parts[0], MOVES) || is_among(parts[0], INTEGER_ARITHMETIC) && !is_float {
            value.is_in_cluster =
                if parts[0] == "cvta" { has(CLUSTER) && !has("to") } else { value.is_in_cluster };
        } else {
            let mut said: Vec<_> = inputs.iter().map(|one| self.said(one)).collect();
            if is_among(parts[0], COMMUTATIVE) {
                said.sort();
            }
            let guard = guard.map(|one| (self.value(one.predicate).said(), one.is_negated));
            let line = format!("{guard:?} {} {}", plainly(opcode), said.join(", "));
            let waits = is_sink || inputs.iter().any(|one| matches!(one, Operand::Address(_)));
            (if waits { &mut self.ordered } else { &mut self.unordered }).push(line);
            value = Value::of(&plainly(opcode));
        }
        for name in results.iter().flat_map(Operand::words) {
            self.registers.insert(name.into(), value.clone());
        }
    }
}

/// Whether it is a kernel, and the directives before its body.
fn head(text: &str) -> Vec<String> {
    let lines =
        text.split('{').next().unwrap().lines().map(|line| line.split("//").next().unwrap());
    let mut directives: Vec<_> = lines
        .skip(1)
        .filter(|line| line.starts_with('.'))
        .map(|line| line.trim().trim_end_matches(", 1").to_owned())
        .collect();
    directives.sort();
    directives.insert(0, text.split_whitespace().next().unwrap().into());
    directives
}

fn stack(statement: &Statement<'_>) -> Option<u64> {
    let mut variables = statement.declaration()?.variables.iter();
    variables.find(|one| one.name.starts_with("__local_depot"))?.length
}

impl Meaning {
    pub fn of(ptx: &str) -> Self {
        let (mut lines, mut stacks) = (Vec::new(), Vec::new());
        for function in Module::parse(ptx).functions {
            let mut reader = Reader::default();
            function.instructions().for_each(|one| reader.instruction(one));
            reader.unordered.sort();
            lines.extend([head(function.text), reader.ordered, reader.unordered].concat());
            stacks.push(function.body.iter().find_map(stack).unwrap_or(0));
        }
        Self { lines, stacks }
    }

    /// A stack may grow. One that shrinks has objects that newly share a slot.
    pub fn is_kept_by(&self, after: &Self) -> Result<(), String> {
        let shrinks = self.stacks.iter().zip(&after.stacks).any(|(before, after)| after < before);
        match self.lines != after.lines || shrinks {
            true => Err(format!("the PTX says another thing:\n{self:#?}\n{after:#?}")),
            false => Ok(()),
        }
    }
}

#[test]
fn what_carries_meaning_is_told_from_what_does_not() {
    let ptx = ".entry k(.param .u64 k_param_0, .param .u64 k_param_1)\n.maxntid 32, 1, 1\n{\n\
        .local .b8 __local_depot0[32];\nld.param.u64 %rd1, [k_param_0];\nld.param.u64 %rd2, [k_param_1];\n\
        ld.f32 %f1, [%rd1];\nld.f32 %f2, [%rd2];\nsub.ftz.f32 %f3, %f1, %f2;\nbar.sync 0;\n\
        atom.sys.add.u32 %r1, [%rd1], 1;\n}";
    let keeps = |old: &str, new: &str| {
        assert!(ptx.contains(old));
        Meaning::of(ptx).is_kept_by(&Meaning::of(&ptx.replace(old, new))).is_ok()
    };
    for (old, new) in [
        ("%f", "%r9"),
        ("ld.f32", "ld.global.b32"),
        ("bar.sync", "barrier.sync.aligned"),
        ("32, 1, 1", "32"),
    ] {
        assert!(keeps(old, new), "{new}");
    }
    let changes = [
        (".ftz", ""),
        ("%f1, %f2;", "%f2, %f1;"),
        ("sync 0", "sync 1"),
        ("bar.sync", "barrier.sync"),
        (".sys", ""),
        ("[32]", "[16]"),
        ("32, 1, 1", "32, 2"),
        (".entry", ".func"),
    ];
    for (old, new) in changes {
        assert!(!keeps(old, new), "{old}");
    }
}
