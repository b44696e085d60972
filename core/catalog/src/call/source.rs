//! The text of a module of calls. An intrinsic's is built; a construct's is its pattern, filled in.

use super::{Argument, Call, EXAMPLE, TRIPLE};
use llvm_ir_parser::{Module, Type, Value};
use ptx_explorer_measured::Pattern;
use std::fmt;

pub struct CallModule {
    module: Module,
    /// Filled patterns, with each declaration once.
    lines: Vec<String>,
    declared: Vec<String>,
}

/// A pointer counts as 64 bits.
fn size_in_bytes(ty: &Type) -> u64 {
    ty.scalar().bits().unwrap_or(64).div_ceil(8) * u64::from(ty.lanes().unwrap_or(1))
}

/// A place for which `value` has no answer stays as it is.
fn fill(text: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = text.split("${");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        match piece.split_once('}').and_then(|(place, rest)| Some((value(place)?, rest))) {
            Some((value, rest)) => text + &value + rest,
            None => text + "${" + piece,
        }
    })
}

impl Call<'_> {
    /// A whole module with this one call, in [`EXAMPLE`].
    pub fn module(&self, name_of: impl Fn(usize) -> String) -> String {
        let mut source = CallModule::default();
        source.add(self, EXAMPLE, name_of);
        source.to_string()
    }

    fn filled(
        &self,
        pattern: &Pattern,
        function: &str,
        name_of: impl Fn(usize) -> String,
    ) -> String {
        let numbered =
            |place: &str, letter: char| place.strip_prefix(letter)?.parse::<usize>().ok();
        let worded = fill(&pattern.ir, |place| {
            let position = numbered(place, 'W')?;
            pattern.words.get(&position)?.get(self.immediate(position)?).cloned()
        });
        let operand = |position: usize| match &self.operands.get(position)?.1 {
            Argument::Constant(value) => Some(value.to_string()),
            _ => Some(Value::Local(name_of(position)).to_string()),
        };
        let parameters = || {
            let all = self.operands.iter().enumerate();
            let registers = all.filter(|(_, (_, argument))| *argument == Argument::Register);
            let typed =
                registers.filter_map(|(at, (ty, _))| Some(format!("{ty} {}", operand(at)?)));
            typed.collect::<Vec<_>>().join(", ")
        };
        let slot = |place: &str, letter| self.overloads.get(numbered(place, letter)?);
        fill(&worded, |place| match place {
            "name" => Some(function.to_owned()),
            "parameters" => Some(parameters()),
            _ => (slot(place, 'T').map(Type::to_string))
                .or_else(|| slot(place, 'M').map(Type::mangled))
                .or_else(|| slot(place, 'S').map(|ty| size_in_bytes(ty).to_string()))
                .or_else(|| operand(numbered(place, 'V')?)),
        })
    }
}

impl Default for CallModule {
    fn default() -> Self {
        let mut module = Module::new();
        module.set_triple(TRIPLE);
        Self { module, lines: Vec::new(), declared: Vec::new() }
    }
}

impl CallModule {
    /// Declares what `call` calls, with no attribute but `immarg`.
    pub fn declare(&mut self, call: &Call<'_>) {
        self.module.declare(call.bare_declaration());
    }

    /// Adds a function that takes the register operands, makes the call and returns its result.
    pub fn add(&mut self, call: &Call<'_>, function: &str, name_of: impl Fn(usize) -> String) {
        let Some(pattern) = &call.signature.pattern else {
            return call.add_to(&mut self.module, function, name_of);
        };
        self.lines.push(String::new());
        for line in call.filled(pattern, function, name_of).lines().map(str::to_owned) {
            if line.starts_with("declare ") {
                if self.declared.contains(&line) {
                    continue;
                }
                self.declared.push(line.clone());
            }
            self.lines.push(line);
        }
    }
}

impl fmt::Display for CallModule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.module.fmt(f)?;
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
