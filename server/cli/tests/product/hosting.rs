//! What a server needs in order to be left running.

use crate::{
    binary::{CRASH, ELECT, HANG, run, store_with},
    http::{Reply, Server, descendants, eventually, is_alive},
};
use ptx_explorer_install::Tool;
use serde_json::{Value, json};
use std::{fs, net::TcpStream};

fn lowering(ir: &str) -> String {
    store_with(Tool::Llvm(23));
    json!({"ir": ir, "llvm": 23}).to_string()
}

/// Returns once LLVM is at work on a module that it never finishes.
fn stall(server: &Server) -> (TcpStream, Vec<u32>) {
    let client = server.begin("POST /api/lower", &[], &lowering(HANG)).unwrap();
    let worker = || Some(descendants(server.child.id())).filter(|worker| worker.len() == 2);
    (client, eventually("a worker has started", worker))
}

fn until_gone(processes: &[u32]) {
    eventually("the worker has gone", || {
        (!processes.iter().any(|&one| is_alive(one))).then_some(())
    });
}

#[test]
fn a_worker_is_confined_and_has_none_of_the_servers_secrets() {
    let server =
        Server::start(|command| command.env("PTX_EXPLORER_GPU_TOKEN", "a-token-of-this-test"));
    for process in stall(&server).1 {
        let [status, variables] = ["status", "environ"]
            .map(|name| fs::read_to_string(format!("/proc/{process}/{name}")).unwrap());
        assert!(status.contains("NoNewPrivs:\t1") && status.contains("Seccomp:\t2"), "{status}");
        assert!(variables.contains("TMPDIR") && !variables.contains("TOKEN"), "{variables}");
    }
}

#[test]
fn a_client_that_leaves_takes_its_job_along() {
    let server = Server::with("--job-time 3600");
    let (client, worker) = stall(&server);
    assert_eq!(server.health()["jobs"], json!({"running": 1, "waiting": 0}));
    drop(client);
    until_gone(&worker);
    assert_eq!(server.send("POST /api/lower", &[], &lowering(ELECT)).status, 200);
}

#[test]
fn no_worker_outlives_the_server() {
    for signal in ["TERM", "INT", "KILL"] {
        let mut server = Server::with("--job-time 3600");
        let _client = (signal != "INT").then(|| stall(&server));
        assert_eq!(server.send("POST /api/lower", &[], &lowering(ELECT)).status, 200);
        let workers = descendants(server.child.id());
        assert!(workers.len() >= 2);
        server.signal(signal);
        assert_eq!(server.child.wait().unwrap().success(), signal != "KILL");
        if signal == "KILL" {
            until_gone(&workers);
        }
        assert!(!workers.iter().any(|&worker| is_alive(worker)), "{signal}");
    }
}

