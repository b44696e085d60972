//! Bash stands in for a tool that does as its input says. Each script is first seen to work
//! unconfined, on a file or a listener of the test's own.

use super::*;
use crate::Stop;
use std::{fs, net::TcpListener, os::unix::process::ExitStatusExt, thread};

fn bash(script: &str) -> Command {
    let mut command = Command::new("/bin/bash");
    command.args(["-c", script]).stdin(Stdio::null());
    command
}

fn confined(script: &str, seconds: u64) -> io::Result<Output> {
    confined_output(&mut bash(script), tempfile::tempdir()?.path(), Duration::from_secs(seconds))
}

fn assert_only_confinement_stops(script: &str) {
    assert!(bash(script).output().unwrap().status.success(), "{script}");
    let is_enforced = !confinement_gaps().iter().any(|gap| gap.contains("does not enforce"));
    assert!(is_enforced, "this test needs a kernel with Landlock and seccomp");
    let output = confined(&format!("echo started; {script}"), 10).unwrap();
    assert!(output.stdout == b"started\n" && !output.status.success(), "{script}: {output:?}");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(said.contains("denied") || said.contains("not permitted"), "{script}: {output:?}");
}

#[test]
fn a_tool_has_its_scratch_folder_and_no_other_file() {
    let output = confined("echo hello > note && read word < note && echo $word", 10).unwrap();
    assert_eq!(output.stdout, b"hello\n", "{output:?}");

    let elsewhere = tempfile::tempdir().unwrap();
    let file = elsewhere.path().join("private");
    fs::write(&file, "private\n").unwrap();
    assert_only_confinement_stops(&format!("read word < {}", file.display()));
    assert_only_confinement_stops(&format!("echo more >> {}", file.display()));
    assert_only_confinement_stops(&format!("echo new > {}.new", file.display()));
    assert_only_confinement_stops("/bin/true");
}

#[test]
fn a_tool_has_no_network() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    assert_only_confinement_stops(&format!("echo > /dev/tcp/127.0.0.1/{port}"));
    let socket = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = socket.local_addr().unwrap().port();
    assert_only_confinement_stops(&format!("echo > /dev/udp/127.0.0.1/{port}"));
}

#[test]
fn a_tool_sees_only_the_variables_that_it_is_given() {
    let scratch = tempfile::tempdir().unwrap();
    let mut command = bash("echo ${CARGO_MANIFEST_DIR-unset} $GIVEN");
    assert!(!command.env("GIVEN", "given").output().unwrap().stdout.starts_with(b"unset"));
    let output = confined_output(&mut command, scratch.path(), Duration::from_secs(10)).unwrap();
    assert_eq!(output.stdout, b"unset given\n");
}

#[test]
fn a_tool_that_never_ends_is_ended() {
    const FOR_EVER: &str = "while :; do :; done";
    assert_eq!(confined(FOR_EVER, 1).unwrap().status.signal(), Some(libc::SIGXCPU));

    let stop = Stop::default();
    let stopped = thread::scope(|scope| {
        let run = scope.spawn(|| stop.watching(|| confined(FOR_EVER, 600)));
        stop.set();
        run.join().unwrap()
    });
    assert!(stopped.unwrap_err().to_string().contains("stopped"));
}
