//! The socket's framing: a length, then JSON. Reads take no byte past a frame, for the next frame
//! may be another process's.

use crate::{Reply, limits::FRAME_BYTES};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    io::{self, Read, Write},
    os::unix::net::UnixStream,
};

#[derive(Serialize, Deserialize)]
pub enum Event {
    /// libLLVM could not be loaded.
    Unusable(String),
    Done(Reply),
}

pub fn encode(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; 8];
    serde_json::to_writer(&mut bytes, value)?;
    let length = bytes.len() as u64 - 8;
    bytes[..8].copy_from_slice(&length.to_le_bytes());
    Ok(bytes)
}

pub fn write(mut socket: &UnixStream, value: &impl Serialize) -> io::Result<()> {
    socket.write_all(&encode(value)?)
}

pub fn read<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<T> {
    let mut length = [0; 8];
    socket.read_exact(&mut length)?;
    let length = usize::try_from(u64::from_le_bytes(length)).ok().filter(|&n| n <= FRAME_BYTES);
    let mut bytes =
        vec![0; length.ok_or_else(|| io::Error::other("a job or its result is too long"))?];
    socket.read_exact(&mut bytes)?;
    Ok(serde_json::from_slice(&bytes)?)
}
