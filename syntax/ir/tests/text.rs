use llvm_ir_parser::{
    Declaration, Function, IntPredicate, Module, Opcode, Statement, Type, Typed, Value, Variable,
};

fn random_type(rng: &mut fastrand::Rng, depth: u32) -> Type {
    match rng.u32(0..if depth == 0 { 6 } else { 9 }) {
        0 => Type::Int(rng.u32(1..200)),
        1 => Type::Half,
        2 => Type::BFloat,
        3 => Type::Float,
        4 => Type::Double,
        5 => Type::Ptr(rng.u32(0..8)),
        6 => Type::Vector(rng.u32(1..129), Box::new(random_type(rng, 0))),
        7 => Type::Array(rng.u64(0..9), Box::new(random_type(rng, depth - 1))),
        _ => Type::Struct((0..rng.u32(0..4)).map(|_| random_type(rng, depth - 1)).collect()),
    }
}

#[test]
fn types_round_trip_and_cut_off_ones_are_not_misread() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..2000 {
        let ty = random_type(&mut rng, 3);
        let text = ty.to_string();
        assert_eq!(text.parse(), Ok(ty.clone()));
        assert_ne!(text[..rng.usize(..text.len())].parse(), Ok(ty.clone()));
        if !matches!(ty, Type::Array(..) | Type::Struct(_)) {
            assert_eq!(Type::from_mangled(&ty.mangled()), Some(ty));
        }
    }
}

#[test]
fn a_bad_type_says_what_was_expected() {
    let error = |text: &str| text.parse::<Type>().unwrap_err().to_string();
    assert_eq!(error("<2 half>"), "expected `x`, found `half`");
    assert_eq!(error("ptr addrspace("), "expected an address space, but the text ends");
    assert_eq!(error("i0"), "expected a type, found `i0`");
    assert_eq!(error("i32 é"), "U+00E9 is allowed only in strings and comments");
    assert_eq!(error(&"{".repeat(100_000)), "types, constants and metadata nest at most 100 deep");
}

#[test]
fn constants_are_read_as_people_type_them() {
    let read = |ty: &str, text| match Value::constant(&ty.parse().unwrap(), text) {
        Ok(value) => value.to_string(),
        Err(error) => error.to_string(),
    };
    assert_eq!(read("i32", "0xffffffff"), "4294967295");
    assert_eq!(read("i128", "-5"), "-5");
    assert_eq!(
        read("i16", "65536"),
        "`65536` does not fit i16: write a whole number from -32768 to 65535"
    );
    assert_eq!(read("i1", "1"), "true");
    assert_eq!(read("float", "2"), "2.0");
    assert_eq!(read("float", "0.1"), "0x3FB99999A0000000");
    assert_eq!(read("half", "0.1"), "0x3FB9980000000000");
    assert!(read("half", "1e6").contains("too large"));
    assert_eq!(read("ptr addrspace(3)", "16"), "inttoptr (i64 16 to ptr addrspace(3))");
    assert_eq!(read("<2 x half>", "1.5"), "<half 1.5, half 1.5>");
    assert_eq!(read("<2 x i32>", "<i32 1, i32 2>"), "<i32 1, i32 2>");
    assert!(read("<4 x i32>", "1, 2").contains("4 with commas"));
}

#[test]
fn a_module_prints_whole_with_odd_names_quoted() {
    let mut module = Module::new();
    module.set_triple("nvptx64-nvidia-cuda");
    let text = module.add_string("text", 1, "a\"b");
    let mut callee = Declaration::new("log it", Type::Int(32));
    callee.add_parameter(Type::Ptr(1), ["readonly".to_owned()]);
    callee.add_parameter(Type::Int(1), []);
    callee.add_result_attributes(["noundef".to_owned()]);
    callee.add_attributes(["nounwind".to_owned()]);
    let mut function = Function::new("f", Type::Int(32));
    let flag = function.add_parameter(Type::Int(1), "1st");
    let result = function.call(&callee, vec![text, flag], "r");
    function.ret(result);
    module.declare(callee.clone());
    module.declare(callee);
    module.define(function);
    assert_eq!(
        module.to_string(),
        r#"target triple = "nvptx64-nvidia-cuda"

@text = private addrspace(1) constant [4 x i8] c"a\22b\00"

declare noundef i32 @"log it"(ptr addrspace(1) readonly, i1) nounwind

define i32 @f(i1 %"1st") {
  %r = call i32 @"log it"(ptr addrspace(1) @text, i1 %"1st")
  ret i32 %r
}
"#
    );
}

#[test]
fn built_statements_are_sound_ir() {
    let (int, mut module) = (Type::Int(32), Module::new());
    let variable = Variable::new("total", 3, int.clone(), Some(Value::Undef));
    let total =
        Typed::new(&Type::Ptr(3), module.add_global(variable.linkage("internal").aligned(4)));
    let mut function = Function::new("count", Type::Void);
    let (end, next) = (function.add_parameter(int.clone(), "end"), Typed::local(&int, "next"));
    function.start_block("entry");
    function.extend([
        Statement::load(&int, &total).named("i"),
        Statement::binary(Opcode::Add, &Typed::local(&int, "i"), &Value::Int(1))
            .flag("nuw")
            .named("next"),
        Statement::store(&next, &total).aligned(4),
        Statement::compare(IntPredicate::Ult, &next, &end).named("again"),
    ]);
    function.ret(None);
    module.define(function);
    let text = module.to_string();
    let (read, errors) = llvm_ir_parser::parse(&text);
    assert_eq!([errors, read.verify()].concat(), [], "{text}");
    assert_eq!(read.functions[0].instructions().count(), 5);
}
