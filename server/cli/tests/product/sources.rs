//! Reports quote the author's source, and annotate it.

use crate::binary::{Ran, command, feed};
use flate2::read::GzDecoder;
use serde_json::json;
use std::{
    fs::{self, File},
    io,
};
use tempfile::TempDir;

const SOURCE: &str = include_str!("../../../../samples/sources/bugs.cu");

/// A folder with `out/k.ptx`, which names its source as `recorded`.
struct Project(TempDir);

fn line_of(text: &str) -> usize {
    SOURCE.lines().position(|line| line.contains(text)).unwrap() + 1
}

impl Project {
    fn new(recorded: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        let packed = File::open("../../samples/sources/lines.ptx.gz").unwrap();
        let ptx = io::read_to_string(GzDecoder::new(packed)).unwrap();
        project.write("out/k.ptx", &ptx.replace("bugs.cu", recorded));
        project
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn command(&self, arguments: &str, input: &str) -> Ran {
        feed(command(arguments).current_dir(&self.0), input.as_bytes())
    }

    fn run(&self, kernel: &str, flags: &str) -> Ran {
        let launch = json!({"kernel": kernel, "block": 64, "args": [{"buffer": "out"}],
            "buffers": {"out": {"type": "i32", "count": 128}}});
        self.command(&format!("run out/k.ptx --launch - {flags}"), &launch.to_string())
    }
}

#[test]
fn the_source_is_quoted_in_place_of_the_module_wherever_it_is_found() {
    let saved = format!("\u{feff}{}", SOURCE.replace('\n', "\r\n"));
    for found in ["src/bugs.cu", "out/bugs.cu", "bugs.cu"] {
        let project = Project::new("/build/machine/src/bugs.cu");
        project.write(found, &saved);
        let text = project.run("helper", "").stdout;
        let wanted = [
            format!("--> {found}:{}:3\n", line_of("= value;")),
            "|   scratch[threadIdx.x] = value;      // helper\n".into(),
            format!("called from {found}:{}:", line_of("int once")),
            "= compiled to out/k.ptx:".into(),
            "= and 1 more time\n".into(),
        ];
        assert!(wanted.iter().all(|part| text.contains(part)), "{text}");
        assert!(!text.contains("st.shared"), "{text}");
    }
}

#[test]
fn another_file_is_never_quoted() {
    let shifted = format!("// One more line.\n{SOURCE}");
    let others = [("bugs.cu", &SOURCE[..400]), ("bugs.cu", &shifted), (".netrc", SOURCE)];
    for (name, text) in others {
        let project = Project::new(name);
        project.write(name, text);
        let text = project.run("helper", "").stdout;
        let place = format!("--> {name}:{}:3\n", line_of("= value;"));
        assert!(text.contains(&place) && text.contains("st.shared"), "{text}");
        assert!(!text.contains("threadIdx"), "{text}");
    }
}

#[test]
fn a_race_is_annotated_at_the_authors_lines() {
    let project = Project::new("src/bugs.cu");
    let lines = [line_of("= out[row]"), line_of("sum += tile")];
    let github = project.run("unrolled", "--format github");
    let errors: Vec<_> = github.stdout.lines().filter(|it| it.starts_with("::error")).collect();
    assert_eq!((github.code, errors.len()), (1, 1), "{}", github.stdout);
    assert!(errors[0].starts_with("::error file=src/bugs.cu,line="), "{}", errors[0]);
    assert!(lines.iter().all(|line| errors[0].contains(&format!("%0Asrc/bugs.cu:{line}:"))));
    assert!(github.stdout.lines().all(|line| line.starts_with("::")));

    let sarif = project.run("unrolled", "--format sarif").json();
    let result = &sarif["runs"][0]["results"][0];
    let mut named = ["locations", "relatedLocations"].map(|key| {
        let place = &result[key][0]["physicalLocation"];
        assert_eq!(place["artifactLocation"]["uri"], "src/bugs.cu");
        place["region"]["startLine"].as_u64().unwrap() as usize
    });
    named.sort_unstable();
    assert_eq!((named, &result["ruleId"]), (lines, &json!("race")));
}

#[test]
fn counts_are_summed_by_source_line() {
    let project = Project::new("bugs.cu");
    project.write("bugs.cu", SOURCE);
    let text = project.run("unrolled", "--counts").stdout;
    let wanted =
        format!("bugs.cu:{}: 8 passes, no conflict\n    sum += tile", line_of("sum += tile"));
    assert!(text.contains(&wanted), "{text}");
}

#[test]
fn check_names_the_authors_frame_of_an_inlined_instruction() {
    let project = Project::new("bugs.cu");
    project.write("bugs.cu", SOURCE);
    let report = project.command("check out/k.ptx --sm 75 --json", "").json();
    let source = &report["diagnostics"][0]["source"];
    let line = line_of("__pipeline_memcpy_async");
    assert_eq!((&source["file"], &source["line"]), (&json!("bugs.cu"), &json!(line)), "{report}");
    let text = project.command("check out/k.ptx --sm 75", "").stdout;
    assert!(text.contains(&format!("{line} |   __pipeline_memcpy_async(")), "{text}");
}

#[test]
fn a_long_line_of_inline_asm_shows_its_instruction() {
    let operands = Vec::from_iter((0..4).map(|at| format!("${at}"))).join(", ");
    let registers = Vec::from_iter((0..90).map(|at| format!("unused{at}"))).join(", ");
    let ir = format!(
        "define ptx_kernel void @k() {{\n  %v = call {{ i32, i32, i32, i32 }} asm sideeffect \
         \"{{\\0A\\09.reg .b32 {registers};\\0A\\09ld.global.v4.b32 {{ {operands} }}, [$4];\\0A}}\", \
         \"=r,=r,=r,=r,l\"(i64 0)\n  ret void\n}}\n"
    );
    let project = Project::new("bugs.cu");
    project.write("k.ll", &ir);
    let text = project.command("run k.ll --launch -", "{}").stdout;
    assert!(text.contains("2 | asm \"ld.global.v4.b32 { $0, $1, $2, $3 }, [$4];\"\n"), "{text}");
}
