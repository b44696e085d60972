//! Who may use a server, and how often.

use crate::{binary::run, http::Server};
use serde_json::json;

fn assert_statuses(server: &Server, cases: &[(&[&str], u16)]) {
    for (headers, status) in cases {
        assert_eq!(server.send("GET /api/health", headers, "").status, *status, "{headers:?}");
    }
}

#[test]
fn the_operators_own_server_refuses_other_sites_and_proxies() {
    let server = Server::with("--public-url https://site.example/ptx");
    assert_statuses(
        &server,
        &[
            (&["Host: localhost:1", "Origin: http://localhost:1"], 200),
            (&["Host: [::1]:1"], 200),
            (&["Host: localhost:1", "Origin: http://localhost:2"], 403),
            (&["Host: localhost:1", "Origin: null"], 403),
            (&["Host: localhost:1", "Origin: https://site.example"], 403),
            (&["Host: other.example", "Origin: http://other.example"], 403),
            (&["Host: site.example"], 403),
            (&["Host: localhost.other.example"], 403),
            (&["X-Forwarded-For: 192.0.2.1"], 403),
        ],
    );
    assert_eq!(server.health()["public_url"], "https://site.example/ptx/");
}

#[test]
fn a_shared_server_answers_to_its_names_and_downloads_for_nobody() {
    let server =
        Server::with("--behind-proxy --public-url https://ptx.example --allow-host Other.example");
    assert_statuses(
        &server,
        &[
            (
                &["Host: ptx.example", "Origin: https://ptx.example", "X-Forwarded-For: 192.0.2.1"],
                200,
            ),
            (&["Origin: https://ptx.example"], 200),
            (&["Host: other.example:8080"], 200),
            (&["Host: third.example"], 403),
            (&["Host: ptx.example", "Origin: https://third.example"], 403),
        ],
    );
    assert_eq!(server.health()["can_install"], false);
    let (status, body) = server.request("POST /api/toolchains/20", "");
    assert_eq!(status, 403);
    assert!(body["message"].as_str().unwrap().contains("toolchain install 20"), "{body}");
}

#[test]
fn an_allowed_origin_may_read_answers_and_refusals() {
    let server = Server::with("--allow-origin https://site.example/ptx/");
    let allowed = |route, origin| {
        let headers = [origin, "Access-Control-Request-Method: POST"];
        server.send(route, &headers, "").header("access-control-allow-origin").map(str::to_owned)
    };
    for route in ["OPTIONS /api/lower", "POST /api/lower", "GET /api/health"] {
        assert_eq!(allowed(route, "Origin: https://site.example").unwrap(), "https://site.example");
        assert_eq!(allowed(route, "Origin: https://site.example.org"), None);
    }
    assert_statuses(
        &server,
        &[(&["Origin: https://site.example"], 200), (&["Origin: http://site.example"], 403)],
    );
}

#[test]
fn each_client_has_a_rate_of_its_own() {
    let server = Server::with("--behind-proxy --rate 1");
    let post =
        |from: &str| server.send("POST /api/lower", &[&format!("X-Forwarded-For: {from}")], "{}");
    // What a client claims comes before what the proxy saw.
    let mut replies = (0..200).map(|claimed| post(&format!("198.51.100.{claimed}, 192.0.2.1")));
    assert!(replies.by_ref().take(10).all(|reply| reply.status == 400));
    let refusal = replies.find(|reply| reply.status != 400).unwrap();
    assert_eq!((refusal.status, refusal.header("retry-after")), (429, Some("1")));
    assert_eq!(refusal.json()["code"], json!("too-often"));
    assert_eq!(post("192.0.2.2").status, 400);
}

#[test]
fn a_setting_that_cannot_work_is_refused_at_the_start() {
    for (flags, said) in [
        ("--public-url ptx.example", "write it as https://"),
        ("--allow-origin *", "write it as https://"),
        ("--allow-host ptx.example", "for a shared server"),
        ("--rate 0", "--rate"),
    ] {
        let ran = run(&format!("serve --port 0 {flags}"));
        assert!(ran.code == 2 && ran.stderr.contains(said), "{flags}: {}", ran.stderr);
    }
}
