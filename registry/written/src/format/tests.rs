//! The data format: what patterns match, what templates make, and the mistakes that fail the build.

use super::pattern::Pattern;
use super::schema::{Catalog, Glossary};
use super::template::Template;
use super::{check, source};

const GROUP: &str = r#"
[group]
id = "math"
title = "Math"
summary = "Sums."

[words]
type = ["f16", "f16x2"]
round = { rn = "to nearest", rz = { text = "toward zero", operand = "b" } }
flag = { ftz = "flushing", "xorsign.abs" = "by magnitude" }

[operands]
"a@left" = "The left one."

[[family]]
id = "other"
title = "Other"
summary = "The rest."
"#;

fn load(files: &[&str]) -> Result<Catalog, String> {
    let (mut catalog, mut glossary) = (Catalog::default(), Glossary::new());
    for file in files {
        source::add_group(file, &mut catalog, &mut glossary)?;
    }
    check::catalog(&catalog, &glossary)?;
    Ok(catalog)
}

fn fill(pattern: &str, name: &str, template: &str) -> Option<String> {
    let catalog = load(&[GROUP]).unwrap();
    let bindings = Pattern::parse(pattern, &catalog.words).unwrap().bind(name)?;
    Some(Template::parse(template).unwrap().fill(&bindings))
}

fn error_of_rule(fields: &str) -> String {
    let error = load(&[&format!("{GROUP}[[family.rule]]\n{fields}")]).err().unwrap();
    error.strip_prefix("family `other`: ").unwrap_or(&error).to_owned()
}

fn error_of(pattern: &str, text: &str) -> String {
    let error = error_of_rule(&format!("name = '{pattern}'\ntext = '{text}'"));
    error.strip_prefix(&format!("rule `{pattern}`: ")).unwrap().to_owned()
}

#[test]
fn a_pattern_matches_whole_names_only() {
    let text = |name| fill("add[.ftz].{type}", name, "{type}");
    assert_eq!(text("add.f16").as_deref(), Some("f16"));
    assert_eq!(text("add.ftz.f16x2").as_deref(), Some("f16x2"));
    for name in ["add", "add.f16x", "add.f16.ftz", "fadd.f16", ""] {
        assert_eq!(text(name), None, "{name}");
    }
}

#[test]
fn an_abandoned_match_leaves_no_slot_filled() {
    let text = fill("a[.{x:type}].{y:type}", "a.f16", "x={x} y={y}");
    assert_eq!(text.as_deref(), Some("x= y=f16"));
}

#[test]
fn heads_cover_slots_and_optional_parts() {
    let catalog = load(&[GROUP]).unwrap();
    let heads = Pattern::parse("[u]to{type}[.{round}]", &catalog.words).unwrap().heads();
    assert_eq!(heads, ["utof16", "utof16x2", "tof16", "tof16x2"]);
}

#[test]
fn clauses_read_as_a_list() {
    let text =
        |name| fill("a[.{round}][.ftz][.xorsign.abs]", name, "Adds{+round ftz xorsign}.").unwrap();
    assert_eq!(text("a"), "Adds.");
    assert_eq!(text("a.ftz"), "Adds, flushing.");
    assert_eq!(text("a.rz.ftz"), "Adds, toward zero and flushing.");
    assert_eq!(text("a.rn.ftz.xorsign.abs"), "Adds, to nearest, flushing and by magnitude.");
}

#[test]
fn choices_nest() {
    let text =
        |name| fill("a[.{round}]", name, "[round?[round=rz?{round.operand}|{round.key}]|bare]");
    assert_eq!(text("a").as_deref(), Some("bare"));
    assert_eq!(text("a.rn").as_deref(), Some("rn"));
    assert_eq!(text("a.rz").as_deref(), Some("b"));
}

