use super::*;

fn joined(lines: &[HighlightedLine]) -> Vec<String> {
    lines.iter().map(|line| line.iter().map(|span| span.text.as_str()).collect()).collect()
}

fn of_operand(line: &HighlightedLine, position: usize) -> String {
    line.iter().filter(|span| span.operand == Some(position)).map(|span| &*span.text).collect()
}

fn of_class(line: &HighlightedLine, class: Class) -> Vec<&str> {
    line.iter().filter(|span| span.class == class).map(|span| span.text.trim()).collect()
}

#[test]
fn spans_concatenate_back_to_any_text() {
    let pieces = [
        "define",
        "call",
        " ",
        "@f",
        "(",
        ")",
        ",",
        "<2",
        ">",
        "[",
        "]",
        "\"",
        ";",
        "%",
        "@",
        "é",
        "ld.global",
        "::",
        "-",
        "1",
        "\n",
        "//",
        "{",
        "}",
        "memory(",
        ".",
        "\t",
        "!",
    ];
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..5000 {
        let text: String =
            (0..rng.usize(..14)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let lines: Vec<_> = text.lines().collect();
        assert_eq!(joined(&ir(&text, &["a", "b"])), lines);
        assert_eq!(joined(&ptx(&text)), lines);
    }
}

#[test]
fn an_operand_is_found_in_the_declaration_the_definition_and_the_call() {
    let text = "declare i32 @f(<2 x i8>, ptr addrspace(3) captures(none), i32 range(i32 0, 3)) cold\n\
                define i32 @example(ptr addrspace(3) %b) {\n  \
                %result = call i32 @f(<2 x i8> <i8 1, i8 2>, ptr addrspace(3) %b, i32 -1)";
    let lines = ir(text, &["a", "b", "c"]);
    let operands = |line| [0, 1, 2].map(|position| of_operand(&lines[line], position));
    assert_eq!(operands(0), ["<2 x i8>", "ptr addrspace(3) captures(none)", "i32 range(i32 0, 3)"]);
    assert_eq!(operands(1), ["", "ptr addrspace(3) %b", ""]);
    assert_eq!(operands(2), ["<2 x i8> <i8 1, i8 2>", "ptr addrspace(3) %b", "i32 -1"]);
    assert_eq!(
        of_class(&lines[0], Class::Attribute),
        ["captures(none)", "range(i32 0, 3)", "cold"]
    );
}

#[test]
fn an_opcode_is_split_into_explained_pieces() {
    let lines = super::explained(ptx(
        "@!%p1 ld.global.b32 %r1, [name]; mov.u32 %r2, %tid.x; // ld.x\n$L__BB0_1:",
    ));
    assert_eq!(of_class(&lines[0], Class::Opcode), ["ld", "mov"]);
    assert_eq!(of_class(&lines[0], Class::Modifier), [".global", ".b32", ".u32"]);
    assert_eq!(of_class(&lines[1], Class::Symbol), ["$L__BB0_1"]);
    let explained = lines[0].iter().filter(|span| span.help.is_some()).map(|span| &span.text);
    assert!(explained.eq(["ld", ".global", ".b32", "mov", ".u32", "%tid.x"]));
}
