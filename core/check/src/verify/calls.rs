//! Calling conventions, and what a call may pass.

use super::{
    parameters::{Signature, is_token},
    verifier::Verifier,
};
use crate::finding::Finding;
use llvm_ir_parser::{
    Opcode, Type,
    tree::{Attribute, Block, Function, Instruction, Name, Role, Term},
};
use ptx_explorer_catalog::names;
use ptx_explorer_measured::{Feature, FeatureName};
use ptx_explorer_source::Code;
use std::{borrow::Cow, collections::HashSet};

/// The conventions that matter on a GPU, by their numbers.
const NUMBERED: [(&str, &str); 7] = [
    ("0", "ccc"),
    ("8", "fastcc"),
    ("9", "coldcc"),
    ("71", "ptx_kernel"),
    ("72", "ptx_device"),
    ("75", "spir_func"),
    ("76", "spir_kernel"),
];

fn convention<'w, 'a>(words: &'w [Attribute<'a>]) -> Option<&'w Attribute<'a>> {
    words.iter().find(|word| word.role() == Role::Convention)
}

/// `None` for a number that has no name here.
fn name_of<'a>(word: &Attribute<'a>) -> Option<&'a str> {
    match word.text.strip_prefix("cc").map(str::trim) {
        Some(number) if number.starts_with(char::is_numeric) => {
            NUMBERED.iter().find(|one| one.0 == number).map(|one| one.1)
        }
        _ => Some(word.name),
    }
}

