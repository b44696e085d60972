//! Where an attribute may stand, on which types, and beside which others.

use super::verifier::Verifier;
use indexmap::IndexMap;
use llvm_ir_parser::{
    Type,
    tree::{Attribute, Function, Instruction, Role},
};
use ptx_explorer_measured::{Feature, FeatureName};
use ptx_explorer_source::Code;
use std::collections::HashSet;

/// The columns of the `place` probes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Function,
    Call,
    Variable,
    Group,
    Parameter,
    Argument,
    Result,
    Intrinsic,
    IntrinsicOperand,
    IntrinsicValue,
}

impl Place {
    /// Its column, and its name in a sentence.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Function => ("function", "a function"),
            Self::Call => ("call", "a call"),
            Self::Variable => ("variable", "a variable"),
            // The reader takes in a group what it takes on a variable, which nothing verifies.
            Self::Group => ("variable", "a function or a call"),
            Self::Parameter => ("parameter", "a parameter"),
            Self::Argument => ("argument", "an argument"),
            Self::Result => ("result", "a result"),
            Self::Intrinsic => ("intrinsic", "a function"),
            Self::IntrinsicOperand => ("operand", "a parameter"),
            Self::IntrinsicValue => ("value", "a result"),
        }
    }
}

/// The values that stand for all others in the `string` probes.
const STRING_VALUES: [&str; 10] = [
    "true",
    "false",
    "all",
    "non-leaf",
    "reserved",
    "non-leaf-no-reserve",
    "ieee",
    "preserve-sign",
    "positive-zero",
    "dynamic",
];

/// The lists that have been judged, so that a thousand calls with one list cost one look.
type Seen<'a> = HashSet<(Place, Option<&'a Type>, Vec<&'a str>)>;

/// Its column in the `type` probes.
fn class(ty: &Type) -> Option<&'static str> {
    Some(match (ty, ty.scalar()) {
        (Type::Void, _) => "void",
        (Type::Int(_), _) => "int",
        (Type::Ptr(_), _) => "ptr",
        (_, Type::Int(_)) => "ints",
        (_, Type::Ptr(_)) => "ptrs",
        _ if ty.is_any_float() => "float",
        (_, lane) if lane.is_any_float() => "floats",
        (Type::Array(_, element), _) if class(element)?.starts_with("float") => "float array",
        (Type::Struct(fields), _)
            if fields.first().is_some_and(|first| first.scalar().is_any_float())
                && fields.iter().all(|field| *field == fields[0]) =>
        {
            "float struct"
        }
        (Type::Array(..) | Type::Struct(_) | Type::Packed(_), _) => "aggregate",
        _ => return None,
    })
}

fn wanted_type(probe: &Feature) -> &'static str {
    match (probe.takes("ptr"), probe.takes("int"), probe.takes("float")) {
        (true, true, _) => "a value",
        (true, ..) => "a pointer",
        (_, true, _) => "an integer",
        (.., true) => "a floating-point value",
        _ => "another type",
    }
}

impl<'a> Verifier<'_, 'a, '_> {
    fn target_features(&mut self, part: &str, list: &str) {
        for feature in list.split(',').filter(|one| !one.starts_with(['+', '-'])) {
            if feature.is_empty() {
                let message = "a target feature cannot be empty";
                self.breaks(FeatureName::TargetFeatureOfNoName, part, message);
            } else {
                let message = format!("the target feature `{feature}` must start with `+` or `-`");
                self.breaks(FeatureName::TargetFeatureOfNoSign, part, &message);
            }
        }
    }

