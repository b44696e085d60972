//! A conda channel on the loopback interface that serves one package, well or badly.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use ring::digest::{SHA256, digest};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::pins::{Archive, Pins};

pub const FILE: &str = "demo-1.0-0.conda";
pub const PROGRAM: &str = "the program";

#[derive(Clone, Copy)]
pub enum Reply {
    Whole,
    /// Half of the body that its header promises.
    Truncated,
    /// Half of the body, with a header to match.
    Short,
    Corrupt,
    Status(u16),
}

pub struct Channel {
    pub url: String,
    pub pins: Pins,
    requests: Arc<AtomicUsize>,
}

impl Channel {
    /// Gives these replies in turn, and the last one from then on.
    pub fn serve(replies: &'static [Reply]) -> Channel {
        Channel::serve_package(replies, package())
    }

    pub fn serve_package(replies: &'static [Reply], package: Vec<u8>) -> Channel {
        let pins = Pins {
            keep: vec!["bin/*".into()],
            packages: vec![Archive {
                file: format!("linux-64/{FILE}"),
                sha256: hex::encode(digest(&SHA256, &package)),
                size: package.len() as u64,
            }],
            ..Pins::default()
        };
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/forge/", listener.local_addr().unwrap());
        let requests = Arc::new(AtomicUsize::new(0));
        let count = Arc::clone(&requests);
        thread::spawn(move || {
            for stream in listener.incoming() {
                let turn = count.fetch_add(1, Ordering::SeqCst).min(replies.len() - 1);
                answer(stream.unwrap(), replies[turn], package.clone());
            }
        });
        Channel { url, pins, requests }
    }

    pub fn requests(&self) -> usize {
        self.requests.load(Ordering::SeqCst)
    }
}

fn answer(mut stream: TcpStream, reply: Reply, mut body: Vec<u8>) {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let found = head[0] == format!("GET /forge/linux-64/{FILE} HTTP/1.1");
    let (mut status, mut length) = (if found { 200 } else { 404 }, body.len());
    match reply {
        Reply::Whole => {}
        Reply::Truncated => body.truncate(length / 2),
        Reply::Short => {
            length /= 2;
            body.truncate(length);
        }
        Reply::Corrupt => body[length / 2] ^= 1,
        Reply::Status(code) => status = code,
    }
    let head =
        format!("HTTP/1.1 {status} -\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n");
    // The client hangs up early on an error status.
    let _ = stream.write_all(&[head.as_bytes(), &body].concat());
}

fn package() -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (path, text) in [("bin/demo", PROGRAM), ("share/manual", "not wanted")] {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        header.set_mode(0o755);
        tar.append_data(&mut header, path, text.as_bytes()).unwrap();
    }
    conda_package(tar)
}

pub fn conda_package(tar: tar::Builder<Vec<u8>>) -> Vec<u8> {
    let content = compress_to_vec(&*tar.into_inner().unwrap(), CompressionLevel::Uncompressed);

    let mut zip = rawzip::ZipArchiveWriter::new(Vec::new());
    let (mut entry, config) = zip.new_file("pkg-demo-1.0-0.tar.zst").start().unwrap();
    let mut writer = config.wrap(&mut entry);
    writer.write_all(&content).unwrap();
    let (_, descriptor) = writer.finish().unwrap();
    entry.finish(descriptor).unwrap();
    zip.finish().unwrap()
}
