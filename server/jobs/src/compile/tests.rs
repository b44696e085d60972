//! A source has much say in what the compiler prints, so its readers must take any text.

use super::{
    Compiled, Source, columns::aligned, files::Files, folders::Folders, messages, ptx::for_author,
};
use fastrand::Rng;
use ptx_explorer_catalog::target::DEFAULT_SM;
use ptx_explorer_protocol::compile::CompileRequest;
use std::path::{Path, PathBuf};

fn text_of(rng: &mut Rng, pieces: &[&str], count: usize) -> String {
    (0..count).map(|_| *rng.choice(pieces).unwrap()).collect()
}

#[test]
fn a_token_is_found_again_whatever_stood_between_the_tokens() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let (mut written, mut expanded, mut pairs) = (String::new(), String::new(), Vec::new());
        for _ in 0..12 {
            let token = rng.choice(["a", "été", "(", "+", "\"/* s */\"", "42"]).unwrap();
            written += &text_of(&mut rng, &[" ", "\t", " /* é */ "], 2);
            expanded += " ";
            pairs.push((expanded.chars().count(), written.chars().count() as u32 + 1));
            written += token;
            expanded += token;
        }
        let columns = aligned(&format!("{written} // a"), &expanded);
        assert!(pairs.iter().all(|&(at, column)| columns[at] == column), "{written}");
    }
}

#[test]
fn any_output_of_the_compiler_is_read_and_names_no_folder_of_the_toolchain() {
    const MARKERS: [&str; 7] = [
        "# 1 \"kernel.cu\"\n",
        "# 3 \"/tools/include/a.h\" 1 3\n",
        "# 4294967295 \"é\\\\\" 1\n",
        "# 0 \"<built-in>\"\n",
        "# 2 \"\n",
        "é x(y);\n",
        "\n",
    ];
    #[rustfmt::skip]
    const SAID: [&str; 24] = [
        "\n", "\n/<0>(1): error: ", "\n/<1>(3): warning #1-D: ", "\n/<2>(0): note: ", "\n/<99>(1): error: ",
        "\nAt end of source: error: ", "\n  é x(y);\n    ^\n", "\n ^", "\n   detected during ", " at line 2",
        " of /<1>", " of /<77>", "/<", "é", "\nkernel.cu:1:2: error: ", "\n/tools/include/a.h:3: fatal error: ",
        "/tools/include/b.h: Permission denied", "\n\t.file\t1 \"/<0>\"\n", "\n\t.loc\t1 2 3\n",
        "\n\t.loc\t1 1 99, inlined_at 1 0 0\n", "\n\t// begin inline asm\n", "\n\t// end inline asm\n", "\nadd;", "x",
    ];
    let mut rng = Rng::with_seed(2);
    for _ in 0..1000 {
        let source = text_of(&mut rng, &["é", " asm(", "\"add;\"", ")", "\n", "x", "/*"], 12);
        let request = CompileRequest { source, ..CompileRequest::default() };
        let source = Source::of_request(&request);
        let folders =
            Folders::new(&source, Path::new("/tools"), &[PathBuf::from("/tools/include")]).unwrap();
        let (files, _) = Files::read(&source, &folders, text_of(&mut rng, &MARKERS, 8).as_bytes());
        let log = text_of(&mut rng, &SAID, 30);
        let mut said = messages::of_preprocessor(&log, &files, &folders);
        said.extend(messages::of_compiler(&log.replace("/tools", ""), &files));
        let ptx = for_author(&log, &files);
        let compiled = Compiled::new(Some(ptx), said, (&source, DEFAULT_SM), files);
        for one in &compiled.diagnostics {
            assert!(one.line != Some(0) && one.column != Some(0), "{one:?}");
            assert!(!format!("{:?}", compiled.in_own_file(one)).contains("/tools"), "{one:?}");
        }
    }
}
