//! `link make`, `link decode` and `link open`

use crate::{
    binary::{ELECT, PROGRAM, Ran, command, feed, run, run_bare, store_with},
    http::Server,
};
use ptx_explorer_install::Tool;
use serde_json::json;
use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

fn decode(flags: &str, link: &str) -> Ran {
    feed(&mut command(&format!("link decode - {flags}")), link.as_bytes())
}

#[test]
fn a_made_link_leaves_nothing_to_a_default_and_needs_no_llvm() {
    let made =
        run_bare("link make llvm.nvvm.fabs.f64 --llvm 22 --public-url https://ptx.example/x");
    let link = "https://ptx.example/x/#v=1&sum=3dcf6340&llvm=22&sm=sm_90a&ptx=9.0&name=fabs&overload=f64&exact=22.1.2";
    assert_eq!((made.stdout.trim(), &*made.stderr), (link, ""));
    for pasted in [
        format!("<{link}>"),
        format!("See [this]({link})."),
        link.replace("&ptx", "\r\n &ptx"),
        link.replace('&', "&amp;"),
    ] {
        let decoded = decode("--json", &pasted);
        assert_eq!(
            (decoded.code, &decoded.json()["title"]),
            (0, &json!("fabs, LLVM 22, sm_90a")),
            "{pasted}"
        );
    }
    let cut = decode("--json", link.split("&overload").next().unwrap());
    assert!(
        cut.code == 1 && cut.stdout.contains("cut off") && cut.json()["fields"]["name"] == "fabs"
    );

    let diff = run_bare("link make --diff 21 22 barrier0 --markdown");
    assert!(
        diff.stdout.starts_with("### What changed from LLVM 21 to 22: barrier0")
            && diff.stderr.contains("--public-url")
    );
    for (wrong, code) in [
        ("nonesuch", 1),
        ("exit --arg x=1", 1),
        ("exit --ftz", 2),
        ("exit --sm 12", 2),
        ("--field colour=red", 2),
    ] {
        assert_eq!(run_bare(&format!("link make {wrong}")).code, code, "{wrong}");
    }
    assert_eq!(decode("", "https://ptx.example/").code, 1);
}

#[test]
fn a_module_and_its_result_come_back_whole_and_its_commands_run() {
    store_with(Tool::Llvm(22));
    store_with(Tool::Ptxas);
    let flags = "link make --module - --llvm 22 --ftz -O1 --lines 3 --note 3=why? --record --field w.base=llvm=22&sm=sm_90&ptx=8.0";
    let made =
        feed(&mut command(flags), format!("\u{feff}{}", ELECT.replace('\n', "\r\n")).as_bytes());
    assert_eq!(decode("--field w.ir", &made.stdout).stdout, ELECT, "{}", made.stderr);
    let record = decode("--field rec.inspect", &made.stdout).json();
    assert_eq!(
        [&record["by"], &record["result"]["version"]],
        [env!("CARGO_PKG_VERSION"), "22.1.2"]
    );
    assert!(record["result"]["ptx"]["text"].as_str().unwrap().contains("elect.sync"));

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("module.ll"), ELECT).unwrap();
    let commands = decode("--json", &made.stdout).json()["command"].as_str().unwrap().to_owned();
    assert!(
        commands.ends_with("--ptx 8.0 -- --llvm 22 --sm sm_90a --ptx 9.0 --opt-level 1 --ftz"),
        "{commands}"
    );
    for line in commands.lines() {
        let mut shell = Command::new("sh");
        let ran = feed(
            shell
                .args(["-c", &line.replace("ptx-explorer", "\"$0\""), PROGRAM])
                .current_dir(&folder),
            b"",
        );
        assert_eq!(ran.code, 0, "{line}: {}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn a_short_link_is_asked_of_its_server_and_any_link_opens_here() {
    let (server, folder) = (Server::with(""), tempfile::tempdir().unwrap());
    let link = run("link make exit --public-url https://gone.example/").stdout;
    let short = server.request("POST /api/links", &json!({ "link": link }).to_string()).1;
    let short = format!("http://{}/s/{}", server.address, short["id"].as_str().unwrap());
    let links = format!("--links {}", folder.path().join("none.sqlite").display());
    assert_eq!(decode(&format!("--field name {links}"), &short).stdout, "exit");
    assert_eq!(decode(&format!("--offline {links}"), &short).code, 2);

    let mut open = command(&format!("link open {link} --no-browser --port 0 --log quiet {links}"));
    let mut open = open.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let line = BufReader::new(open.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    open.kill().and_then(|()| open.wait()).unwrap();
    assert!(
        line.contains("http://127.0.0.1:")
            && line.ends_with(link.trim().split_once('#').unwrap().1),
        "{line}"
    );
}
