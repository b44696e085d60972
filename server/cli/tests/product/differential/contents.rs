//! A module with one random variable, alias, `alloca` or kind of debug information.

use super::values::{any, constant, word};
use fastrand::Rng;
use llvm_ir_parser::Type;

fn space(rng: &mut Rng) -> u32 {
    rng.choice([0, 1, 1, 1, 3, 3, 4, 4, 5, 2, 7, 12]).unwrap()
}

fn linkage(rng: &mut Rng) -> &'static str {
    let all = [
        "",
        "",
        "",
        "internal",
        "internal",
        "private",
        "weak",
        "linkonce_odr",
        "available_externally",
    ];
    rng.choice(all).unwrap()
}

/// A kernel that lets the address of `@v` escape, or nothing.
fn user(rng: &mut Rng, space: u32) -> String {
    let store = format!("store ptr addrspace({space}) @v, ptr %out");
    let kernel = format!("define ptx_kernel void @k(ptr %out) {{\n  {store}\n  ret void\n}}\n");
    if rng.u32(..4) == 0 { String::new() } else { kernel }
}

fn variable(rng: &mut Rng) -> String {
    let (ty, space, kind) = (any(rng), space(rng), word(rng, "global global constant"));
    let (linkage, value) = match rng.u32(..8) {
        0 => (word(rng, "external external extern_weak"), String::new()),
        1 if kind == "global" => ("common", "zeroinitializer".into()),
        1..4 => (linkage(rng), word(rng, "undef poison zeroinitializer").into()),
        _ => (linkage(rng), constant(rng, &ty)),
    };
    format!("@v = {linkage} addrspace({space}) {kind} {ty} {value}\n{}", user(rng, space))
}

fn address(rng: &mut Rng) -> String {
    let (space, mut top) = (rng.choice([0, 1, 1, 3, 4]).unwrap(), String::new());
    let (mut ty, mut value) = (Type::Ptr(space), "@to".to_owned());
    if space == 0 && rng.bool() {
        top += "define void @to() {\n  ret void\n}\n";
    } else {
        top += &format!("@to = addrspace({space}) global [8 x i16] undef\n");
        if rng.bool() {
            value = format!("getelementptr (i16, {ty} {value}, i32 3)");
        }
    }
    if space != 0 && rng.bool() {
        (ty, value) = (Type::Ptr(0), format!("addrspacecast ({ty} {value} to ptr)"));
    }
    if rng.u32(..4) == 0 {
        (ty, value) = (Type::Int(64), format!("ptrtoint ({ty} {value} to i64)"));
    }
    let whole = match rng.u32(..5) {
        0 => format!("[2 x {ty}] [{ty} {value}, {ty} {value}]"),
        1 => format!("{{ i32, {ty} }} {{ i32 5, {ty} {value} }}"),
        2 => format!("<{{ i16, {ty} }}> <{{ i16 5, {ty} {value} }}>"),
        3 => format!("<{{ {ty}, i32 }}> <{{ {ty} {value}, i32 5 }}>"),
        _ => format!("{ty} {value}"),
    };
    format!("{top}@v = addrspace({}) global {whole}\n", word(rng, "0 1 4"))
}

fn alias(rng: &mut Rng) -> String {
    let (ty, to) = match rng.u32(..4) {
        0 => ("i64", "@to = global i64 3".into()),
        _ => {
            let head =
                rng.choice(["", "", "internal", "weak", "linkonce_odr", "ptx_kernel"]).unwrap();
            ("void (i32)", format!("define {head} void @to(i32 %a) {{\n  ret void\n}}"))
        }
    };
    let linkage = rng.choice(["", "", "internal", "weak", "linkonce_odr"]).unwrap();
    format!("{to}\n@v = {linkage} alias {ty}, ptr @to\n")
}

fn alloca(rng: &mut Rng) -> String {
    let (ty, space) = (any(rng), rng.choice([0, 0, 0, 0, 5, 5, 1, 3, 4]).unwrap());
    let count = rng.choice(["", "", ", i32 3", ", i32 %n"]).unwrap();
    format!(
        "define ptx_kernel void @k(ptr %out, i32 %n) {{\n  \
         %a = alloca {ty}{count}, align 16, addrspace({space})\n  \
         store volatile i32 %n, ptr addrspace({space}) %a\n  \
         store ptr addrspace({space}) %a, ptr %out\n  ret void\n}}\n"
    )
}

fn debug_information(rng: &mut Rng) -> String {
    let kind = word(rng, "FullDebug FullDebug LineTablesOnly DebugDirectivesOnly NoDebug");
    let names = rng.choice(["", "", ", nameTableKind: None", ", nameTableKind: GNU"]).unwrap();
    let (optimised, dwarf) = (rng.bool(), rng.u32(2..=5));
    let place = rng.choice(["scope: !4", "scope: !6, inlinedAt: !8"]).unwrap();
    let variable = match rng.bool() {
        true => {
            "call void @llvm.dbg.value(metadata i32 %n, metadata !9, metadata !DIExpression()), !dbg !8"
        }
        false => "",
    };
    format!(
        r#"declare void @llvm.dbg.value(metadata, metadata, metadata)
define ptx_kernel void @k(ptr %out, i32 %n) !dbg !4 {{
  {variable}
  store i32 %n, ptr %out, !dbg !7
  ret void, !dbg !8
}}
!llvm.dbg.cu = !{{!0}}
!llvm.module.flags = !{{!2, !3}}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, isOptimized: {optimised}, emissionKind: {kind}{names})
!1 = !DIFile(filename: "a.cu", directory: "/a")
!2 = !{{i32 2, !"Debug Info Version", i32 3}}
!3 = !{{i32 7, !"Dwarf Version", i32 {dwarf}}}
!4 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !{{null}})
!6 = distinct !DISubprogram(name: "inner", file: !1, line: 9, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocation(line: 2, column: 1, {place})
!8 = !DILocation(line: 3, column: 1, scope: !4)
!9 = !DILocalVariable(name: "n", arg: 2, scope: !4, file: !1, line: 1, type: !10)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
"#
    )
}

pub fn module(rng: &mut Rng) -> String {
    match rng.u32(..10) {
        0..5 => variable(rng),
        5 | 6 => address(rng),
        7 => alias(rng),
        8 => alloca(rng),
        _ => debug_information(rng),
    }
}
