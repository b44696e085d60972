//! What only a run reads: expressions, the sizes and initial values of variables, and signatures.

use ptx_explorer_ptx::{
    Constant::{self, Double, Signed, Single, Unsigned},
    Expression, Initial, Signature, Storage, StorageError, code_tokens, statements,
};

fn constant(text: &str) -> Option<Constant> {
    match Expression::parse(text)? {
        Expression::Constant(value) => Some(value),
        _ => None,
    }
}

fn storage(text: &str) -> Result<Vec<Storage<'_>>, StorageError<'_>> {
    statements(text)[0].declaration().unwrap().storage()
}

/// The integers are what ptxas 12.9 puts into a variable.
#[test]
fn a_constant_has_the_value_that_ptxas_gives_it() {
    for (text, value) in [
        ("-7 % 4", Unsigned(1)),
        ("-7/2", Signed(-3)),
        ("-8>>1", Signed(-4)),
        ("~0>>60", Unsigned(15)),
        ("(-1&-1)>>60", Signed(-1)),
        ("1<<65", Signed(2)),
        ("(1?-1:1U)>>60", Signed(-1)),
        ("(5 % 3)-3>>60", Unsigned(15)),
        ("-1 < 1U", Signed(0)),
        ("-0f3F800000", Single(0xBF80_0000)),
        ("1e-3", Double(0.001)),
        (".5+5.", Double(5.5)),
        ("0x1e-3", Signed(27)),
        ("(.u64)WARP_SZ", Unsigned(32)),
    ] {
        assert_eq!(constant(text), Some(value), "{text}");
    }
    for text in
        ["1/0", "1.0/3", "(1", "1 2", "1 ? 2", "08", "", &"(".repeat(50_000), &"-".repeat(50_000)]
    {
        assert_eq!(Expression::parse(text), None);
    }
}

/// Its text, its value, and the precedence of its outermost operator.
fn random_expression(rng: &mut fastrand::Rng, depth: u32) -> (String, i64, u8) {
    type Operator = (&'static str, u8, fn(i64, i64) -> i64);
    const OPERATORS: [Operator; 10] = [
        ("||", 0, |a, b| (a != 0 || b != 0).into()),
        ("&&", 1, |a, b| (a != 0 && b != 0).into()),
        ("|", 2, |a, b| a | b),
        ("^", 3, |a, b| a ^ b),
        ("&", 4, |a, b| a & b),
        ("!=", 5, |a, b| (a != b).into()),
        ("<=", 6, |a, b| (a <= b).into()),
        ("+", 7, i64::wrapping_add),
        ("-", 7, i64::wrapping_sub),
        ("*", 8, i64::wrapping_mul),
    ];
    if depth == 0 || rng.u8(..4) == 0 {
        let number = rng.i64(-9..100);
        return (number.to_string(), number, u8::MAX);
    }
    let (operator, level, apply) = OPERATORS[rng.usize(..OPERATORS.len())];
    let [(left, a), (right, b)] = [level, level + 1].map(|loosest| {
        let (text, value, own) = random_expression(rng, depth - 1);
        (if own < loosest { format!("({text})") } else { text }, value)
    });
    let gap = ["", " ", "\n/* */"][rng.usize(..3)];
    (format!("{left}{gap}{operator}{gap}{right}"), apply(a, b), level)
}

#[test]
fn operators_bind_as_in_c_however_they_are_spaced() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let (text, value, _) = random_expression(&mut rng, 4);
        assert_eq!(constant(&text), Some(Signed(value)), "{text}");
    }
}

#[test]
fn a_name_may_have_an_offset_or_an_index() {
    let offset = 8u64.wrapping_neg();
    assert_eq!(Expression::parse("%rd1+-2*4"), Some(Expression::Offset { name: "%rd1", offset }));
    let element = |register| Some(Expression::Element { array: "a", register, index: 3 });
    assert_eq!(["a[1+2]", "a[i + 3]"].map(Expression::parse), [element(None), element(Some("i"))]);
}

