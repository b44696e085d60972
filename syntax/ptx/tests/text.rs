use ptx_explorer_ptx::{
    Effect, Guard, Header, InstructionName, Module, Opcode, Operand, OwnedStatement, PtxVersion,
    Role, ScalarType, StateSpace, StatementKind, TypeKind,
    asm::{self, Reference},
    code_tokens, literal, statements, tokens,
};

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
    assert_eq!(module.header.version, Some(PtxVersion(86)));
    assert_eq!(module.header.target, "sm_90a".parse().ok());
    let [function] = &module.functions[..] else { panic!("{:?}", module.functions) };
    assert_eq!(function.name, "example");
    let lines: Vec<_> = function.body.iter().map(ToString::to_string).collect();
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
    assert_eq!(instruction.guard, Some(Guard { predicate: "%p1", is_negated: true }));
    assert_eq!(instruction.name.text, "cp.async.shared::cta");
    assert_eq!(instruction.name.opcode, Opcode::Cp);
    assert!(instruction.name.spaces().eq([StateSpace::Shared]));
    let coordinates = Operand::Vector(vec![Operand::Register("%r1"), Operand::Number("-2")]);
    assert_eq!(
        instruction.operands[0],
        Operand::Address(vec![Operand::Register("%rd2"), coordinates])
    );
    assert_eq!(
        instruction.operands[1],
        Operand::Pair(Box::new(["%r3", "%p2"].map(Operand::Register)))
    );
    assert_eq!(instruction.operands[2], Operand::Symbol("WARP_SZ"));
    assert!(statements("done: .reg .b32 %r; {").iter().all(|s| s.instruction().is_none()));
}

#[test]
fn mangled_text_is_tokenised_whole_and_never_panics() {
    let mut rng = fastrand::Rng::with_seed(1);
    let noise: Vec<char> = "{}[]()\";:,%.-/*@!$|\n é\u{feff}".chars().collect();
    for _ in 0..2000 {
        let mut chars: Vec<char> = MODULE.chars().collect();
        for _ in 0..rng.usize(1..12) {
            let at = rng.usize(..chars.len());
            chars[at] = noise[rng.usize(..noise.len())];
        }
        let text: String = chars[..rng.usize(..=chars.len())].iter().collect();
        assert_eq!(tokens(&text).map(|t| t.text).collect::<String>(), text);
        // Nothing is lost: each token is in one function, or in one statement outside them.
        let module = Module::parse(&text);
        let functions =
            module.functions.iter().flat_map(|one| [one.linkage.unwrap_or(""), one.text]);
        let parts = functions.chain(module.statements.iter().map(|one| one.text));
        assert_eq!(parts.flat_map(code_tokens).count(), code_tokens(&text).count(), "{text}");
        for function in &module.functions {
            assert!(function.body.iter().all(|statement| function.text.contains(statement.text)));
        }
        for statement in statements(&text) {
            assert!(!statement.text.is_empty());
            let owned = OwnedStatement::new(statement.text);
            assert_eq!(
                owned.instruction_name(),
                owned.instruction().map(|one| one.name),
                "{owned}"
            );
        }
        assert_eq!(asm::expand(&text, |_, own| Some(own.into())).as_ref(), Some(&text));
    }
    assert!(statements(&format!("mov {}", "[".repeat(50_000)))[0].instruction().is_some());
}

#[test]
fn what_stands_between_functions_is_kept() {
    let text = format!(
        "{MODULE}.file 1 \"a.cu\"\n.section .debug_str {{ name: .b8 0 }} ?; .entry open() {{"
    );
    let module = Module::parse(&text);
    assert_eq!(module.header, Header::parse(MODULE));
    assert_eq!(module.functions[0].linkage, Some(".visible"));
    let kinds = module.statements.iter().map(|statement| match &statement.kind {
        StatementKind::Directive(directive) => directive.name,
        StatementKind::Declaration(declaration) => declaration.variables[0].name,
        _ => statement.text,
    });
    let expected = [".version", ".target", ".extern", "bytes", ".file", ".section", "?;", ".entry"];
    assert_eq!(kinds.collect::<Vec<_>>(), expected);
}

const HEADINGS: &str = ".func f(.param .b32 x) {}\r\n.visible .entry k(\r\n\
    \t.param .align 64 .b8 map[128], // .param .u8 none\r\n\
    .param.u64.ptr.global.align 1 p, .param .f32 x, .param .texref t, .param .b16 h[0x2][3])\r\n\
    .reqntid 32, 2\r\n.minnctapersm 4 .explicitcluster .reqnctapercluster 2, 1, 1 { ret; }";