    fn string(&mut self, word: &Attribute<'a>) {
        let (name, value) = (word.name.trim_matches('"'), word.argument.unwrap_or_default());
        if name == "stack-protector-buffer-size" && value.parse::<u64>().is_err() {
            self.lowers(FeatureName::BufferSizeOfNoNumber, word.text, &format!("`{}`", word.text));
        }
        if name == "target-features" && !value.is_empty() {
            self.target_features(word.text, value);
        }
        let parts = if name.starts_with("denormal") { 2 } else { 1 };
        for part in value.splitn(parts, ',') {
            let column = match part {
                "" => "none",
                "none" => "the word none",
                _ if STRING_VALUES.contains(&part) => part,
                _ if part.parse::<u32>().is_ok() => "number",
                _ => "other",
            };
            let message = || format!("`{}` cannot be \"{value}\"", word.name);
            self.needs(FeatureName::String(name), column, word.text, message);
        }
    }

    /// LLVM verifies an attribute that is `"true"` or `"false"` wherever it stands.
    fn is_switch(&self, word: &Attribute<'a>) -> bool {
        let probe = self.release.feature(FeatureName::String(word.name.trim_matches('"')));
        probe.is_some_and(|probe| probe.takes("true") && !probe.takes("other"))
    }

    /// Says whether the attribute is known, and may stand there.
    fn placed(&mut self, word: &Attribute<'a>, place: Place, ty: Option<&Type>) -> bool {
        let (name, (column, noun)) = (word.name, place.names());
        let probe = FeatureName::Place(name);
        let Some(places) = self.release.feature(probe) else {
            if self.knows_every_word() {
                self.malformed(word.text, format!("`{name}` is not an attribute of any release"));
            }
            return false;
        };
        self.needs(probe, column, word.text, || format!("`{name}` cannot stand on {noun}"));
        let types = self.release.feature(FeatureName::Type(name));
        if let Some((ty, types)) = ty.zip(types).filter(|_| places.takes(column))
            && let Some(class) = class(self.module.resolve(ty))
            && !matches!(ty, Type::Named(_) if class == "float struct")
        {
            let message = || format!("`{name}` is for {}, not `{ty}`", wanted_type(types));
            let probe = FeatureName::Type(name);
            self.unless(probe, |one| one.takes(class), (Code::Type, word.text), message);
            return types.takes(class);
        }
        places.takes(column)
    }

