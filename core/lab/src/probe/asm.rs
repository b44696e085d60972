//! The inline asm that stands round the call. Intrinsics would differ from release to release.

use llvm_ir_parser::{Statement, Type, Typed, Value};

pub const WORD: Type = Type::Int(32);

pub fn word(value: u64) -> Typed {
    Typed::new(&WORD, Value::Int(value.into()))
}

fn constraint(ty: &Type) -> &'static str {
    match ty {
        Type::Int(1) => "b",
        Type::Int(16) => "h",
        Type::Int(32) => "r",
        _ => "l",
    }
}

/// Asm that touches memory. Its result, if it has one, is `$0`.
pub fn asm_giving(result: &Type, text: &str, operands: &[&Typed]) -> Statement {
    let output = (*result != Type::Void).then(|| format!("={},", constraint(result)));
    let inputs = operands.iter().map(|operand| format!("{},", constraint(&operand.ty)));
    let constraints = output.into_iter().chain(inputs).collect::<String>() + "~{memory}";
    let asm = Value::Asm { template: text.into(), constraints, has_side_effects: true };
    Statement::call(result, &asm, &Vec::from_iter(operands.iter().copied().cloned()))
}

pub fn asm(text: &str, operands: &[&Typed]) -> Statement {
    asm_giving(&Type::Void, text, operands)
}

/// Waits for the first phase of the mbarrier at this shared address.
pub fn poll(barrier: &Typed) -> Statement {
    let wait = "mbarrier.try_wait.parity.shared.b64 over, [$0], 0;";
    asm(&format!("{{ .reg .pred over; poll: {wait} @!over bra poll; }}"), &[barrier])
}

/// Tells whether that phase is over.
pub fn phase_test(barrier: &Typed) -> Statement {
    let test = "mbarrier.test_wait.parity.shared.b64 $0, [$1], 0;";
    asm_giving(&Type::Int(1), test, &[barrier])
}

/// Runs `body` for each `at` from `first` on, in steps, up to `end`. It may use the registers
/// `word`, `near` and, of 64 bits, `far`.
pub fn for_each(first: &str, step: u64, end: u64, body: &str, operands: &[&Typed]) -> Statement {
    let text = format!(
        "{{ .reg .b32 at, word, near; .reg .b64 far; .reg .pred more; mov.b32 at, {first}; \
         next: {body} add.u32 at, at, {step}; setp.lt.u32 more, at, {end}; @more bra next; }}"
    );
    asm(&text, operands)
}

/// A block of so many `threads` copies words between a buffer and a shared address.
pub fn copy_words(is_inward: bool, places: [&Typed; 2], words: u64, threads: u32) -> Statement {
    let transfer = match is_inward {
        true => "ld.global.b32 word, [far]; st.shared.b32 [near], word;",
        false => "ld.shared.b32 word, [near]; st.global.b32 [far], word;",
    };
    let body = format!("mad.wide.u32 far, at, 4, $0; mad.lo.u32 near, at, 4, $1; {transfer}");
    for_each("%tid.x", threads.into(), words, &body, &places)
}
