//! Builds inline asm calls: from a PTX line and its operands' types, for an intrinsic, or for a
//! form of an instruction.

mod binding;
mod effects;
mod example;
mod form;
mod intrinsic;
mod line;
mod of_form;
mod offered;
mod registers;
mod style;

pub use effects::Effects;
pub(crate) use form::FormLine;
pub use line::{LineError, from_line};
pub use offered::{Field, Offer, is_offered, offered_for};
pub use style::Style;

use crate::call::one_or_struct;
use binding::{Binding, Role};
use example::example;
use llvm_ir_parser::{Statement, Type, Value};
use registers::Emitter;
use serde::Serialize;
use style::TYPED_RELEASE;

/// The entry that takes any PTX.
pub const CUSTOM: &str = "asm.custom";

/// A part of the asm's text.
enum Piece {
    Text(String),
    /// A binding's position, and one of its registers.
    Register(usize, usize),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct InlineAsm {
    /// Takes the inputs apart.
    pub setup: Vec<String>,
    pub call: String,
    /// Puts the result together.
    pub finish: Vec<String>,
    pub constraints: String,
    pub effects: Effects,
    /// A whole module, with the inputs as parameters.
    pub ir: String,
}

impl InlineAsm {
    pub fn lines(&self) -> Vec<String> {
        [&self.setup[..], std::slice::from_ref(&self.call), &self.finish].concat()
    }
}

/// Fails with the position of a binding whose type does not go into its registers.
fn build(
    text: &[Piece],
    bindings: &[Binding],
    effects: Effects,
    style: &Style,
) -> Result<InlineAsm, usize> {
    let mut emitter = Emitter::new(style);
    let typed = |(at, binding): (usize, &Binding)| binding.register().ok_or(at);
    let registers: Vec<(Type, char)> =
        bindings.iter().enumerate().map(typed).collect::<Result<_, _>>()?;
    let having = |is_wanted: fn(Role) -> bool| {
        (0..bindings.len()).filter(move |&at| is_wanted(bindings[at].role))
    };

    // `$N` counts the outputs first, and a tied input goes by its output's number.
    let (mut first, mut constraints, mut outputs) =
        (vec![0; bindings.len()], Vec::new(), Vec::new());
    for at in having(|role| role != Role::Input) {
        first[at] = constraints.len();
        constraints.extend(vec![format!("={}", registers[at].1); bindings[at].registers]);
        outputs.extend(vec![registers[at].0.clone(); bindings[at].registers]);
    }
    let mut arguments = Vec::new();
    for at in having(|role| role == Role::Input).chain(having(|role| role == Role::Tied)) {
        let (binding, (ty, letter)) = (&bindings[at], &registers[at]);
        if binding.role == Role::Input {
            first[at] = constraints.len();
        }
        for (part, value) in emitter.split(binding, ty).into_iter().enumerate() {
            let tie = (binding.role == Role::Tied).then(|| (first[at] + part).to_string());
            constraints.push(tie.unwrap_or_else(|| letter.to_string()));
            arguments.push(style.typed(ty, value));
        }
    }
    constraints.extend(effects.memory.then(|| "~{memory}".to_owned()));
    let constraints = constraints.join(",");
    let spelt = |piece: &Piece| match piece {
        Piece::Text(text) => text.replace('$', "$$"),
        Piece::Register(at, part) => format!("${}", first[*at] + part),
    };
    let asm = Value::Asm {
        template: text.iter().map(spelt).collect(),
        constraints: constraints.clone(),
        has_side_effects: effects.side_effect,
    };

    let (setup, returned) = (emitter.lines.len(), one_or_struct(outputs));
    let attributes = effects.attributes(style.major > TYPED_RELEASE);
    let call = Statement::call(&style.spell(&returned), &asm, &arguments).attributes(&[attributes]);
    let results: Vec<_> =
        having(|role| role != Role::Input).map(|at| (&bindings[at], &registers[at].0)).collect();
    let result = one_or_struct(results.iter().map(|(binding, _)| binding.ty.clone()).collect());
    emitter.call_and_join(call, &returned, &results, &result);

    let ir = example(bindings, &emitter.lines, &result, effects, style);
    let mut lines: Vec<_> = emitter.lines.iter().map(Statement::to_string).collect();
    let finish = lines.split_off(setup + 1);
    Ok(InlineAsm {
        call: lines.pop().unwrap_or_default(),
        setup: lines,
        finish,
        constraints,
        effects,
        ir,
    })
}
