//! A byte that is not UTF-8 is kept or named, wherever it comes in.

use crate::{
    binary::{Ran, command, feed, store_with},
    http::{Reply, Server},
};
use ptx_explorer_install::Tool;
use std::{io::Write, net::TcpStream};

const MODULE: &[u8] = b"target triple = \"nvptx64-nvidia-cuda\"\n\
    @text = addrspace(1) global [4 x i8] c\"caf\xe9\"\n\
    define ptx_kernel void @k() {\n  ret void\n}\n";
const PLACE: &str = "line 2, byte 43: 0xE9 is not UTF-8";

fn on(arguments: &str, input: &[u8]) -> Ran {
    store_with(Tool::Llvm(22));
    feed(&mut command(arguments), input)
}

#[test]
fn a_string_keeps_its_bytes_and_the_first_is_named() {
    for arguments in
        ["lower - --llvm 22", "check - --llvm 22", "matrix -", "link make --module - --llvm 22"]
    {
        let ran = on(arguments, MODULE);
        assert!(ran.code == 0 && ran.stderr.contains(PLACE), "{arguments}: {}", ran.stderr);
        assert!(!arguments.starts_with("lower") || ran.stdout.contains("{99, 97, 102, 233}"));
    }
}

#[test]
fn names_that_differ_in_such_a_byte_are_two() {
    let ran = on("check - --llvm 22", b"declare void @\"a\xe9\"()\ndeclare void @\"a\xe8\"()\n");
    assert_eq!(ran.code, 0, "{}", ran.stdout);
}

#[test]
fn one_that_inline_asm_puts_into_the_ptx_is_named() {
    let ir =
        "define void @f() {\n  call void asm sideeffect \"// caf\\E9\", \"\"()\n  ret void\n}\n";
    let ran = on("lower - --llvm 22", ir.as_bytes());
    assert!(ran.stderr.contains("0xE9, which is not UTF-8"), "{}", ran.stderr);
}

#[test]
fn what_cannot_keep_it_refuses_it() {
    for arguments in
        ["check - --fix", "tensor-map -", "run ../../core/lab/lessons/11-ring/kernel.ll --launch -"]
    {
        let ran = on(arguments, MODULE);
        assert_eq!((ran.code, &*ran.stdout), (2, ""), "{arguments}");
        assert!(ran.stderr.contains(PLACE), "{arguments}: {}", ran.stderr);
    }
    let half_a_pair = on("check -", b"\xff\xfe;\x00\x00\xd8;\x00");
    assert!(
        half_a_pair.code == 2 && half_a_pair.stderr.contains("UTF-16"),
        "{}",
        half_a_pair.stderr
    );

    let folder = tempfile::tempdir().unwrap();
    let mut import = command("link import - --links");
    let ran =
        feed(import.arg(folder.path().join("links")), b"\xef\xbb\xbf\n{\"link\": \"\xe9\"}\n");
    assert!(ran.stdout.contains("line 2: byte 11, 0xE9, is not UTF-8"), "{}", ran.stdout);
}

#[test]
fn the_server_refuses_it() {
    let (server, body) = (Server::with(""), b"{\"ir\": \"; caf\xe9\"}");
    let head = format!(
        "POST /api/lower HTTP/1.1\r\nhost: {}\r\nconnection: close\r\ncontent-type: application/json\r\n\
         content-length: {}\r\n\r\n",
        server.address,
        body.len()
    );
    let mut stream = TcpStream::connect(&server.address).unwrap();
    stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
    let reply = Reply::read(stream).unwrap();
    assert!(reply.status == 400 && reply.text().contains("line 1, byte 14"), "{}", reply.text());
}
