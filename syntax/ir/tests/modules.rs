//! Reading whole modules.

use llvm_ir_parser::{ErrorKind, Layout, Opcode, ParseError, Span, parse, tokens, tree::Term};

const MODULE: &str = r#"source_filename = "a b.cu"
target triple = "nvptx64-nvidia-cuda"
%pair = type { i32, float addrspace(10)* }
$shared = comdat any
@"odd name" = internal addrspace(3) global [2 x %pair] undef, align 16
@text = private constant [3 x i8] c"a\22\00", comdat($shared)
@second = global ptr getelementptr inbounds nuw (i8, ptr @text, i64 1)
declare noundef range(i32 0, 32) i32 @lane(ptr captures(none), ...) #0
define ptx_kernel <2 x float> @k(ptr noalias %p, i32 %0, <2 x float> %v) "nvvm.maxntid"="32" !dbg !2 {
  %2 = call i32 (ptr, ...) @lane(ptr %p, i64 1) #0, !dbg !3
    #dbg_value(i32 %2, !4, !DIExpression(DW_OP_plus_uconst, 4), !3)
  switch i32 %0, label %done [
    i32 0, label %"the loop"
  ]
"the loop":
  %i = phi i32 [ 0, %1 ], [ %next, %"the loop" ]
  %next = add nuw i32 %i, 1
  %old = cmpxchg weak ptr %p, i32 %i, i32 %next syncscope("block") acq_rel monotonic, align 4
  %won = extractvalue { i32, i1 } %old, 1
  call void asm sideeffect "st.b32 [$0], $1;", "l,r,~{memory}"(ptr %p, i32 %2)
  br i1 %won, label %done, label %"the loop"
done:
  %w = fmul fast <2 x float> %v, splat (float f0x3DCCCCCD)
  ret <2 x float> %w
}
attributes #0 = { nounwind memory(argmem: read) "a"="b" }
!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_Julia, file: !1, emissionKind: NoDebug)
!1 = !DIFile(filename: "k.jl", directory: ".")
!2 = distinct !DISubprogram(name: "k", spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!3 = !DILocation(line: 7, scope: !2)
!4 = !DILocalVariable(name: "x", scope: !2)
"#;

fn faults(source: &str) -> Vec<ParseError> {
    let (module, errors) = parse(source);
    [errors, module.verify()].concat()
}

fn words(source: &str) -> Vec<&str> {
    let mut all: Vec<_> = tokens(source).map(|token| token.text).collect();
    all.sort_unstable();
    all
}

#[test]
fn printing_keeps_every_word_and_is_stable() {
    assert_eq!(faults(MODULE), []);
    let printed = parse(MODULE).0.to_string();
    assert_eq!(words(&printed), words(MODULE));
    assert_eq!(parse(&printed).0.to_string(), printed);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let saved = format!("\u{feff}{}", MODULE.replace('\n', " \r\n").replace("  ", "\t"));
    assert_eq!(faults(&saved), []);
    assert_eq!(words(&parse(&saved).0.to_string()), words(MODULE));
}

#[test]
fn a_node_knows_its_place() {
    let (module, _) = parse(MODULE);
    let it = module.function("k").unwrap().instructions().find(|it| it.opcode == "add").unwrap();
    assert_eq!(Span::of(MODULE, it.text).start, MODULE.find("%next = add").unwrap());
    assert_eq!(module.global("odd name").unwrap().address_space(), 3);
}

#[test]
fn reading_goes_on_after_an_error() {
    let broken = MODULE
        .replace("internal addrspace(3)", "addrspace(")
        .replace("%i, 1", "%i 1")
        .replace("%old, 1", "%new, 1");
    let line =
        |fault: &ParseError| (broken[..fault.span.start].matches('\n').count() + 1, fault.kind);
    let found: Vec<_> = faults(&broken).iter().map(line).collect();
    assert_eq!(
        found,
        [(5, ErrorKind::Syntax), (17, ErrorKind::Syntax), (19, ErrorKind::Undefined)]
    );
}

#[test]
fn what_is_too_deep_or_too_large_is_refused() {
    let deep = |start: &str, unit: &str| format!("{start}{}", unit.repeat(200_000));
    let inputs = [
        deep("@g = global ", "[1 x "),
        deep("@g = global ", "{ "),
        deep("@g = global i64 ", "add (i64 "),
        deep("!0 = ", "!{"),
        " ".repeat((64 << 20) + 1),
    ];
    for source in inputs {
        assert_eq!(faults(&source)[0].kind, ErrorKind::Limit, "{}", &source[..30]);
    }
}

/// `FUZZ_ROUNDS` makes the run longer.
#[test]
fn damage_gives_errors_in_range_or_a_module_that_prints_and_reads_back() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    let pieces: Vec<_> = MODULE.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
    let odd = ["é", "\"", "\n", "", "\0", "99999999999999999999", "-", "*", "i8388609 ", "void "];
    let (mut rng, mut sound) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..rounds {
        let mut damaged = pieces.clone();
        for _ in 0..rng.usize(1..4) {
            let from = if rng.u8(..4) == 0 { &odd[..] } else { &pieces };
            let (at, new) = (rng.usize(..damaged.len()), from[rng.usize(..from.len())]);
            match rng.u8(..20) {
                0 => damaged.truncate(at + 1),
                1..10 => damaged[at] = new,
                _ => damaged.insert(at, new),
            }
        }
        let source = damaged.concat();
        let found = std::panic::catch_unwind(|| (faults(&source), parse(&source).0.to_string()));
        let (found, printed) = found.unwrap_or_else(|_| panic!("{source}"));
        assert!(found.iter().all(|fault| source.get(fault.span.range()).is_some()), "{source}");
        if found.is_empty() {
            sound += 1;
            assert_eq!(faults(&printed), [], "{source}\n{printed}");
        }
    }
    assert!(sound > rounds / 100 && sound < rounds / 2);
}

#[test]
fn every_opcode_is_read_from_its_spelling() {
    for name in Opcode::NAMES {
        assert_eq!(Opcode::from_name(name).map(Opcode::name), Some(*name));
    }
    let (module, _) = parse(MODULE);
    assert!(module.function("k").unwrap().instructions().all(|it| it.op.name() == it.opcode));
}

#[test]
fn an_expression_folds_to_the_bits_of_its_type() {
    let fold = |constant: &str| {
        let source = format!("@g = global {constant}");
        let (module, _) = parse(&source);
        let Term::Expression(it) = &module.globals[0].value.as_ref().unwrap().value else {
            panic!()
        };
        let values: Vec<_> =
            it.operands.iter().map(|one| one.integer().unwrap_or(0) as u128).collect();
        Layout::of(&module).fold(it, &values)
    };
    assert_eq!(fold("i8 sub (i8 1, i8 2)"), Some(255));
    assert_eq!(fold("i16 sext (i8 -2 to i16)"), Some(0xFFFE));
    assert_eq!(fold("i16 zext (i8 -2 to i16)"), Some(0xFE));
    assert_eq!(fold("i1 icmp slt (i8 -1, i8 0)"), Some(1));
    assert_eq!(fold("i1 icmp ult (i8 -1, i8 0)"), Some(0));
    assert_eq!(
        fold("ptr getelementptr ({ i8, [4 x i32] }, ptr null, i64 1, i32 1, i8 -1)"),
        Some(20)
    );
    assert_eq!(fold("ptr addrspacecast (ptr addrspace(3) null to ptr)"), None);
}
