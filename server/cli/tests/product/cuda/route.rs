//! `POST /api/compile`, and the compiler's installation.

use super::places;
use crate::{
    binary::store_with,
    http::{Server, eventually},
};
use ptx_explorer_install::Tool;
use serde_json::json;

#[test]
fn a_source_is_compiled_once() {
    store_with(Tool::Cuda);
    let server = Server::with("");
    let body = json!({"source": "#define A 1\n#define A 2\n#error  é  stop"}).to_string();
    let answer = server.request("POST /api/compile", &body).1;
    assert_eq!(places(&answer), ["warning 2:1", "error 3:2"]);

    let source = "\u{feff}__global__ void k(int* p) {\r\n  int unused;\r\n  *p = N;\r\n}\r\n";
    let body = json!({"source": source, "sm": "sm_100a", "defines": ["N=4242"]}).to_string();
    let [first, again] = [(); 2].map(|()| server.send("POST /api/compile", &[], &body));
    assert_eq!((first.header("x-cache"), again.header("x-cache")), (Some("miss"), Some("hit")));
    let answer = first.json();
    assert_eq!(places(&answer), ["warning 2:7"]);
    assert_eq!(answer["compiler"], Tool::Cuda.title());
    for wanted in [".target sm_100a", "4242", ".file\t1 \"kernel.cu\"", ".loc\t1 3 3"] {
        assert!(answer["ptx"].as_str().unwrap().contains(wanted), "{wanted} in {answer}");
    }
}

#[test]
fn a_source_without_end_is_stopped() {
    store_with(Tool::Cuda);
    // Each macro doubles the one before, and none leaves any text.
    let doubling = (1..60).map(|at| format!("#define M{at} M{0} M{0}\n", at - 1));
    let endless = json!({"source": format!("#define M0\n{}M59", String::from_iter(doubling))});
    let answer = Server::with("--job-time 1").request("POST /api/compile", &endless.to_string()).1;
    // On a busy machine, the job's time by the clock may be up first.
    let ending = answer.pointer("/diagnostics/0").unwrap_or(&answer);
    assert_eq!(ending["code"], "time-out", "{answer}");
}

#[test]
fn a_bad_request_is_refused_and_a_missing_compiler_is_offered() {
    let home = tempfile::tempdir().unwrap();
    // A mirror that has nothing: another server of ours, which also may install nothing.
    let mirror = Server::with("--offline");
    assert_eq!(mirror.request("POST /api/compiler", "").0, 403);
    let server = Server::start(|command| {
        let mirror = format!("http://{}", mirror.address);
        command.env("PTX_EXPLORER_HOME", home.path()).env("PTX_EXPLORER_MIRROR", mirror)
    });
    for (body, status, said) in [
        (json!({"source": "", "includes": ["."]}), 400, "unknown field"),
        (json!({"source": "", "sm": "sm_52"}), 400, "does not compile for sm_52"),
        (json!({"source": "", "defines": ["A\n#include <a>"]}), 400, "defines no macro"),
        (json!({"source": "", "defines": ["-include"]}), 400, "defines no macro"),
        (json!({"source": "", "defines": ["A".repeat(1 << 17)]}), 413, "64 KiB"),
        (json!({"source": ""}), 409, "toolchain install cuda"),
    ] {
        let (got, answer) = server.request("POST /api/compile", &body.to_string());
        assert!(got == status && answer["message"].as_str().unwrap().contains(said), "{answer}");
    }
    assert_eq!(server.health()["compiler"]["state"], "missing");
    assert_eq!(server.request("POST /api/compiler", "").0, 200);
    let ended = eventually("the download has failed", || {
        Some(server.request("GET /api/compiler", "").1).filter(|now| now["state"] != "installing")
    });
    assert!(ended["state"] == "failed" && ended["message"].to_string().contains("404"), "{ended}");
}