#[test]
fn a_full_queue_and_a_stalled_module_are_each_told() {
    let server = Server::with("--queue 0 --job-time 1");
    let count = std::thread::available_parallelism().unwrap().get().max(4) + 1;
    let request = lowering(HANG);
    let clients: Vec<_> =
        (0..count).map(|_| server.begin("POST /api/lower", &[], &request).unwrap()).collect();
    let replies = clients.into_iter().map(|client| Reply::read(client).unwrap());
    let (refused, taken): (Vec<_>, Vec<_>) = replies.partition(|reply| reply.status == 503);
    assert_eq!((refused.len(), refused[0].header("retry-after")), (1, Some("1")));
    // As a diagnostic if LLVM had its second, or as a refusal if the machine was too busy for that.
    assert!(taken.iter().all(|reply| reply.text().contains(r#""code":"time-out""#)));
}

#[test]
fn bodies_are_refused_by_their_stated_size_before_they_are_sent() {
    let server = Server::with("");
    assert_eq!(server.send("POST /api/lower", &["Content-Length: 99999999999"], "").status, 413);
    let begin = || server.begin("POST /api/lower", &["Content-Length: 16777216"], "{").unwrap();
    let unfinished: Vec<_> = (0..8).map(|_| begin()).collect();
    let status =
        |wanted| (server.send("POST /api/lower", &[], "{}").status == wanted).then_some(());
    let mut more = Vec::new();
    eventually("there is no room", || status(503).or_else(|| (more.push(begin()), None).1));
    drop((unfinished, more));
    eventually("there is room again", || status(400));
}

#[test]
fn an_answer_is_kept_but_a_crash_is_not_and_both_are_logged() {
    let server = Server::with("");
    let replies =
        [ELECT, ELECT, CRASH, CRASH].map(|ir| server.send("POST /api/lower", &[], &lowering(ir)));
    assert_eq!(
        replies.each_ref().map(|reply| reply.header("x-cache").unwrap()),
        ["miss", "hit", "miss", "miss"]
    );
    assert_eq!(replies[0].body, replies[1].body);
    assert!(server.health()["cache_bytes"].as_u64().unwrap() > replies[0].body.len() as u64);

    let log = eventually("the log is written", || {
        Some(server.log()).filter(|log| log.contains("/api/health"))
    });
    let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let lines: Vec<_> = lines.filter(|line| line["span"]["path"] == "/api/lower").collect();
    assert_eq!(lines.len(), 4);
    assert_eq!(
        [&lines[1]["status"], &lines[1]["cache"], &lines[1]["span"]["client"]],
        [&json!(200), &json!("hit"), &json!("127.0.0.1")]
    );
    assert!(!log.contains("elect"));
}

#[test]
fn files_are_compressed_and_never_change_at_their_address() {
    let site = tempfile::tempdir().unwrap();
    fs::write(site.path().join("index.html"), r#"<script src="start.js"></script>"#).unwrap();
    let start = |script: &str| {
        fs::write(site.path().join("start.js"), script).unwrap();
        let server = Server::start(|command| command.arg("--site").arg(site.path()));
        let index = server.send("GET /", &[], "");
        assert_eq!(index.header("cache-control"), Some("no-cache"));
        let policy = index.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("'unsafe-"));
        (server, format!("GET /{}", index.text().split('"').nth(1).unwrap()))
    };
    let (server, old) = start("one");
    let script = server.send(&old, &["Accept-Encoding: br, gzip;q=0.5"], "");
    assert_eq!(script.header("content-encoding"), Some("gzip"));
    assert!(script.header("cache-control").unwrap().contains("immutable"));
    assert_eq!(server.send(&old, &["Accept-Encoding: gzip;q=0"], "").text(), "one");
    let known = format!("If-None-Match: {}", script.header("etag").unwrap());
    assert_eq!(server.send("GET /start.js", &[&known], "").status, 304);

    let (server, new) = start("two");
    assert_eq!(server.send(&new, &[], "").text(), "two");
    assert_eq!(server.send(&old, &[], "").status, 404);
    assert_eq!(server.send("GET /start.js", &[&known], "").text(), "two");
}

#[test]
fn the_description_has_every_route_and_the_fields_that_are_sent() {
    let server = Server::with("--offline");
    let description = server.request("GET /api/openapi.json", "").1;
    let resolve = |reference: &str| description.pointer(&reference[1..]).expect(reference);
    for reference in description.to_string().split(r#""$ref":""#).skip(1) {
        resolve(reference.split('"').next().unwrap());
    }
    let manual = include_str!("../../../../docs/guide/server.md");
    for (path, operations) in description["paths"].as_object().unwrap() {
        for method in operations.as_object().unwrap().keys() {
            let route = format!("{} {path}", method.to_uppercase());
            assert!(manual.contains(&route), "the manual lacks {route}");
            assert!(
                !server
                    .send(&route.replace(['{', '}'], ""), &[], "")
                    .text()
                    .contains("no such file or route")
            );
        }
    }
    let fields = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let answer = &description["paths"]["/api/health"]["get"]["responses"]["200"];
    let schema = resolve(answer["content"]["application/json"]["schema"]["$ref"].as_str().unwrap());
    assert_eq!(fields(&schema["properties"]), fields(&server.health()));
    let schemas = &description["components"]["schemas"];
    assert_eq!(schemas["LowerRequest"]["required"], json!(["ir"]));
    for (answer, name) in [("LowerResponse", "Diagnostic"), ("GpuResult", "Finding")] {
        let reference = &schemas[answer]["properties"]["diagnostics"]["items"]["$ref"];
        assert_eq!(*reference, format!("#/components/schemas/{name}"));
    }
}

#[test]
fn it_tells_its_registries_and_completes_its_commands() {
    let version = run("--version").stdout;
    assert!(version.contains("LLVM 15.0.7, 16.0.6") && version.contains("22.1.2"), "{version}");
    let script = run("completions bash").stdout
        + "COMP_WORDS=(ptx-explorer serve --beh); COMP_CWORD=2
           $(complete -p ptx-explorer | sed 's/.*-F //; s/ .*//') ptx-explorer --beh serve
           echo ${COMPREPLY[@]}";
    let completed = crate::binary::feed(&mut std::process::Command::new("bash"), script.as_bytes());
    assert_eq!(completed.stdout, "--behind-proxy\n", "{}", completed.stderr);
}
