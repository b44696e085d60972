//! What typed pointers point to, in a release that still keeps them apart.

use super::verifier::Verifier;
use llvm_ir_parser::{
    Opcode, Type, tokens,
    tree::{Definition, Function, Instruction, Operand, Scope, Term},
};
use ptx_explorer_measured::FeatureName;

const RULE: FeatureName = FeatureName::PointeeOfAnotherType;

/// The same for every spelling of one type.
fn canonical(text: &str) -> String {
    let words: Vec<_> = tokens(text).map(|token| token.text).collect();
    words.join(" ").replace(" addrspace ( 0 )", "")
}

fn pointer_to(pointee: &str, space: u32) -> String {
    canonical(&format!("{pointee} addrspace({space})*"))
}

fn type_of_function(function: &Function<'_>) -> String {
    let parameters = function.parameters.iter().map(|one| one.ty.text);
    let parameters: Vec<_> = parameters.chain(function.variadic.then_some("...")).collect();
    format!("{} ({})", function.result.text, parameters.join(", "))
}

/// `None` where the text does not spell it.
fn type_of_result(it: &Instruction<'_>) -> Option<String> {
    match (it.op, &it.ty) {
        (Opcode::GetElementPtr, _) if it.operands.len() > 2 => None,
        (Opcode::GetElementPtr, _) => Some(canonical(it.operands.first()?.ty.text)),
        (Opcode::Select, _) => Some(canonical(it.operands.get(1)?.ty.text)),
        (Opcode::Alloca, Some(ty)) => {
            it.word("addrspace").is_none().then(|| pointer_to(ty.text, 0))
        }
        (_, Some(ty)) if !matches!(ty.ty, Type::Function(..)) => Some(canonical(ty.text)),
        _ => None,
    }
}

impl<'a> Verifier<'_, 'a, '_> {
    fn type_of_constant(&self, value: &Term<'a>) -> Option<String> {
        match value {
            Term::Global(name) => match self.module.global(&name.key()) {
                Some(global) => Some(pointer_to(global.ty.text, global.address_space())),
                None => Some(pointer_to(&type_of_function(self.module.function(&name.key())?), 0)),
            },
            Term::Expression(it) => type_of_result(it),
            _ => None,
        }
    }

    fn defined_type(
        &self,
        function: &Function<'a>,
        scope: &Scope<'a>,
        operand: &Operand<'a>,
    ) -> Option<String> {
        let Term::Local(name) = operand.value else { return self.type_of_constant(&operand.value) };
        match scope.get(name)?.definition {
            Definition::Parameter(at) => Some(canonical(function.parameters[at].ty.text)),
            _ => type_of_result(function.source(scope, operand)?),
        }
    }

    fn is_of(&mut self, operand: &Operand<'a>, wanted: Option<String>) {
        let given = operand.ty.text;
        if let Some(wanted) = wanted.filter(|one| given.contains('*') && *one != canonical(given)) {
            let wanted = wanted.replace(" *", "*").replace(" ( ", "(").replace(" )", ")");
            let message = format!("with typed pointers this must be `{wanted}`, not `{given}`");
            self.breaks(RULE, given, &message);
        }
    }

    fn accessed(&mut self, it: &Instruction<'a>) -> Option<()> {
        let (pointer, value) = match it.op {
            Opcode::GetElementPtr => (it.operands.first()?, it.ty.as_ref()?),
            _ => (it.pointer()?, it.accessed_type()?),
        };
        let Type::Ptr(space) = pointer.ty.ty else { return None };
        self.is_of(pointer, Some(pointer_to(value.text, space)));
        Some(())
    }

    fn called(&mut self, it: &Instruction<'a>) -> Option<()> {
        let callee = self.module.function(&it.called()?.key())?;
        let is_own_type = matches!(it.ty.as_ref()?.ty, Type::Function(..))
            || canonical(it.ty.as_ref()?.text) == canonical(callee.result.text)
                && it.operands.len() == callee.parameters.len();
        let mut pairs = it.operands.iter().zip(&callee.parameters);
        if !is_own_type
            || pairs.any(|(given, wanted)| canonical(given.ty.text) != canonical(wanted.ty.text))
        {
            let message = format!(
                "with typed pointers a call has the type of its callee, `{}`",
                type_of_function(callee)
            );
            self.breaks(RULE, it.core, &message);
        }
        Some(())
    }

    pub(super) fn pointees(&mut self) {
        let module = self.module;
        let is_strict = self.release.feature(RULE).is_some_and(|one| one.refusal.is_some());
        // The first pointer decides which kind the module has.
        let first = || tokens(module.source).find(|token| ["*", "ptr"].contains(&token.text));
        if !is_strict || first().is_none_or(|token| token.text == "ptr") {
            return;
        }
        for function in &module.functions {
            let scope = function.scope(module);
            for it in function.instructions() {
                it.walk(&mut |operand| {
                    self.is_of(operand, self.defined_type(function, &scope, operand));
                });
                self.accessed(it);
                self.called(it);
                if let (Opcode::Ret, [value]) = (it.op, &it.operands[..]) {
                    self.is_of(value, Some(canonical(function.result.text)));
                }
            }
        }
        let mut constant =
            |part: &Operand<'a>| self.is_of(part, self.type_of_constant(&part.value));
        module.globals.iter().flat_map(|one| &one.value).for_each(|one| one.walk(&mut constant));
        let fields = module.metadata.iter().flat_map(|one| &one.node.fields);
        fields.for_each(|field| field.value.walk(&mut constant));
    }
}