#[test]
fn a_heading_is_read_however_it_is_spaced() {
    let module = Module::parse(HEADINGS);
    assert!(!module.functions[0].is_kernel);
    let kernel = &module.functions[1];
    let sizes: Vec<_> = kernel.parameters.iter().map(|one| one.bytes()).collect();
    assert_eq!(sizes, [Some(128), Some(8), Some(4), None, Some(12)]);
    let kinds: Vec<_> = kernel.parameters[..3].iter().map(|one| one.ty.unwrap().kind()).collect();
    assert_eq!(kinds, [TypeKind::Bits, TypeKind::Unsigned, TypeKind::Float]);
    assert_eq!(kernel.dimensions(".reqntid"), [32, 2]);
    assert_eq!(kernel.dimensions(".reqnctapercluster"), [2, 1, 1]);
}

#[test]
fn a_damaged_heading_gives_no_more_parameters_than_it_names() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let text: String = HEADINGS.chars().filter(|_| rng.u8(..30) > 0).collect();
        for function in Module::parse(&text).functions {
            assert!(function.parameters.len() <= text.matches(".param").count());
        }
    }
}

#[test]
fn types_and_numbers_have_their_widths_and_values() {
    let names = ["pred", "s16x2", "bf16x2", "tf32", "e2m1x2", "b128"];
    let types = names.map(|name| ScalarType::parse(name).unwrap());
    assert_eq!(types.map(ScalarType::bits), [1, 32, 32, 32, 8, 128]);
    assert_eq!(types.map(|ty| ty.to_string()), names);
    assert_eq!(["v4", "x2", "f32x3", "sync"].map(ScalarType::parse), [None; 4]);
    let integers = ["10", "010", "0b10", "0x10U", "-1", "1.5"].map(literal::integer);
    assert_eq!(integers, [Some(10), Some(8), Some(2), Some(16), Some(u64::MAX), None]);
    let floats = ["-0f3F800000", "1.0", "0f", "inf"].map(|text| literal::float_bits(text, false));
    assert_eq!(floats, [Some(0xBF80_0000), Some(0x3F80_0000), None, None]);
}

#[test]
fn the_table_gives_roles_types_and_effects() {
    use Role::{Address, Constant, Read, Updated, Written};
    for (text, expected) in [
        ("atom.add.u32 d, [a], 1;", [Written, Address, Read]),
        ("cp.async.ca.shared.global [a], [b], 16;", [Address, Address, Constant]),
        ("bar.red.or.pred p, 0, q;", [Written, Read, Read]),
        ("bar.sync a, b;", [Read; 3]),
        ("wgmma.mma_async {d}, a, b;", [Updated, Read, Read]),
        ("call (r), f, (a);", [Written, Read, Read]),
        ("new a, b;", [Read; 3]),
    ] {
        let all = statements(text);
        assert_eq!([0, 1, 2].map(|at| all[0].instruction().unwrap().role(at)), expected, "{text}");
    }
    let orders = ["mbarrier.arrive.b64", "mbarrier.arrive.relaxed.b64", "ld.acquire.b32", "ld.b32"]
        .map(|name| InstructionName::new(name).has_effect(Effect::OrdersMemory));
    assert_eq!(orders, [true, false, true, false]);
}

#[test]
fn each_kind_of_dollar_is_told_apart() {
    use Reference::{Dialect, Dollar, Malformed, Operand, Special, UniqueId};
    let text = "$10, ${1:x} $$0 L${:uid} ${:comment} $| $L ${2";
    let found: Vec<_> = asm::references(text).map(|(span, it)| (&text[span.range()], it)).collect();
    let expected = [
        ("$10", Operand(10)),
        ("${1:x}", Operand(1)),
        ("$$", Dollar),
        ("${:uid}", UniqueId),
        ("${:comment}", Special),
        ("$|", Dialect),
        ("$", Malformed),
        ("$", Malformed),
    ];
    assert_eq!(found, expected);
    assert_eq!(asm::operand_number(&asm::operand_register(7)), Some(7));
}

#[test]
fn pasted_ptx_is_told_from_ir() {
    use ptx_explorer_ptx::reads_as_ptx;
    for ptx in
        ["ld.global.u32 r, [a]", "{ L: @p bra L; }", "lod.u32 %r1, [a];", "oops\n.target sm_90"]
    {
        assert!(reads_as_ptx(ptx), "{ptx}");
    }
    for ir in
        ["add.exit:\n  ret void", "call void @f()", "@g = global i8 0", "llvm.nvvm.barrier0", "; a"]
    {
        assert!(!reads_as_ptx(ir), "{ir}");
    }
}