#[test]
fn broken_patterns_are_refused() {
    assert_eq!(error_of("a[.b", ""), "`[` is not closed");
    assert_eq!(error_of("a.{type", ""), "`{` is not closed");
    assert_eq!(error_of("a].b", ""), "stray `]`");
    assert_eq!(error_of("a[.b[.c]]", ""), "stray `[`");
    assert_eq!(error_of("a.{x:shape}", ""), "no words are called `shape`");
}

#[test]
fn broken_templates_are_refused() {
    assert_eq!(error_of("a[.b]", "[b?yes"), "`[` is not closed");
    assert_eq!(error_of("a[.b]", "[0, 1]"), "`[` has no `?`");
    assert_eq!(error_of("a[.b]", "{b"), "`{` is not closed");
    assert_eq!(error_of("a", "x | y"), "stray `|`");
    assert_eq!(error_of("a", "{type}"), "the name has no slot `type`");
    assert_eq!(error_of("a[.b]", "[b?|[c?c]]"), "the name has no slot `c`");
    assert_eq!(error_of("a[.sat]", "{+sat}"), "the word `sat` has no `text`");
    assert_eq!(error_of("a.{round}", "{round.operand}"), "the word `rn` has no `operand`");
    assert_eq!(error_of("a.{round}", "[round=rp?up]"), "`round` is never `rp`");
}

#[test]
fn an_operand_must_be_defined_in_every_branch() {
    for operands in ["a@left b*", "[round=rz?b]", "[round?a@left|b]"] {
        let rule = format!("name = 'a[.{{round}}]'\ntext = ''\noperands = '{operands}'");
        assert_eq!(error_of_rule(&rule), "rule `a[.{round}]`: the operand `b` is not defined");
    }
}

#[test]
fn a_misspelled_key_is_refused() {
    assert!(
        error_of_rule("name = 'a'\ntext = ''\noperand = ''").contains("unknown field `operand`")
    );
}

#[test]
fn families_are_checked() {
    let error = |file: String| load(&[&file]).err().unwrap();
    assert_eq!(error(GROUP.replace("\"other\"", "\"rest\"")), "there is no family `other`");
    assert_eq!(
        error(GROUP.replace("\"math\"", "\"other\"")),
        "the family `other` is defined twice"
    );
    assert_eq!(
        error(GROUP.replace("\"math\"", "\"a b\"")),
        "the family id `a b` may hold only a-z, 0-9 and `-`"
    );
    assert_eq!(
        error(format!("{GROUP}facets = [['Type', '{{type}}']]")),
        "family `other`: facet `Type`: the name has no slot `type`"
    );
}

#[test]
fn two_files_may_not_define_the_same_thing() {
    assert_eq!(load(&[GROUP, GROUP]).err().unwrap(), "the words `flag` are defined twice");
    let operand =
        "group = { id = 'x', title = '', summary = '' }\nfamily = []\noperands.'a@left' = ''";
    assert_eq!(load(&[GROUP, operand]).err().unwrap(), "the operand `a@left` is defined twice");
}

#[test]
fn an_instruction_names_only_sets_that_exist() {
    let opcodes = toml::from_str(
        "family = []\nsets = {}\ninstructions.add = { text = '', sets = ['float'] }",
    )
    .unwrap();
    assert_eq!(
        check::opcodes(&opcodes).unwrap_err(),
        "instruction `add`: no set is called `float`"
    );
}

#[test]
fn aliases_are_checked_after_expansion() {
    let error = |group: &str| {
        check::aliases(&toml::from_str(&format!("[[group]]\n{group}")).unwrap()).unwrap_err()
    };
    assert_eq!(
        error("each = ['x']\nnames.'a$1' = '$2'"),
        "alias `ax`: `each` has no column for a `$`"
    );
    assert_eq!(error("each = ['x', 'y']\nnames.a = '$1'"), "the alias `a` is defined twice");
    assert_eq!(error("names.a = ' '"), "alias `a` names no intrinsic");
}
