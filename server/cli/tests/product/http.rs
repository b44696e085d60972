//! Runs `serve`, and talks to it with no client in between that would mend a request.

use crate::binary::command;
use serde_json::Value;
use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};
use tempfile::TempDir;

pub struct Server {
    pub child: Child,
    pub address: String,
    /// Has its log, and its short links unless the test puts them elsewhere.
    folder: TempDir,
}

pub struct Reply {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn read(mut stream: TcpStream) -> io::Result<Self> {
        let mut bytes = Vec::new();
        // A server that refuses a body may close before it has read it all.
        let _ = stream.read_to_end(&mut bytes);
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n");
        let (head, body) = bytes.split_at(end.ok_or(io::ErrorKind::UnexpectedEof)? + 4);
        let head = String::from_utf8_lossy(head).into_owned();
        Ok(Self { status: head[9..12].parse().unwrap(), head, body: body.into() })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|e| panic!("{e}: {}", self.text()))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// Fails if `look` finds nothing in two minutes.
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let mut looks =
        (0..6000).map(|_| look().or_else(|| (thread::sleep(Duration::from_millis(20)), None).1));
    looks.find_map(|found| found).unwrap_or_else(|| panic!("waited in vain until {what}"))
}

/// A process's state and parent.
fn stat(process: u32) -> Option<(char, u32)> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let mut fields = stat.rsplit_once(") ")?.1.split(' ');
    Some((fields.next()?.chars().next()?, fields.next()?.parse().ok()?))
}

pub fn is_alive(process: u32) -> bool {
    stat(process).is_some_and(|(state, _)| state != 'Z')
}

pub fn descendants(of: u32) -> Vec<u32> {
    let all = fs::read_dir("/proc").unwrap().flatten();
    let all = all.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let children = all.filter(|&process| stat(process).is_some_and(|(_, parent)| parent == of));
    children.flat_map(|child| [vec![child], descendants(child)].concat()).collect()
}

impl Server {
    pub fn start(configure: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        Self::spawn(configure(&mut command("serve --port 0")))
    }

    pub fn with(flags: &str) -> Self {
        Self::start(|command| command.args(flags.split_whitespace()))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut child = command
            .env("PTX_EXPLORER_LINKS", folder.path().join("links.sqlite"))
            .stdout(Stdio::piped())
            .stderr(File::create(folder.path().join("log")).unwrap())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split_once("http://").unwrap_or_default().1.trim().trim_end_matches('/');
        let server = Self { address: address.into(), child, folder };
        assert!(!address.is_empty(), "{}", server.log());
        server
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Sends a request and leaves its answer unread. `Host` and `Content-Length` are added if
    /// `headers` lacks them.
    pub fn begin(&self, route: &str, headers: &[&str], body: &str) -> io::Result<TcpStream> {
        let usual = [format!("Host: {}", self.address), format!("Content-Length: {}", body.len())];
        let is_given = |usual: &&str| headers.iter().any(|given| given.starts_with(&usual[..5]));
        let usual = usual.iter().map(String::as_str).filter(|usual| !is_given(usual));
        let lines: Vec<_> = usual.chain(headers.iter().copied()).collect();
        let request = format!(
            "{route} HTTP/1.1\r\n{}\r\nConnection: close\r\n\r\n{body}",
            lines.join("\r\n")
        );
        let mut stream = TcpStream::connect(&self.address)?;
        // A server that refuses a body may close before it has all been sent.
        let _ = stream.write_all(request.as_bytes());
        Ok(stream)
    }

    pub fn send(&self, route: &str, headers: &[&str], body: &str) -> Reply {
        self.begin(route, headers, body).and_then(Reply::read).unwrap()
    }

    pub fn request(&self, route: &str, body: &str) -> (u16, Value) {
        let reply = self.send(route, &[], body);
        (reply.status, reply.json())
    }

    pub fn lower(&self, body: Value) -> (u16, Value) {
        self.request("POST /api/lower", &body.to_string())
    }

    pub fn health(&self) -> Value {
        self.request("GET /api/health", "").1
    }

    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }
}
