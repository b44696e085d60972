//! The routes of `serve`.

use crate::{
    binary::{CRASH, ELECT, store_with},
    http::Server,
};
use ptx_explorer_install::Tool;
use serde_json::{Value, json};
use std::{thread, time::Duration};

#[test]
fn crashes_and_refusals_cost_no_other_request() {
    store_with(Tool::Llvm(22));
    let server = Server::start(|command| command);
    thread::scope(|scope| {
        for client in 0..6 {
            let server = &server;
            scope.spawn(move || {
                for round in 0..12 {
                    let name = format!("f{client}_{round}");
                    let (ir, sm) = [(ELECT, "sm_90a"), (CRASH, "sm_90a"), (ELECT, "sm_80")][(client + round) % 3];
                    let (status, body) = server.lower(json!({"ir": ir.replace("@f", &format!("@{name}")), "llvm": 22, "sm": sm, "ptx": 86}));
                    assert_eq!(status, 200, "{body}");
                    if (ir, sm) == (ELECT, "sm_90a") {
                        assert!(body["ptx"].as_str().unwrap().contains(&format!("{name}(")), "{body}");
                        assert_eq!(body["diagnostics"], json!([]));
                    } else {
                        assert_eq!((&body["ptx"], &body["diagnostics"][0]["severity"]), (&Value::Null, &json!("error")));
                    }
                }
            });
        }
    });
}

#[test]
fn a_bad_request_gets_a_4xx_with_a_message() {
    let server = Server::start(|command| command);
    for (route, body, status, said) in [
        ("POST /api/lower", "{", 400, "not a lowering request"),
        ("POST /api/lower", "{}", 400, "missing field `ir`"),
        ("POST /api/lower", r#"{"ir": "", "llvm": 3}"#, 400, "LLVM 3 is not among"),
        ("POST /api/lower", r#"{"ir": "", "sm": "sm_90a -help"}"#, 400, "is not an sm"),
        ("POST /api/lower", r#"{"ir": "", "llvm": 15, "ptx": 86}"#, 400, "does not know PTX 8.6"),
        ("POST /api/lower", &" ".repeat((16 << 20) + 1), 413, "16 MiB"),
        ("GET /api/lower", "", 405, "GET"),
        ("GET /api/toolchains/newest", "", 400, "not among the shipped releases"),
        ("GET /../Cargo.toml", "", 404, "no such file"),
    ] {
        let (got, body) = server.request(route, body);
        assert_eq!(got, status, "{body}");
        assert!(body["message"].as_str().unwrap().contains(said), "{body}");
    }
}

#[test]
fn a_missing_llvm_is_offered_and_a_failed_download_is_reported() {
    let home = tempfile::tempdir().unwrap();
    // A mirror that has nothing: another server of ours.
    let mirror = Server::start(|command| command);
    let server = Server::start(|command| {
        command
            .env("PTX_EXPLORER_HOME", home.path())
            .env("PTX_EXPLORER_MIRROR", format!("http://{}", mirror.address))
    });
    let (status, body) = server.lower(json!({"ir": ELECT, "llvm": 20}));
    assert_eq!((status, &body["code"]), (409, &json!("not-installed")));
    let health = server.request("GET /api/health", "").1;
    assert_eq!(
        (&health["can_install"], &health["toolchains"][5]["state"]),
        (&json!(true), &json!("missing"))
    );
    assert_eq!(server.request("POST /api/toolchains/20", "").0, 200);
    let mut states = (0..600).map(|_| {
        thread::sleep(Duration::from_millis(100));
        server.request("GET /api/toolchains/20", "").1
    });
    let ended = states.find(|toolchain| toolchain["state"] != "installing").unwrap();
    assert_eq!(ended["state"], "failed");
    assert!(ended["message"].as_str().unwrap().contains("404"), "{ended}");

    let offline = Server::start(|command| command.arg("--offline"));
    assert_eq!(offline.request("POST /api/toolchains/20", "").0, 403);
}
