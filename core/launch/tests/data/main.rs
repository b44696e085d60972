//! What a buffer holds at the start, and what it is held against at the end.

mod arrays;
mod expect;
mod fills;

use ptx_explorer_launch::{Buffer, Launch};
use serde_json::{Value, json};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../samples/arrays/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// With this one buffer, `b`. `read` gives its files.
fn launch_with(buffer: Value, read: impl Fn(&str) -> Vec<u8>) -> Result<Launch, String> {
    let text = json!({"buffers": {"b": buffer}}).to_string();
    let mut launch = Launch::unchecked(&text).map_err(|error| error.0)?;
    let checked = launch.read_files(|name, _| Ok(read(name))).and_then(|()| launch.check());
    checked.map(|()| launch).map_err(|error| error.0)
}

fn buffer(buffer: Value) -> Result<Buffer, String> {
    Ok(launch_with(buffer, sample)?.buffers["b"].clone())
}

fn values(buffer: &Buffer) -> Vec<f64> {
    let (element, count) = (buffer.element(), buffer.length().unwrap() as usize);
    element.each(&buffer.bytes().unwrap()).take(count).map(|bits| element.value_of(bits)).collect()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, String>, cause: &str) {
    let error = result.unwrap_err();
    assert!(error.contains(cause), "{error}");
}
