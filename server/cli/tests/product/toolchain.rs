//! `toolchain`

use crate::binary::{run, run_bare, store_with};
use ptx_explorer_install::Tool;

#[test]
fn the_list_tells_size_source_and_state() {
    let list = run_bare("toolchain list --json").json();
    let llvm = list.as_array().unwrap().iter().find(|entry| entry["name"] == "22").unwrap();
    assert_eq!(
        (&llvm["version"], &llvm["source"], &llvm["installed"]),
        (&"22.1.2".into(), &"conda-forge".into(), &false.into())
    );
    assert!(llvm["download_bytes"].as_u64().unwrap() > 10_000_000);
}

#[test]
fn installing_what_is_there_needs_no_network() {
    store_with(Tool::Llvm(20));
    assert_eq!(run("toolchain install 20 --offline --json").json()[0]["installed"], true);
    assert_eq!(run_bare("toolchain install 20").code, 2);
    assert_eq!(run_bare("toolchain install 99").code, 2);
}
