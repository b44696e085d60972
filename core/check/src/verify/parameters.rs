//! Attributes that depend on the rest of a signature, that of a function or of a call.

use super::verifier::Verifier;
use llvm_ir_parser::{
    Opcode, Type,
    tree::{Attribute, Function, Instruction, Name, Operand, Term},
};
use ptx_explorer_measured::FeatureName;
use std::collections::HashSet;

/// The largest alignment of a `byval` that every release takes.
const SURE_ALIGNMENT: u64 = 1 << 14;

pub struct Signature<'a> {
    pub result: &'a Type,
    pub values: Vec<(&'a Type, &'a [Attribute<'a>])>,
    /// How many of `values` come before `...`.
    pub fixed: usize,
    pub attributes: &'a [Attribute<'a>],
}

impl<'a> Signature<'a> {
    pub fn of_function(function: &'a Function<'a>) -> Self {
        let values: Vec<_> =
            function.parameters.iter().map(|one| (&one.ty.ty, &one.attributes[..])).collect();
        let (result, attributes) = (&function.result.ty, &function.attributes);
        Self { result, fixed: values.len(), values, attributes }
    }

    pub fn of_call(call: &'a Instruction<'a>) -> Option<Self> {
        let labels = if call.op == Opcode::Invoke { 2 } else { 0 };
        let count = call.operands.len().checked_sub(labels)?;
        let values = call.operands[..count].iter().map(|one| (&one.ty.ty, &one.attributes[..]));
        let (result, fixed) = match &call.ty.as_ref()?.ty {
            Type::Function(result, fixed, _) => (&**result, fixed.len()),
            result => (result, count),
        };
        Some(Self { result, values: values.collect(), fixed, attributes: &call.attributes })
    }

    pub fn types(&self) -> impl Iterator<Item = &'a Type> {
        self.values.iter().take(self.fixed).map(|&(ty, _)| ty).chain([self.result])
    }
}

/// Whether `memory(…)` lets a function write through its arguments.
fn writes_arguments(effects: &str) -> bool {
    let entries = effects.split(',').map(|entry| entry.split_once(':').unwrap_or(("", entry)));
    let mut deciding = entries.filter(|(location, _)| ["", "argmem"].contains(&location.trim()));
    deciding.next_back().is_some_and(|(_, access)| access.contains("write"))
}

pub fn is_token(ty: &Type) -> bool {
    matches!(ty, Type::Other(name) if name == "token")
}

fn is_bitcast(from: &Type, to: &Type) -> bool {
    let is_vector = |ty| matches!(ty, &Type::Vector(..));
    from == to || is_vector(from) && is_vector(to) && from.bits() == to.bits()
}