impl<'a> Verifier<'_, 'a, '_> {
    /// `uses` are columns of the `convention` probes, each with what it says in a sentence.
    fn convention(&mut self, words: &[Attribute<'a>], uses: &[(&str, &str)]) {
        let Some(word) = convention(words) else { return };
        let Some(name) = name_of(word) else {
            let message = format!("the calling convention `{}` was not surveyed", word.text);
            return self.report(word.text, |_| Finding::note(Code::NotMeasured, message));
        };
        let (probe, llvm) = (FeatureName::Convention(name), self.cx.setup.llvm());
        if self.release.feature(probe).is_none() && self.knows_every_word() {
            let message = format!("`{name}` is not a calling convention of any release");
            self.malformed(word.text, message);
        }
        let unread = || format!("{llvm} cannot read `{name}`");
        let is_read = |one: &Feature| one.taken().next().is_some();
        self.unless(probe, is_read, (Code::Unreadable, word.text), unread);
        for (column, what) in uses {
            self.needs(probe, column, word.text, || format!("a `{name}` function cannot {what}"));
        }
    }

    fn convention_of_function(&mut self, function: &'a Function<'a>, is_kernel: bool) {
        let having = |name: &str| -> Vec<bool> {
            let lists = function.parameters.iter().map(|one| &one.attributes);
            lists.map(|words| words.iter().any(|word| word.name == name)).collect()
        };
        let byval = having("byval");
        // What a kernel that is defined may not do has a diagnostic of its own.
        let uses = [
            (function.result.ty != Type::Void && !is_kernel, ("result", "return a value")),
            (function.variadic && !is_kernel, ("variadic", "have `...`")),
            (byval.contains(&true), ("byval", "take a `byval`")),
            (having("sret").contains(&true), ("sret", "take an `sret`")),
            (byval.first() == Some(&false), ("definition", "take this parameter")),
        ];
        let uses: Vec<_> = uses.into_iter().filter(|one| one.0).map(|one| one.1).collect();
        self.convention(&function.prefix, &uses);
    }

    fn tail_call(
        &mut self,
        caller: &'a Function<'a>,
        block: &'a Block<'a>,
        at: usize,
    ) -> Option<()> {
        let call = &block.instructions[at];
        let marker = call.flags.first().filter(|word| word.name == "musttail")?.text;
        (!self.is_upgraded(call)).then_some(())?;
        let is_passed = |it: &&Instruction<'_>| it.op == Opcode::BitCast || it.op.is_debug_record();
        let next = block.instructions[at + 1..].iter().find(|it| !is_passed(it))?;
        let returns_other = next
            .operands
            .first()
            .is_some_and(|value| !matches!(value.value, Term::Local(_)) && !value.is_undefined());
        let named = |words| convention(words).map_or(Some("ccc"), name_of);
        let own = named(&caller.prefix);
        if next.op != Opcode::Ret || returns_other {
            let message = "a `musttail` call must be followed by a `ret` of its result";
            self.breaks(FeatureName::MusttailWithoutRet, marker, message);
        } else if own != named(&call.flags) {
            let message = "a `musttail` call has its caller's calling convention";
            self.breaks(FeatureName::MusttailOfAnotherConvention, marker, message);
        } else if !own?.ends_with("tailcc")
            && !call.calls_intrinsic()
            && !Signature::of_call(call)?.types().eq(Signature::of_function(caller).types())
        {
            let message = "a `musttail` call has its caller's signature";
            self.breaks(FeatureName::MusttailOfAnotherSignature, marker, message);
        }
        Some(())
    }

    /// `None` where the intrinsic is not known.
    fn is_immediate(&self, name: &str, at: usize) -> Option<bool> {
        if let Some((intrinsic, _)) = names::find(self.release, name) {
            return Some(intrinsic.signature.immediates.contains_key(&at));
        }
        let mut names = crate::callees::stems(name).flat_map(|stem| {
            [FeatureName::OverloadedIntrinsic(stem), FeatureName::Intrinsic(stem)]
        });
        let feature = names.find_map(|name| self.release.feature(name))?;
        let (_, operands) = feature.signature.as_ref()?.split_once("=,")?;
        Some(operands.split(',').nth(at)?.starts_with('!'))
    }

    fn immediates(&mut self, call: &Instruction<'a>) {
        let Some(name) = call.called().map(Name::key) else { return };
        for (at, operand) in call.operands.iter().enumerate() {
            if let Some(word) = operand.attributes.iter().find(|word| word.name == "immarg")
                && self.is_immediate(&name, at) == Some(false)
            {
                let message = format!("this operand of `{name}` is not an `immarg`");
                self.breaks(FeatureName::ImmargOfNoImmediate, word.text, &message);
            }
        }
    }

    fn inalloca(
        &mut self,
        plain_allocas: &HashSet<Cow<'a, str>>,
        call: &Instruction<'a>,
    ) -> Option<()> {
        let last = call.operands.last()?;
        let word = last.attributes.iter().find(|word| word.name == "inalloca")?;
        let Term::Local(name) = last.value else { return None };
        if plain_allocas.contains(&name.key()) {
            let message = "an `inalloca` argument comes from an `alloca inalloca`";
            self.breaks(FeatureName::InallocaOfAPlainAlloca, word.text, message);
        }
        Some(())
    }

    fn call(&mut self, call: &'a Instruction<'a>, calls_kernel: bool) -> Option<()> {
        let signature = Signature::of_call(call).filter(|_| call.op != Opcode::CallBr)?;
        if self.is_upgraded(call) {
            self.convention(&call.flags, &[]);
            return None;
        }
        self.signature(&signature);
        self.immediates(call);
        self.convention(&call.flags, if calls_kernel { &[] } else { &[("call", "be called")] });
        let is_intrinsic = call.calls_intrinsic();
        if !is_intrinsic && is_token(signature.result) {
            let message = "only an intrinsic returns a `token`";
            self.breaks(FeatureName::ResultOfToken, call.core, message);
        }
        for argument in &call.operands[..signature.values.len()] {
            let ty = &argument.ty.ty;
            let message = || format!("this call cannot pass a `{ty}`");
            match ty {
                Type::Label => self.breaks(FeatureName::ArgumentOfLabel, argument.text, &message()),
                Type::Metadata | Type::Other(_) if !is_intrinsic => {
                    let spelt = ty.to_string();
                    self.breaks(FeatureName::ParameterOf(&spelt), argument.text, &message());
                }
                _ => {}
            }
        }
        Some(())
    }

    pub(super) fn calls(&mut self) {
        let module = self.module;
        for function in &module.functions {
            let (key, is_defined) = (function.name.key(), !function.blocks.is_empty());
            self.convention_of_function(function, is_defined && self.cx.is_kernel(function.name));
            if !key.starts_with("llvm.") {
                self.parameters(function);
            }
            let plain_allocas = function
                .instructions()
                .filter(|it| it.op == Opcode::Alloca && it.word("inalloca").is_none())
                .filter_map(|it| Some(it.result?.key()))
                .collect();
            for block in &function.blocks {
                for (at, it) in
                    block.instructions.iter().enumerate().filter(|one| one.1.callee.is_some())
                {
                    self.call(it, it.called().is_some_and(|name| self.cx.is_kernel(name)));
                    self.inalloca(&plain_allocas, it);
                    self.tail_call(function, block, at);
                }
            }
        }
    }
}
