//! A whole module round an asm call.

use super::{Binding, Effects, Role, Style};
use crate::call::{EXAMPLE, TRIPLE};
use llvm_ir_parser::{Function, Module, Statement, Type, Typed, Value};

/// ptxas aligns no parameter to more than this, and LLVM aligns a vector to its size.
const WIDEST_PARAMETER: u64 = 1024;
/// The last release that cannot pass a `bfloat`.
const WITHOUT_BFLOAT: u32 = 16;

/// Whether the release's calling convention cannot carry it.
fn goes_through_memory(ty: &Type, major: u32) -> bool {
    match ty {
        Type::Struct(fields) => fields.iter().any(|field| goes_through_memory(field, major)),
        _ => {
            ty.bits() > Some(WIDEST_PARAMETER)
                || *ty.scalar() == Type::BFloat && major <= WITHOUT_BFLOAT
        }
    }
}

pub fn example(
    bindings: &[Binding],
    lines: &[Statement],
    result: &Type,
    effects: Effects,
    style: &Style,
) -> String {
    let pointer = |ty: &Type, name: String| match style.typed_pointers {
        true => Typed::spelt(&Type::Other(format!("{ty}*")), name),
        false => Typed::spelt(&Type::Ptr(0), name),
    };
    let is_stored = goes_through_memory(result, style.major);
    let result = Typed::spelt(&style.spell(result), &style.result);
    let mut function =
        Function::new(EXAMPLE, if is_stored { Type::Void } else { result.ty.clone() });
    function.add_attributes(effects.convergent.then(|| "convergent".into()));
    for Binding { ty, value, .. } in
        bindings.iter().filter(|one| one.role != Role::Output && one.value.starts_with('%'))
    {
        let spelt = style.spell(ty);
        if goes_through_memory(ty, style.major) {
            let place = pointer(&spelt, format!("{value}.in"));
            function.push(
                Statement::load(&spelt, &place).aligned(16).defining(Value::Spelt(value.clone())),
            );
            function.add_parameter_with(place, &[]);
        } else {
            function.add_parameter_with(Typed::spelt(&spelt, value), &[]);
        }
    }
    function.extend(lines);
    if is_stored {
        let place = pointer(&result.ty, format!("{}.out", style.result));
        function.push(Statement::store(&result, &place).aligned(16));
        function.add_parameter_with(place, &[]);
    }
    function.ret(Some(result.value));
    let mut module = Module::new();
    module.set_triple(TRIPLE);
    module.define(function);
    module.to_string()
}
