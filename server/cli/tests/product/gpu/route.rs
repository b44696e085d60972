//! `POST /api/gpu/run`

use super::{Double, add_launch, named};
use crate::http::{Reply, Server, eventually, is_alive};
use serde_json::json;
use std::net::TcpStream;

const RUN: &str = "POST /api/gpu/run";

fn serve(double: &Double, flags: &str) -> Server {
    Server::start(|command| double.behind(command).args(flags.split_whitespace()))
}

fn request(kernel: &str) -> String {
    json!({"ir": named(kernel), "llvm": 22, "launch": add_launch()}).to_string()
}

fn assert_adds(reply: &Reply) {
    assert_eq!(reply.json()["buffers"]["out"], "110000001200000003000000", "{}", reply.text());
}

/// Gives the client, and the process that is running its kernel.
fn hold_the_device(double: &Double, server: &Server) -> (TcpStream, u32) {
    let client = server.begin(RUN, &[], &request("endless")).unwrap();
    let launch = eventually("it is launched", || double.calls("launch").pop());
    (client, launch["process"].as_u64().unwrap() as u32)
}

#[test]
fn trouble_costs_only_its_own_run() {
    let double = Double::new();
    let server = serve(&double, "--gpu-time 2");
    assert_eq!(server.request("GET /api/gpu", "").1["devices"][0]["sm"], "sm_90");
    for (kernel, said) in [
        ("misaligned", r#""outcome":"fault""#),
        ("endless", r#""outcome":"limit""#),
        ("crashes", "died"),
    ] {
        assert!(server.send(RUN, &[], &request(kernel)).text().contains(said), "{kernel}");
        assert_adds(&server.send(RUN, &[], &request("add")));
    }
    let launches = double.calls("launch");
    assert!(launches.iter().all(|launch| !is_alive(launch["process"].as_u64().unwrap() as u32)));
}

#[test]
fn each_device_has_a_bounded_queue_and_a_client_that_leaves_frees_it() {
    let double = Double::new().with("DEVICES", 2);
    let server = serve(&double, "--gpu-time 3600");
    let (holder, process) = hold_the_device(&double, &server);
    let waiting = (1..=8).map(|count| {
        let client = server.begin(RUN, &[], &request("add")).unwrap();
        eventually("it waits", || {
            (server.health()["gpu_jobs"][0]["waiting"] == count)
                .then_some(client.try_clone().unwrap())
        })
    });
    let waiting: Vec<_> = waiting.collect();
    let refused = server.send(RUN, &[], &request("add"));
    assert_eq!((refused.status, refused.header("retry-after")), (503, Some("1")));
    assert_eq!(double.calls("launch").len(), 1);
    assert_adds(&server.send(RUN, &[], &request("add").replacen('{', r#"{"device": 1,"#, 1)));

    drop(holder);
    waiting.into_iter().for_each(|client| assert_adds(&Reply::read(client).unwrap()));
    assert!(!is_alive(process));
}

#[test]
fn no_kernel_outlives_the_server() {
    let double = Double::new();
    let server = serve(&double, "--gpu-time 3600");
    let (_client, process) = hold_the_device(&double, &server);
    server.signal("KILL");
    eventually("the kernel's process has gone", || (!is_alive(process)).then_some(()));
}

#[test]
fn only_the_operator_or_a_token_runs_kernels() {
    let (double, body) = (Double::new(), request("add"));
    let own = serve(&double, "");
    assert_eq!(own.health()["gpu_runs"], "on");
    assert_eq!(own.send(RUN, &["Origin: https://other.example"], &body).status, 403);
    assert_eq!(own.send(RUN, &["Host: other.example"], &body).status, 403);
    assert_eq!(own.send("GET /api/gpu/run", &[], "").status, 405);

    let shared = serve(&double, "--behind-proxy");
    assert_eq!(shared.health()["gpu_runs"], "off");
    assert_eq!(shared.send(RUN, &["Authorization: Bearer "], &body).status, 403);
    assert_eq!(shared.send("GET /api/gpu", &[], "").status, 403);

    let with_token = Server::start(|command| {
        double
            .behind(command)
            .arg("--behind-proxy")
            .env("PTX_EXPLORER_GPU_TOKEN", "a-token-of-this-test")
    });
    assert_eq!(with_token.health()["gpu_runs"], "token");
    assert_eq!(with_token.send(RUN, &[], &body).status, 401);
    assert_eq!(with_token.send(RUN, &["Authorization: Bearer a-token-of-this"], &body).status, 401);
    assert!(double.calls("launch").is_empty());
    assert_adds(&with_token.send(RUN, &["Authorization: Bearer a-token-of-this-test"], &body));
    assert!(!with_token.log().contains("a-token"));
}

#[test]
fn a_request_is_read_strictly_and_its_ptx_version_kept_unless_it_says_otherwise() {
    let double = Double::new().with("CUDA", 12_040);
    let server = serve(&double, "");
    let with = |fields: &str| {
        server.request(RUN, &request("add").replacen('{', &format!("{{{fields},"), 1))
    };
    assert_eq!(with(r#""ptx": 8.6"#).0, 409);
    assert_eq!(with(r#""ptx": 86, "fit_driver": true"#).1["gpu"]["ptx_version"], 84);
    assert_eq!(with(r#""repeats": 0"#).0, 400);
    let (status, body) = with(r#""launch_even_if_it_hangs": true"#);
    assert!(status == 400 && body["message"].as_str().unwrap().contains("unknown field"), "{body}");
}

#[test]
fn a_request_is_held_against_what_it_expects_and_reads_no_file() {
    let double = Double::new();
    std::fs::write(double.path("canary.bin"), "canarycanary").unwrap();
    let server = serve(&double, "");
    let send = |field: &str, contents| {
        let mut launch = add_launch();
        launch["buffers"]["out"][field] = contents;
        server.send(
            RUN,
            &[],
            &json!({"ir": named("add"), "llvm": 22, "launch": launch}).to_string(),
        )
    };
    for (field, file) in [("fill", "canary.bin".into()), ("expect", double.path("canary.bin"))] {
        let reply = send(field, json!({ "file": file }));
        assert!(reply.text().contains("only the command line reads"), "{}", reply.text());
        assert_eq!(reply.json()["buffers"], json!({}));
    }
    assert!(double.calls("launch").is_empty());
    let result = send("expect", json!([17, 18, 4])).json();
    assert_eq!(result["outcome"], "mismatch");
    assert_eq!(result["expectations"][0]["first"], json!({"index": 2, "found": 3, "expected": 4}));
}
