//! Whether attributes and flags fit what they stand on.

use super::Verifier;
use crate::{
    ErrorKind, Type,
    tree::{Attribute, Function, Instruction, Term},
};

const FAST_MATH: [&str; 8] = ["fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"];
const WITH_TYPE: [&str; 3] = ["byval", "byref", "sret"];
const FOR_POINTERS: [&str; 8] =
    ["noalias", "nocapture", "captures", "nonnull", "dereferenceable", "byval", "byref", "sret"];

impl<'a> Verifier<'_, 'a> {
    fn on_value(&mut self, words: &[Attribute<'a>], ty: &Type) {
        let scalar = self.module.resolve(ty).scalar();
        for word in words.iter().filter(|_| !matches!(scalar, Type::Other(_) | Type::Named(_))) {
            let wanted = match (word.name, scalar) {
                (name, Type::Ptr(_)) if WITH_TYPE.contains(&name) && word.argument.is_none() => {
                    self.report(
                        ErrorKind::Syntax,
                        word.text,
                        format!("`{name}` needs a type, as in `{name}(i32)`"),
                    );
                    continue;
                }
                ("zeroext" | "signext", Type::Int(_)) => continue,
                ("zeroext" | "signext", _) => "an integer",
                (name, scalar)
                    if FOR_POINTERS.contains(&name) && !matches!(scalar, Type::Ptr(_)) =>
                {
                    "a pointer"
                }
                _ => continue,
            };
            self.report(
                ErrorKind::Type,
                word.text,
                format!("`{}` is for {wanted}, not `{ty}`", word.name),
            );
        }
    }

    pub(super) fn function_words(&mut self, function: &Function<'a>) {
        let name = function.name;
        // LLVM puts its own attributes in place of those that an intrinsic is declared with.
        if name.key().starts_with("llvm.") {
            if !function.blocks.is_empty() {
                self.report(
                    ErrorKind::Redefined,
                    name.0,
                    "only LLVM can define a function whose name starts with `llvm.`",
                );
            }
            return;
        }
        function.parameters.iter().for_each(|one| self.on_value(&one.attributes, &one.ty.ty));
        let module = self.module;
        let has = |word: &str| module.expand(&function.attributes).any(|one| one.name == word);
        if has("noinline") && has("alwaysinline") {
            self.report(
                ErrorKind::Type,
                name.0,
                format!("`{}` is both `noinline` and `alwaysinline`", name.0),
            );
        } else if has("optnone") && !has("noinline") {
            self.report(
                ErrorKind::Type,
                name.0,
                format!("`{}` is `optnone`, which needs `noinline`", name.0),
            );
        }
    }

    pub(super) fn instruction_words(&mut self, it: &Instruction<'a>) {
        for operand in &it.operands {
            self.on_value(&operand.attributes, &operand.ty.ty);
            if matches!(operand.value, Term::Global(name) if name.key().starts_with("llvm.") && self.module.function(&name.key()).is_some())
            {
                self.report(
                    ErrorKind::Type,
                    operand.text,
                    "an intrinsic has no address: it can only be called",
                );
            }
        }
        let is_integer = |ty: Type| matches!(ty.scalar(), Type::Int(_) | Type::Ptr(_) | Type::Void);
        for flag in &it.flags {
            let is_wrong = match it.opcode {
                "fadd" | "fsub" | "fmul" | "fdiv" | "frem" => !FAST_MATH.contains(&flag.name),
                "fcmp" | "fptoui" | "fptosi" => false,
                _ => {
                    FAST_MATH.contains(&flag.name)
                        && self.module.result_type(it).is_some_and(is_integer)
                }
            };
            if is_wrong {
                let message = format!("this `{}` cannot be `{}`", it.opcode, flag.name);
                self.report(ErrorKind::Type, flag.text, message);
            }
        }
    }
}