    fn pairs(&mut self, kind: &str, words: &IndexMap<&'a str, &'a Attribute<'a>>) {
        let is_tried = |word: &&&Attribute<'_>| {
            self.release.feature(FeatureName::Pair(kind, word.name)).is_some()
        };
        let tried: Vec<_> = words.values().filter(is_tried).collect();
        for (at, word) in tried.iter().enumerate() {
            for earlier in &tried[..at] {
                let message =
                    || format!("`{}` and `{}` exclude each other", earlier.name, word.name);
                self.needs(FeatureName::Pair(kind, word.name), earlier.name, word.text, message);
            }
        }
    }

    fn companions(&mut self, list: &'a [Attribute<'a>], words: &IndexMap<&str, &Attribute<'a>>) {
        if let Some(word) = words.get("optnone").filter(|_| !words.contains_key("noinline")) {
            let rule = FeatureName::OptnoneAlone;
            let message = || "`optnone` needs `noinline`".to_owned();
            self.unless(rule, |one| one.refusal.is_none(), (Code::Type, word.text), message);
        }
        if let Some(word) = words.get("jumptable")
            && !list.iter().any(|other| other.name == "unnamed_addr")
        {
            self.breaks(FeatureName::JumptableAlone, word.text, "`jumptable` needs `unnamed_addr`");
        }
    }

    /// `excused` are the words that the callee may allow there.
    fn list(
        &mut self,
        seen: &mut Seen<'a>,
        list: &'a [Attribute<'a>],
        (place, ty): (Place, Option<&'a Type>),
        excused: &[&str],
    ) {
        if list.is_empty() {
            return;
        }
        let texts = list.iter().map(|word| word.text).chain(excused.iter().map(|_| "")).collect();
        if !seen.insert((place, ty, texts)) {
            return;
        }
        let is_replaced =
            matches!(place, Place::Intrinsic | Place::IntrinsicOperand | Place::IntrinsicValue);
        let ty = ty.filter(|_| !is_replaced);
        // Of several ranges, LLVM keeps the last, and holds only that one against the type.
        let kept = list.iter().rposition(|word| word.name == "range");
        for (at, word) in list.iter().enumerate() {
            self.argument(word, ty.filter(|_| Some(at) == kept), false);
        }
        let mut fitting = IndexMap::new();
        let words: Vec<_> =
            if is_replaced { list.iter().collect() } else { self.module.expand(list).collect() };
        let mut strings = IndexMap::new();
        for word in words.into_iter().filter(|word| word.role() == Role::Attribute) {
            if word.name.starts_with('"') {
                // Of several values, LLVM keeps the last.
                strings.insert(word.name, word);
            } else if !excused.contains(&word.name) && self.placed(word, place, ty) {
                fitting.entry(word.name).or_insert(word);
            }
        }
        for word in strings.into_values() {
            if matches!(place, Place::Function | Place::Call)
                || !is_replaced && self.is_switch(word)
            {
                self.string(word);
            }
        }
        match (place, ty.and_then(class)) {
            _ if is_replaced => {}
            (Place::Function | Place::Call, _) => {
                self.pairs("function", &fitting);
                self.companions(list, &fitting);
            }
            (_, Some(class)) => self.pairs(class, &fitting),
            _ => {}
        }
    }

    fn of_function(&mut self, seen: &mut Seen<'a>, function: &'a Function<'a>) {
        let [own, parameter, result] = match function.name.key().starts_with("llvm.") {
            true => [Place::Intrinsic, Place::IntrinsicOperand, Place::IntrinsicValue],
            false => [Place::Function, Place::Parameter, Place::Result],
        };
        self.list(seen, &function.attributes, (own, None), &[]);
        self.list(seen, &function.prefix, (result, Some(&function.result.ty)), &[]);
        for one in &function.parameters {
            self.list(seen, &one.attributes, (parameter, Some(&one.ty.ty)), &[]);
        }
    }

    fn of_call(&mut self, seen: &mut Seen<'a>, call: &'a Instruction<'a>) {
        let (is_intrinsic, is_asm) = (call.calls_intrinsic(), call.asm().is_some());
        let callee = call.called().and_then(|name| self.module.function(&name.key()));
        let is_speculatable = |word: &Attribute<'_>| word.name == "speculatable";
        let may_speculate = || {
            is_intrinsic
                || callee
                    .is_some_and(|one| self.module.expand(&one.attributes).any(is_speculatable))
        };
        let excused: &[_] = match !call.attributes.is_empty() && may_speculate() {
            true => &["speculatable"],
            false => &[],
        };
        let [own, argument, returned] = match self.is_upgraded(call) {
            true => [Place::Intrinsic, Place::IntrinsicOperand, Place::IntrinsicValue],
            false => [Place::Call, Place::Argument, Place::Result],
        };
        self.list(seen, &call.attributes, (own, None), excused);
        let result = call.ty.as_ref().map(|spelt| match &spelt.ty {
            Type::Function(result, ..) => &**result,
            result => result,
        });
        self.list(seen, &call.flags, (returned, result), &[]);
        for one in &call.operands {
            let excused: &[_] = match one.ty.ty {
                Type::Ptr(_) if is_intrinsic || is_asm => &["elementtype"],
                _ if is_intrinsic => &["immarg"],
                _ => &[],
            };
            self.list(seen, &one.attributes, (argument, Some(&one.ty.ty)), excused);
        }
    }

    pub(super) fn attributes(&mut self) {
        let (module, mut seen) = (self.module, Seen::new());
        for word in module.groups.iter().flat_map(|group| &group.attributes) {
            self.argument(word, None, true);
            if word.role() == Role::Attribute && !word.name.starts_with('"') {
                self.placed(word, Place::Group, None);
            }
        }
        for global in &module.globals {
            self.list(&mut seen, &global.attributes, (Place::Variable, None), &[]);
        }
        for function in &module.functions {
            self.of_function(&mut seen, function);
            for call in function.instructions().filter(|it| it.callee.is_some()) {
                self.of_call(&mut seen, call);
            }
        }
    }
}
