//! A whole module round an asm call.

use super::{Binding, Effects, Role, Style};
use crate::call::{EXAMPLE, TRIPLE};
use llvm_ir_parser::Type;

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
    lines: &[String],
    result: &Type,
    effects: Effects,
    style: &Style,
) -> String {
    let pointer = |ty: &str| if style.typed_pointers { format!("{ty}*") } else { "ptr".into() };
    let (mut parameters, mut body) = (Vec::new(), Vec::new());
    for Binding { ty, value, .. } in
        bindings.iter().filter(|one| one.role != Role::Output && one.value.starts_with('%'))
    {
        let spelt = style.spell(ty);
        if goes_through_memory(ty, style.major) {
            parameters.push(format!("{} {value}.in", pointer(&spelt)));
            body.push(format!("{value} = load {spelt}, {} {value}.in, align 16", pointer(&spelt)));
        } else {
            parameters.push(format!("{spelt} {value}"));
        }
    }
    body.extend_from_slice(lines);
    let (mut returned, value) = (style.spell(result), &style.result);
    if goes_through_memory(result, style.major) {
        parameters.push(format!("{} {value}.out", pointer(&returned)));
        body.push(format!(
            "store {returned} {value}, {} {value}.out, align 16",
            pointer(&returned)
        ));
        returned = Type::Void.to_string();
    }
    body.push(if returned == "void" {
        "ret void".into()
    } else {
        format!("ret {returned} {value}")
    });
    format!(
        "target triple = \"{TRIPLE}\"\n\ndefine {returned} @{EXAMPLE}({}){} {{\n  {}\n}}\n",
        parameters.join(", "),
        if effects.convergent { " convergent" } else { "" },
        body.join("\n  "),
    )
}
