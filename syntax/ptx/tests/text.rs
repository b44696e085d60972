use ptx_explorer_ptx::{Module, Operand, PtxVersion, statements, tokens};

const MODULE: &str = "// header\r\n.version 8.6\n.target sm_90a, debug\n\
.extern .func (.param .b32 r) outside(.param .b32 p);\n\
.global .b8 bytes[2] = {1, 2};\n\
.visible .func (.param .b32 func_retval0) example(\n\t.param .b64 example_param_0\n) // @example\n{\n\
\t.reg .b32 \t%r<3>;\n\t.loc 1 2 3\n$L__BB0_1:\n\
\t{\n\t.reg .b32 %temp; \n\tmov.b64 \t{%temp, %r1}, %fd1;\n\t}\n\
\t@!%p1 cp.async.bulk.shared::cluster\n\t\t[%rd1+4], /* map */ [%rd2, {%r1, -2}];\n\tret;\n}\n";

#[test]
fn a_module_gives_its_header_and_bodies() {
    let module = Module::parse(MODULE);
    assert_eq!(module.version, Some(PtxVersion(86)));
    assert_eq!(module.target, "sm_90a".parse().ok());
    let [function] = &module.functions[..] else { panic!("{:?}", module.functions) };
    assert_eq!(function.name, "example");
    let lines: Vec<_> = function.statements().iter().map(ToString::to_string).collect();
    assert_eq!(
        lines,
        [
            ".reg .b32 %r<3>;",
            ".loc 1 2 3",
            "$L__BB0_1:",
            "{",
            ".reg .b32 %temp;",
            "mov.b64 {%temp, %r1}, %fd1;",
            "}",
            "@!%p1 cp.async.bulk.shared::cluster [%rd1+4], [%rd2, {%r1, -2}];",
            "ret;"
        ]
    );
}

#[test]
fn an_instruction_has_a_guard_an_opcode_and_nested_operands() {
    let all = statements("@!%p1 cp.async.shared::cta [%rd2, {%r1, -2}], %r3|%p2, WARP_SZ;");
    let instruction = all[0].instruction().unwrap();
    assert_eq!(instruction.guard, Some(("%p1", true)));
    assert_eq!(instruction.opcode, "cp.async.shared::cta");
    let coordinates = Operand::Vector(vec![Operand::Register("%r1"), Operand::Number("-2")]);
    assert_eq!(
        instruction.operands[0],
        Operand::Address(vec![Operand::Register("%rd2"), coordinates])
    );
    assert!(matches!(&instruction.operands[1], Operand::Compound(parts) if parts.len() == 3));
    assert_eq!(instruction.operands[2], Operand::Symbol("WARP_SZ"));
    assert!(statements("done: .reg .b32 %r; {").iter().all(|s| s.instruction().is_none()));
}

#[test]
fn mangled_text_is_tokenised_whole_and_never_panics() {
    let mut rng = fastrand::Rng::with_seed(1);
    let noise: Vec<char> = "{}[]()\";:,%.-/*@!\n é\u{feff}".chars().collect();
    for _ in 0..2000 {
        let mut chars: Vec<char> = MODULE.chars().collect();
        for _ in 0..rng.usize(1..12) {
            let at = rng.usize(..chars.len());
            chars[at] = noise[rng.usize(..noise.len())];
        }
        let text: String = chars[..rng.usize(..=chars.len())].iter().collect();
        assert_eq!(tokens(&text).map(|t| t.text).collect::<String>(), text);
        for function in Module::parse(&text).functions {
            assert!(function.text.contains(function.body));
        }
        for statement in statements(&text) {
            assert!(!statement.text().is_empty());
            statement.instruction();
        }
    }
    assert!(statements(&format!("mov {}", "[".repeat(50_000)))[0].instruction().is_some());
}
