//! No way of naming a file lets a source read this machine. The secrets are the tests' own files.

use super::{Project, places};
use crate::{binary::store_with, http::Server};
use ptx_explorer_install::Tool;
use serde_json::json;
use std::{os::unix::fs::symlink, path::Path};

/// It is a header that can be included, and that gives itself away if it is.
const SECRET: &str = "#warning canary\n";

#[test]
fn a_command_reads_its_own_folder_and_those_that_it_is_given() {
    let project = Project::new(&[
        ("common/secret.cuh", SECRET),
        ("src/up.cu", "#include \"../common/secret.cuh\"\n"),
    ]);
    let secret = project.path("common/secret.cuh");
    symlink(&secret, project.path("src/link.cuh")).unwrap();
    let secret = secret.display();
    for source in [
        "#include \"../common/secret.cuh\"".into(),
        "#include \"link.cuh\"".into(),
        format!("#include <{secret}>"),
        format!("#if __has_include(\"{secret}\")\n#warning canary\n#endif"),
        format!("#pragma GCC dependency \"{secret}\" canary"),
    ] {
        project.write("src/k.cu", source.as_bytes());
        let ran = project.run("lower src/k.cu --json");
        assert!(ran.code == 1 && !ran.stdout.contains("canary"), "{source}: {}", ran.stdout);
        assert!(ran.stdout.contains("pass `-I`"), "{source}: {}", ran.stdout);
    }
    let allowed = project.run("lower src/up.cu -I common");
    assert!(
        allowed.code == 0 && allowed.stderr.contains("common/secret.cuh:1:2"),
        "{}",
        allowed.stderr
    );

    // A report quotes the line that it names, but not from a file that only a marker named.
    let forged =
        format!("# 1 \"{secret}\" 1\n__global__ void k(int* p) {{ int unused; p[9] = 1; }}");
    project.write("src/k.cu", forged.as_bytes());
    let launch = r#"{"block": [1], "buffers": {"p": {"type": "i32", "count": 1}}, "args": [{"buffer": "p"}]}"#;
    let ran = project.feed("run src/k.cu --launch -", launch);
    assert!(ran.stdout.matches("secret.cuh:1").count() == 2, "{}{}", ran.stdout, ran.stderr);
    assert!(!(ran.stdout + &ran.stderr).contains("canary"));
}

#[test]
fn a_route_cannot_tell_a_file_of_the_server_from_none() {
    let project = Project::new(&[("secret.cuh", SECRET)]);
    // Other tools may read what these list.
    let server = Server::start(|command| {
        let folder = project.path("");
        command
            .current_dir(&folder)
            .env("LD_LIBRARY_PATH", &folder)
            .env("PTX_EXPLORER_TOOLS_MAY_READ", &folder)
    });
    let compile = |source: &str| {
        let (status, answer) =
            server.request("POST /api/compile", &json!({"source": source}).to_string());
        assert_eq!(status, 200, "{answer}");
        answer
    };
    let secret = project.path("secret.cuh").display().to_string();
    let climbing = format!("{}{secret}", "../".repeat(20));
    for source in [
        "#include \"secret.cuh\"".into(),
        format!("#include \"{secret}\""),
        format!("#include <{climbing}>"),
        format!("#define HASH #\nHASH include \"{secret}\""),
        format!("#embed \"{secret}\""),
        format!("#pragma GCC dependency \"{secret}\""),
        format!(
            "#if __has_include(\"{secret}\") || __has_include(<{climbing}>)\n#warning canary\n#endif\n#error"
        ),
        format!("#line 1 \"{secret}\"\n#error"),
    ] {
        let (answer, of_none) = (compile(&source), compile(&source.replace("secret.", "absent.")));
        assert!(
            answer["ptx"].is_null() && !answer.to_string().contains("canary"),
            "{source}: {answer}"
        );
        assert_eq!(
            answer.to_string().replace("secret.", "absent."),
            of_none.to_string(),
            "{source}"
        );
    }

    let home = store_with(Tool::Cuda).home().display().to_string();
    let temporary = std::env::temp_dir();
    let has_path = |text: &str| {
        text.contains(&home)
            || text.contains(&*Path::new(&temporary).join(".tmp").to_string_lossy())
    };
    let answer = compile("#include <type_traits>\nstd::make_signed<float> wrong;");
    assert_eq!(places(&answer)[0], "error 2:1");
    assert!(
        answer.to_string().contains("<toolchain>/type_traits") && !has_path(&answer.to_string()),
        "{answer}"
    );
}
