//! The cache of downloads. Nothing enters it, or is used from it, without matching its pinned hash.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{iter, thread};

use rattler_conda_types::{Channel, ChannelConfig};
use reqwest::StatusCode;
use reqwest::blocking::Client;
use ring::digest::{Context, SHA256};

use crate::Error;
use crate::error::AtPath;
use crate::pins::Archive;
use crate::progress::Meter;
use crate::store::lock;

pub(crate) const CHANNEL: &str = "conda-forge";
pub(crate) const ATTEMPTS: u32 = 5;
const FIRST_RETRY_DELAY: Duration = Duration::from_millis(if cfg!(test) { 1 } else { 500 });
/// For the connection and for each read, not for a whole file. A caching proxy may be silent until
/// it has all of a large package.
const STALL_TIMEOUT: Duration = Duration::from_secs(120);
const CHUNK_BYTES: usize = 256 * 1024;

/// Where rattler says that the channel is.
pub(crate) fn channel_url() -> String {
    let config = ChannelConfig::default_with_root_dir(PathBuf::new());
    Channel::from_name(CHANNEL, &config).base_url.to_string()
}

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

/// A client for the host of `url`.
pub fn client(url: &str, timeout: Duration) -> reqwest::Result<Client> {
    // An error only means that the process has a provider already.
    #[allow(
        deprecated,
        reason = "ring builds far faster, and what is fetched is held against a hash"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = Client::builder()
        .user_agent(concat!("ptx-explorer/", env!("CARGO_PKG_VERSION")))
        .timeout(timeout);
    if is_loopback(url) { builder.no_proxy() } else { builder }.build()
}

impl Downloads {
    pub fn new(folder: PathBuf, locks: PathBuf, channel: String) -> Result<Downloads, Error> {
        let client = client(&channel, STALL_TIMEOUT)
            .map_err(|error| Error::Download { url: channel.clone(), cause: causes(&error) })?;
        Ok(Downloads { folder, locks, channel, client })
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
        let response = self.client.get(url).send().map_err(|error| {
            let failure = match error.is_builder() {
                true => Failure::Refused,
                false => Failure::Transient,
            };
            failure(causes(&error.without_url()))
        })?;
        let status = response.status();
        if !status.is_success() {
            let busy = [StatusCode::REQUEST_TIMEOUT, StatusCode::TOO_MANY_REQUESTS];
            let failure = match status.is_server_error() || busy.contains(&status) {
                true => Failure::Transient,
                false => Failure::Refused,
            };
            return Err(failure(format!("the server answered {status}")));
        }

        // One byte too many is enough to fail the hash; the rest need not fill the disk.
        let mut body = response.take(archive.size + 1);
        let mut file = File::create(to).at(to)?;
        let mut chunk = vec![0; CHUNK_BYTES];
        let mut received = 0;
        loop {
            let count = match body.read(&mut chunk) {
                Ok(0) => break,
                Ok(count) => count,
                Err(error) => return Err(Failure::Transient(causes(&error))),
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

/// A proxy would reach its own loopback interface, not this machine's.
fn is_loopback(url: &str) -> bool {
    reqwest::Url::parse(url)
        .is_ok_and(|url| matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]")))
}

/// A mirror's URL may hold a password, and errors are shown on the page.
fn without_credentials(url: &str) -> String {
    reqwest::Url::parse(url).map_or(url.to_owned(), |mut url| {
        let _ = (url.set_username(""), url.set_password(None));
        url.into()
    })
}

/// The whole chain, since an HTTP error's first line rarely names the cause.
fn causes(error: &(dyn std::error::Error + 'static)) -> String {
    let chain = iter::successors(Some(error), |error| error.source());
    let lines: Vec<_> = chain.map(ToString::to_string).collect();
    lines.join(": ")
}
