//! The cache of downloads. Nothing enters it, or is used from it, without matching its pinned hash.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use ring::digest::{Context, SHA256};

use crate::client::Client;
use crate::error::{AtPath, Error};
use crate::lock::lock;
use crate::pins::Archive;
use crate::progress::Meter;

pub(crate) const CHANNEL_URL: &str = "https://conda.anaconda.org/conda-forge";
pub(crate) const ATTEMPTS: u32 = 5;
const FIRST_RETRY_DELAY: Duration = Duration::from_millis(if cfg!(test) { 1 } else { 500 });
/// A caching proxy may be silent until it has all of a large package.
const STALL_TIMEOUT: Duration = Duration::from_secs(120);
const CHUNK_BYTES: usize = 256 * 1024;

pub(crate) struct Downloads {
    folder: PathBuf,
    locks: PathBuf,
    channel: String,
    client: Client,
}

enum Failure {
    /// Another attempt may work.
    Transient(String),
    Refused(String),
    Local(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Local(error)
    }
}

impl Downloads {
    pub fn new(folder: PathBuf, locks: PathBuf, channel: String) -> Downloads {
        Downloads { folder, locks, channel, client: Client::new(STALL_TIMEOUT) }
    }

    /// The archive's path, if a sound copy is here.
    pub fn cached(&self, archive: &Archive) -> Option<PathBuf> {
        let path = self.folder.join(archive.name());
        verify(&path, archive).is_ok().then_some(path)
    }

    /// Moves `file` into the cache if it is the pinned archive, and deletes it if not.
    pub fn admit(&self, file: &Path, archive: &Archive) -> Result<PathBuf, Error> {
        let path = self.folder.join(archive.name());
        verify(file, archive).inspect_err(|_| drop(fs::remove_file(file)))?;
        fs::rename(file, &path).at(&path)?;
        Ok(path)
    }

    /// A conda package's path, after downloading it if need be.
    pub fn package(&self, archive: &Archive, meter: &mut Meter) -> Result<PathBuf, Error> {
        // Toolchains share packages, so the toolchain's own lock is not enough.
        let _lock = lock(&self.locks, archive.name(), meter)?;
        let path = match self.cached(archive) {
            Some(path) => path,
            None => {
                let partial = self.folder.join(format!("{}.part", archive.name()));
                self.download(archive, &partial, meter)?;
                self.admit(&partial, archive)?
            }
        };
        meter.advance(archive.size);
        Ok(path)
    }

    fn download(&self, archive: &Archive, to: &Path, meter: &Meter) -> Result<(), Error> {
        let url = format!("{}/{}", self.channel.trim_end_matches('/'), archive.file);
        let mut attempt = 1;
        loop {
            match self.attempt(&url, archive, to, meter) {
                Ok(()) => return Ok(()),
                Err(Failure::Transient(cause)) if attempt < ATTEMPTS => {
                    meter.step(&format!("retrying {}: {cause}", archive.name()));
                    thread::sleep(FIRST_RETRY_DELAY * (1 << (attempt - 1)));
                    attempt += 1;
                }
                Err(Failure::Transient(cause) | Failure::Refused(cause)) => {
                    let url = without_credentials(&url);
                    return Err(Error::Download { url, cause });
                }
                Err(Failure::Local(error)) => return Err(error),
            }
        }
    }

    fn attempt(
        &self,
        url: &str,
        archive: &Archive,
        to: &Path,
        meter: &Meter,
    ) -> Result<(), Failure> {
        let step = format!("downloading {}", archive.name());
        meter.step(&step);
        let response = match self.client.get(url) {
            Ok(response) => response,
            Err(error) if error.is_transient() => {
                return Err(Failure::Transient(error.to_string()));
            }
            Err(error) => return Err(Failure::Refused(error.to_string())),
        };

        // One byte too many is enough to fail the hash; the rest need not fill the disk.
        let mut body = response.take(archive.size + 1);
        let mut file = File::create(to).at(to)?;
        let mut chunk = vec![0; CHUNK_BYTES];
        let mut received = 0;
        loop {
            let count = match body.read(&mut chunk) {
                Ok(0) => break,
                Ok(count) => count,
                Err(error) => return Err(Failure::Transient(error.to_string())),
            };
            file.write_all(&chunk[..count]).at(to)?;
            received += count as u64;
            meter.partway(&step, received);
        }
        if received < archive.size {
            let cause = format!("it ended after {received} of {} bytes", archive.size);
            return Err(Failure::Transient(cause));
        }
        Ok(())
    }
}

fn verify(path: &Path, archive: &Archive) -> Result<(), Error> {
    let mut file = File::open(path).at(path)?;
    let mut hash = Context::new(&SHA256);
    let mut chunk = vec![0; CHUNK_BYTES];
    loop {
        match file.read(&mut chunk) {
            Ok(0) => break,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            count => hash.update(&chunk[..count.at(path)?]),
        }
    }
    let found = hex::encode(hash.finish());
    if found == archive.sha256 {
        return Ok(());
    }
    Err(Error::HashMismatch {
        file: archive.name().to_owned(),
        expected: archive.sha256.clone(),
        found,
    })
}

/// A mirror's URL may hold a password, and errors are shown on the page.
fn without_credentials(url: &str) -> String {
    let (scheme, rest) = url.split_at(url.find("://").map_or(0, |at| at + "://".len()));
    format!("{scheme}{}", rest.rsplit('@').next().unwrap_or(rest))
}