impl<'a> Verifier<'_, 'a, '_> {
    fn may_write_arguments(&self, attributes: &'a [Attribute<'a>]) -> bool {
        self.module.expand(attributes).all(|word| match word.name {
            "readnone" | "readonly" | "inaccessiblememonly" => false,
            "memory" => word.argument.is_none_or(writes_arguments),
            _ => true,
        })
    }

    fn on_value(&mut self, signature: &Signature<'a>, at: usize, word: &Attribute<'a>) {
        let (ty, words) = signature.values[at];
        let (rule, message) = match word.name {
            "sret" if at >= signature.fixed => {
                (FeatureName::VariadicSret, "`sret` cannot stand in `...`")
            }
            "sret" if at > 1 => {
                (FeatureName::SretThird, "`sret` is for the first or the second parameter")
            }
            "inalloca" if at + 1 < signature.values.len() => {
                (FeatureName::InallocaNotLast, "`inalloca` is for the last parameter")
            }
            "returned" if !is_bitcast(ty, signature.result) => {
                (FeatureName::ReturnedOfAnotherType, "a `returned` parameter has the result's type")
            }
            "writable" if !self.may_write_arguments(signature.attributes) => (
                FeatureName::WritableWithoutWriting,
                "`writable` needs a function that may write through its arguments",
            ),
            "align"
                if word.argument.and_then(|text| text.parse().ok()) > Some(SURE_ALIGNMENT)
                    && words.iter().any(|other| other.name == "byval") =>
            {
                (FeatureName::ByvalAlignedBeyond16384, "a `byval` is aligned to 16384 at most")
            }
            _ => return,
        };
        self.breaks(rule, word.text, message);
    }

    pub(super) fn signature(&mut self, signature: &Signature<'a>) {
        let mut earlier = HashSet::new();
        for (at, (_, words)) in signature.values.iter().enumerate() {
            for word in words.iter().filter(|word| earlier.contains(word.name)) {
                let message = format!("only one parameter can be `{}`", word.name);
                self.breaks(FeatureName::Twice(word.name), word.text, &message);
            }
            words.iter().for_each(|word| self.on_value(signature, at, word));
            earlier.extend(words.iter().map(|word| word.name));
        }
        for word in self.module.expand(signature.attributes).filter(|word| word.name == "allocsize")
        {
            let positions = word.argument.unwrap_or_default().split(',');
            let mut named = positions.filter_map(|text| text.trim().parse::<usize>().ok());
            if named.any(|at| !matches!(signature.values.get(at), Some((Type::Int(_), _)))) {
                let message = "`allocsize` names parameters that are integers, counting from 0";
                self.breaks(FeatureName::AllocsizeOfNoInteger, word.text, message);
            }
        }
    }

    fn uses_of_parameters(&mut self, function: &'a Function<'a>) {
        let is_naked = self.module.expand(&function.attributes).any(|word| word.name == "naked");
        let has_word = |words: &[Attribute<'_>]| words.iter().any(|word| word.name == "swifterror");
        let limited =
            function.parameters.iter().filter(|one| is_naked || has_word(&one.attributes));
        let limited: HashSet<_> = limited.filter_map(|one| one.name).map(Name::key).collect();
        if limited.is_empty() {
            return;
        }
        let is_limited = |operand: &Operand<'a>| matches!(operand.value, Term::Local(name) if limited.contains(&name.key()));
        for it in function.instructions() {
            let operands = it.operands.iter().chain(it.callee.as_deref()).enumerate();
            for (at, operand) in operands.filter(|(_, operand)| is_limited(operand)) {
                if is_naked {
                    let message = "a `naked` function cannot use its parameters";
                    self.breaks(FeatureName::NakedWithArguments, operand.text, message);
                    let what = "a `naked` function that uses a parameter";
                    self.lowers(FeatureName::NakedUsingAParameter, operand.text, what);
                } else if !matches!((it.op, at), (Opcode::Load, 0) | (Opcode::Store, 1))
                    && !has_word(&operand.attributes)
                {
                    let message = "a `swifterror` can only be loaded, stored to, or passed as one";
                    self.breaks(FeatureName::SwifterrorPassedOn, operand.text, message);
                }
            }
        }
    }

    pub(super) fn parameters(&mut self, function: &'a Function<'a>) {
        self.signature(&Signature::of_function(function));
        self.uses_of_parameters(function);
        let result = &function.result;
        if is_token(&result.ty) {
            let message = "only an intrinsic returns a `token`";
            self.breaks(FeatureName::ResultOfToken, result.text, message);
        }
        for (at, parameter) in function.parameters.iter().enumerate() {
            if let ty @ (Type::Label | Type::Metadata | Type::Other(_)) = &parameter.ty.ty {
                let message = format!("this function cannot take a `{ty}`");
                self.breaks(FeatureName::ParameterOf(&ty.to_string()), parameter.ty.text, &message);
            }
            let sret = parameter.attributes.iter().find(|word| word.name == "sret");
            if let Some(word) = sret.filter(|_| at < 2 && result.ty != Type::Void) {
                let message = "a function with `sret` returns `void`";
                self.breaks(FeatureName::SretWithResult, word.text, message);
            }
        }
    }
}
