//! A short link that was acknowledged is never lost.

use crate::{
    binary::{PROGRAM, command, feed, run},
    http::{Reply, Server, eventually},
};
use serde_json::json;
use std::{fs, path::Path, process::Command, sync::Mutex, thread};

const LINK: &str = "#v=1&llvm=22&sm=sm_90a&ptx=8.6&name=elect.sync";

fn on(file: &Path) -> Server {
    Server::start(|command| command.arg("--links").arg(file))
}

/// `None` if no whole answer came.
fn shorten(server: &Server, link: &str) -> Option<Reply> {
    let sent = server.begin("POST /api/links", &[], &json!({ "link": link }).to_string());
    sent.and_then(Reply::read).ok().filter(|reply| reply.body.ends_with(b"}"))
}

fn id(reply: &Reply) -> String {
    reply.json()["id"].as_str().unwrap_or_else(|| panic!("{}", reply.text())).into()
}

fn assert_all_open(server: &Server, kept: &[(String, String)]) {
    for (id, link) in kept {
        assert_eq!(server.request(&format!("GET /api/links/{id}"), "").1["link"], json!(link));
    }
}

#[test]
fn a_link_has_one_name_everywhere_and_a_title() {
    let server = Server::with("--behind-proxy --public-url https://ptx.example/tools");
    let short = shorten(&server, &format!("http://localhost:1/{LINK}")).unwrap();
    // The first 80 bits of its SHA-256, in base 32.
    assert_eq!(id(&short), "m64askhkp3sruncc");
    assert_eq!(short.json()["url"], "https://ptx.example/tools/s/m64askhkp3sruncc");
    assert_eq!(id(&shorten(&Server::with(""), LINK).unwrap()), id(&short));

    let page = server.send(&format!("GET /s/{}", id(&short)), &[], "").text();
    assert!(page.contains(r#"<meta property="og:title" content="elect.sync"#), "{page}");
    assert!(page.contains(&format!("url=../{}", LINK.replace('&', "&amp;"))), "{page}");
    let missing = server.send(&format!("GET /s/{}", &id(&short)[..9]), &[], "");
    assert!(missing.status == 404 && missing.text().contains("cut off"));
}

#[test]
fn a_database_of_version_1_opens_whole() {
    let (samples, folder) = (Path::new("../../samples/links"), tempfile::tempdir().unwrap());
    let file = folder.path().join("links.sqlite");
    fs::copy(samples.join("short-links-v1.sqlite"), &file).unwrap();
    let links = fs::read_to_string(samples.join("forever.jsonl")).unwrap();
    let mut kept = Vec::new();
    for (id, line) in
        ["xvwg4whx7lvpumin", "ywj7mfalfj3yme5u", "kbmsjixernmrgfay"].into_iter().zip(links.lines())
    {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        let (_, fields) = line["link"].as_str().unwrap().split_once('#').unwrap();
        kept.push((id.to_owned(), format!("#{fields}")));
    }
    assert_all_open(&on(&file), &kept);
}

#[test]
fn a_links_text_stays_text_and_what_is_no_link_is_refused() {
    let server = Server::with("");
    let marked = shorten(&server, r#"#v=1&name=a"><b>'&q="><b>"#).unwrap();
    let page = server.send(&format!("GET /s/{}", id(&marked)), &[], "").text();
    assert!(page.contains("a&quot;&gt;&lt;b&gt;") && !page.contains("<b>"), "{page}");

    let long = format!("#v=1&q={}", "a".repeat(512 << 10));
    for (link, status) in
        [("https://other.example/", 400), ("#v=1&q=a b", 400), ("#v=1&sm=%9", 400), (&long, 413)]
    {
        assert_eq!(shorten(&server, link).unwrap().status, status);
    }
    let newer = "#v=99&hologram=1";
    assert_eq!(shorten(&server, newer).unwrap().json()["link"], newer);
}

#[test]
fn killing_the_server_under_load_loses_no_acknowledged_link() {
    let folder = tempfile::tempdir().unwrap();
    let (file, kept) = (folder.path().join("links.sqlite"), Mutex::new(Vec::new()));
    for round in 1..=5 {
        let server = on(&file);
        thread::scope(|scope| {
            for client in 0..8 {
                let (server, kept) = (&server, &kept);
                scope.spawn(move || {
                    for turn in 0.. {
                        let link = format!(
                            "{LINK}&q={round}-{client}-{turn}{}",
                            "x".repeat(turn * 997 % 9000)
                        );
                        let Some(reply) = shorten(server, &link) else { return };
                        let id = id(&reply);
                        kept.lock().unwrap().push((id, link));
                    }
                });
            }
            eventually("links are kept", || {
                (kept.lock().unwrap().len() > 40 * round).then_some(())
            });
            server.signal("KILL");
        });
    }
    assert_all_open(&on(&file), &kept.into_inner().unwrap());
}

/// Keeps links until the server refuses, then opens them there and from a copy of its files.
fn fill(server: &Server, folder: &Path) {
    let mut kept = Vec::new();
    let refusal = (0..100).find_map(|turn| {
        let link = format!("{LINK}&q={turn}{}", "x".repeat(20_000));
        let reply = shorten(server, &link).unwrap();
        (reply.status == 200).then(|| kept.push((id(&reply), link))).is_none().then_some(reply)
    });
    let refusal = refusal.unwrap();
    assert_eq!((refusal.status, &refusal.json()["code"]), (507, &json!("full")));
    assert!(kept.len() > 3);
    assert_all_open(server, &kept);

    let copy = tempfile::tempdir().unwrap();
    for file in fs::read_dir(format!("/proc/{}/root{}", server.child.id(), folder.display()))
        .unwrap()
        .flatten()
    {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    let roomy = on(&copy.path().join("links.sqlite"));
    assert_all_open(&roomy, &kept);
    assert_eq!(shorten(&roomy, LINK).unwrap().status, 200);
}

#[test]
fn a_full_disk_refuses_new_links_and_keeps_the_old() {
    let folder = tempfile::tempdir().unwrap();
    let after = |program: &[&str], script: &str| {
        let mut command = Command::new(program[0]);
        command.args(&program[1..]).args(["-c", script, PROGRAM]).arg(folder.path());
        command
    };
    let serve = r#"exec "$0" serve --port 0 --links "$1/links.sqlite""#;
    let limited = format!("trap '' XFSZ; ulimit -f 256; {serve}");
    fill(&Server::spawn(&mut after(&["bash"], &limited)), folder.path());

    // A real small disk, where a user may mount one that only they see.
    let (private, mount) = (
        ["unshare", "--map-root-user", "--mount", "bash"],
        r#"mount -t tmpfs -o size=256k small "$1""#,
    );
    if after(&private, mount).output().is_ok_and(|output| output.status.success()) {
        fill(&Server::spawn(&mut after(&private, &format!("{mount} && {serve}"))), folder.path());
    }
}

#[test]
fn links_move_to_another_server_under_the_same_names() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
    let (from, to) = (on(&old), on(&new));
    let links = (0..3).map(|turn| format!("{LINK}&q={turn}"));
    let kept: Vec<_> = links.map(|link| (id(&shorten(&from, &link).unwrap()), link)).collect();
    let exported = run(&format!("link export --links {}", old.display())).stdout;
    let import =
        |text: &str| feed(command("link import - --json --links").arg(&new), text.as_bytes());

    let damaged = import(&(exported.replace("q=1", "q=7") + "{\"format\": 1, \"id\": \"cut"));
    assert_eq!((damaged.code, &damaged.json()["added"]), (1, &json!(2)));
    assert_eq!(damaged.json()["problems"].as_array().unwrap().len(), 2);
    let saved_on_windows = import(&format!("\u{feff}{}\r\n", exported.replace('\n', "\r\n")));
    assert_eq!(saved_on_windows.json(), json!({"added": 1, "known": 2, "problems": []}));
    assert_all_open(&to, &kept);
}

#[test]
fn a_file_that_is_no_database_of_ours_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [notes, newer] = ["notes", "newer"].map(|name| folder.path().join(name));
    fs::write(&notes, "notes\n".repeat(100)).unwrap();
    rusqlite::Connection::open(&newer).unwrap().pragma_update(None, "user_version", 2).unwrap();
    for (file, said) in [(notes, "not a database"), (newer, "format 2")] {
        let before = fs::read(&file).unwrap();
        assert!(shorten(&on(&file), LINK).unwrap().text().contains(said));
        assert_eq!(fs::read(&file).unwrap(), before);
    }
}