#[test]
fn a_declaration_gives_sizes_alignments_and_initial_values() {
    let sizes = |text| {
        let all = storage(text).unwrap();
        all.iter().map(|it| (it.stride, it.bytes, it.alignment, it.is_extern)).collect::<Vec<_>>()
    };
    assert_eq!(sizes(".extern .shared .align 16 .b8 a[];"), [(1, None, 16, true)]);
    assert_eq!(sizes(".param .u64 .ptr .align 1 p"), [(8, Some(8), 8, false)]);
    let two =
        ".global .attribute(.managed) .v2 .f32 a[2*3], b[][1] = {{{1.0, 2.0}}, {{3.0, 4.0}}};";
    assert_eq!(sizes(two), [(8, Some(48), 8, false), (8, Some(16), 8, false)]);
    let address =
        |is_generic, offset, mask| Initial::Address { name: "f", is_generic, offset, mask };
    assert_eq!(
        storage(".const .u8 a[] = {f, 0xFF00(generic(f)+4), 0xF0(0x123), 1 ? 5 : 6};").unwrap()[0]
            .initial,
        [
            address(false, 0, u64::MAX),
            address(true, 4, 0xFF00),
            Initial::Constant(Unsigned(2)),
            Initial::Constant(Signed(5))
        ]
    );
    assert_eq!(storage(".global .u8 a[2][2] = {1, 2};"), Err(StorageError::Shape("a")));
    assert_eq!(storage(".global .u8 a[2][];"), Err(StorageError::Size("a")));
    assert_eq!(storage(".global .u8 a = 1 +;"), Err(StorageError::Value("1 +")));
    assert_eq!(storage(".global a;"), Err(StorageError::Incomplete));
}

#[test]
fn a_signature_is_read_from_a_heading_a_declaration_or_a_prototype() {
    for (text, wanted) in [
        (
            ".extern .func (.param .b32 r) f(.param .b64 a, .reg .b32 b) .noreturn;",
            ("f", 1, 2, false),
        ),
        (".func .attribute(.unified(1, 2)) g { ret; }", ("g", 0, 0, true)),
        (".callprototype ()_ (.param .align 8 .b8 _[24]);", ("_", 0, 1, false)),
    ] {
        let it = Signature::parse(text).unwrap();
        assert_eq!((it.name, it.results.len(), it.parameters.len(), it.has_body), wanted);
    }
    assert_eq!([".func (.reg .b32 r f();", ".pragma \"x\";"].map(Signature::parse), [None, None]);
}

#[test]
fn damaged_declarations_never_give_more_values_than_they_have_room_for() {
    const TEXT: &str =
        ".global .align 8 .v2 .u64 a[2][1+1] = {{{1, -2}, {0xFF(generic(b)+1), c}}}, d<3>;";
    let (mut rng, all) =
        (fastrand::Rng::with_seed(2), Vec::from_iter(code_tokens(TEXT).map(|it| it.text)));
    for _ in 0..5000 {
        let mut words = all.clone();
        for _ in 0..rng.usize(1..4) {
            words[rng.usize(..all.len())] =
                if rng.bool() { "" } else { all[rng.usize(..all.len())] };
        }
        let text = words.join(" ");
        let statements = statements(&text);
        let read = statements.iter().filter_map(|it| it.declaration()?.storage().ok());
        for it in read.flatten().filter(|it| !it.initial.is_empty()) {
            assert!(Some(it.initial.len() as u64 * 8) <= it.bytes, "{text}");
        }
    }
}

#[test]
fn statements_end_without_the_help_of_lines() {
    let text = "\u{feff}.version 8.8 .target sm_90, debug\n#line 3 \"a\"\n\
        .loc 1 2 3, function_name $L0+1, inlined_at 1 2 3 a: mov .u32 r, p ? 1 : 2;\0";
    let all = statements(text);
    let starts: Vec<_> = all.iter().map(|it| code_tokens(it.text).next().unwrap().text).collect();
    assert_eq!(starts, [".version", ".target", ".loc", "a", "mov"]);
    assert_eq!(all[4].joined().as_deref(), Some(" mov.u32 r , p ? 1 : 2 ;"));
    assert_eq!(statements("tex .2d r, .5")[0].joined().as_deref(), Some(" tex.2d r , .5"));
}
