//! `--names` on a compiler's tree, and the links to its report.

use crate::binary::{Ran, command, feed};
use serde_json::json;
use std::fs;
use tempfile::TempDir;

fn tree() -> TempDir {
    let utf16 = "\u{feff}\r\nllvm.nvvm.barrier0".encode_utf16().flat_map(u16::to_le_bytes);
    let files: [(&str, &[u8]); 10] = [
        (".gitignore", b"build/\nnumpy\n"),
        (".git/ORIG", b"llvm.nvvm.rotate.b64"),
        ("build/Gen.inc", b"Intrinsic::nvvm_rotate_b64"),
        ("lib/Sync.cpp", b"\xef\xbb\xbf// caf\xe9\r\nemit(Intrinsic::nvvm_barrier0);\r\n"),
        ("lib/Ops.td", b"def : Pat<(int_nvvm_rotate_b32 $a, $b), (ROT $a, $b)>;\n"),
        ("lib/libsync.a", b"!<arch>\0llvm.nvvm.rotate.b64"),
        ("src/a b.jl", b"\n\nccall(\"llvm.nvvm.barrier0\", llvmcall, Cvoid, ())\n"),
        ("src/build.py", b"run(['llc', '-mcpu=sm_75', '-mattr=+ptx60'])\n"),
        ("src/requirements.txt", b"numpy\npytest\n"),
        ("src/wide.rs", &utf16.collect::<Vec<_>>()),
    ];
    let root = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    root
}

fn within(tree: &TempDir, arguments: &str) -> Ran {
    feed(command(arguments).current_dir(tree.path()), b"")
}

#[test]
fn a_folder_gives_each_use_in_order_without_what_is_ignored_or_binary() {
    let tree = tree();
    let diff = within(&tree, "diff 19 23 --names . --json").json();
    assert_eq!(diff["covers"]["names"], json!(["llvm.nvvm.barrier0", "llvm.nvvm.rotate.b32"]));
    let places = [("lib/Sync.cpp", 2), ("src/a b.jl", 3), ("src/wide.rs", 2)];
    let places = places.map(|(file, line)| json!({"file": file, "line": line}));
    assert_eq!((&diff["uses"][0]["places"], &diff["in_neither"]), (&json!(places), &json!([])));
    assert_eq!(json!([diff["breaking"], diff["targets"][0]["sm"]]), json!([3, "sm_75"]));
    // As a shell writes `--names *`.
    assert_eq!(within(&tree, "diff 19 23 --names lib src --json").json(), diff);
    let spelt = within(&tree, "spell --names lib --names src").stdout;
    assert!(spelt.contains("lib/Ops.td:1") && spelt.contains("@llvm.fshl.i32"), "{spelt}");
}

#[test]
fn markdown_has_places_remedies_and_the_link_that_link_make_gives() {
    let (tree, page) = (tree(), "--public-url https://ptx.example.org/");
    let markdown = within(&tree, &format!("diff 19 23 --names . --markdown {page}"));
    let row = |start| markdown.stdout.lines().find(|line| line.starts_with(start)).unwrap();
    let (barrier, target) = (row("| `llvm.nvvm.barrier0` |"), row("| `+ptx60` with `sm_75` |"));
    assert!(barrier.contains("barrier.cta.sync.aligned.all") && barrier.contains("`src/a b.jl:3`"));
    assert!(target.contains("`+ptx63`") && target.contains("`src/build.py:1`"));
    assert_eq!(markdown.stderr, "");

    let (report, link) =
        markdown.stdout.split_once("\n[Open in PTX Explorer](<https://ptx.example.org/#").unwrap();
    let made = within(&tree, &format!("link make --diff 19 23 --names . --json {page}")).json();
    assert!(made["markdown"].as_str().unwrap().contains(report), "{made}");
    let uses =
        |link: &str| feed(&mut command("link decode - --field uses"), link.as_bytes()).stdout;
    let own = uses(&format!("(<#{link}"));
    assert!(own.contains("lib/Sync.cpp") && own == uses(made["link"].as_str().unwrap()), "{own}");
}

#[test]
fn a_link_that_is_too_long_for_a_comment_is_printed_with_a_warning() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut module =
        |length| format!("; {}\n", String::from_iter((0..length).map(|_| rng.alphanumeric())));
    let [short, long] = [1000, 80_000]
        .map(|length| feed(&mut command("link make --module -"), module(length).as_bytes()));
    assert!(!short.stderr.contains("warning"), "{}", short.stderr);
    assert!(
        long.code == 0
            && long.stdout.len() > 65_536
            && long.stderr.contains("too long for a comment")
    );
}
