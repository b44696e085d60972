//! Short links, kept in SQLite. A link's name is the start of its hash, so the same link has the
//! same name on every server, and a name can be checked against what it leads to.

mod archive;

use crate::limits::{LINK_BYTES, LINKS_BYTES};
use ptx_explorer_jobs::failure::{Failure, Kind, Result};
use ptx_explorer_protocol::link::{Link, LinkProblem};
use ring::digest::{SHA256, digest};
use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior};
use std::{
    env, fs,
    path::PathBuf,
    sync::{Mutex, PoisonError},
    time::Duration,
};

/// The database's `user_version`.
const FORMAT: u32 = 1;
/// Of base 32: 80 bits, so that nobody can make a link that takes another's name.
const NAME_LENGTH: usize = 16;

/// The file is opened when it is first needed, and made only to keep a link.
pub struct Links {
    file: PathBuf,
    connection: Mutex<Option<Connection>>,
}

pub fn name_of(fragment: &str) -> String {
    let hash = digest(&SHA256, fragment.as_bytes());
    data_encoding::BASE32_NOPAD.encode(hash.as_ref())[..NAME_LENGTH].to_ascii_lowercase()
}

/// What is kept of a link: all from its `#`. It is not written anew, so that one from a newer
/// version loses nothing.
pub fn fragment(link: &str) -> Result<String> {
    let link = link.trim();
    let fragment = format!("#{}", link.split_once('#').map_or(link, |(_, fields)| fields));
    if fragment.len() > LINK_BYTES {
        let message = format!("a link is at most {} KiB", LINK_BYTES >> 10);
        return Err(Failure::new(Kind::TooLarge, message));
    }
    if !fragment.starts_with("#v=") || !fragment.bytes().all(|byte| byte.is_ascii_graphic()) {
        let message = "that is not a link of PTX Explorer: one has `#v=`, and no spaces";
        return Err(Failure::usage(message));
    }
    let is_damage = |problem: &LinkProblem| !matches!(problem, LinkProblem::Unknown(_));
    match Link::parse(&fragment).1.into_iter().find(is_damage) {
        None | Some(LinkProblem::Newer(_)) => Ok(fragment),
        Some(damage) => Err(Failure::usage(damage)),
    }
}

fn insert(connection: &Connection, fragment: &str) -> rusqlite::Result<bool> {
    let statement = "INSERT OR IGNORE INTO links (id, link) VALUES (?1, ?2)";
    Ok(connection.execute(statement, (name_of(fragment), fragment))? > 0)
}

impl Links {
    /// Without a file: in the home if one is set, or else with the user's data. The default home
    /// is a cache, which may be emptied.
    pub fn new(file: Option<PathBuf>) -> Result<Self> {
        let home = env::var_os("PTX_EXPLORER_HOME").filter(|home| !home.is_empty());
        let folder =
            home.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("ptx-explorer")));
        let file = file.or_else(|| Some(folder?.join("links.sqlite")));
        let file =
            file.ok_or_else(|| Failure::machine("there is no home folder; give --links FILE"))?;
        Ok(Self { file: std::path::absolute(&file).unwrap_or(file), connection: Mutex::default() })
    }

    pub fn file(&self) -> &std::path::Path {
        &self.file
    }

    fn failure(&self, error: rusqlite::Error) -> Failure {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure) => Failure::new(
                Kind::Full,
                format!(
                    "the short links' store takes no more ({error}); long links need no server"
                ),
            ),
            _ => Failure::file(&self.file, error),
        }
    }

    /// A rollback journal, for then reading writes nothing and goes on when the disk is full.
    /// `EXTRA` has a commit on the disk before it returns.
    fn open(&self) -> Result<Connection> {
        let made = self.file.parent().map_or(Ok(()), fs::create_dir_all);
        made.map_err(|cause| Failure::file(&self.file, cause))?;
        let open = || {
            let mut connection = Connection::open(&self.file)?;
            connection.busy_timeout(Duration::from_secs(10))?;
            connection.pragma_update(None, "synchronous", "EXTRA")?;
            connection.set_transaction_behavior(TransactionBehavior::Immediate);
            let number =
                |name| connection.pragma_query_value(None, name, |row| row.get::<_, u32>(0));
            let (format, page_size) = (number("user_version")?, number("page_size")?);
            let pages = (LINKS_BYTES / u64::from(page_size)) as u32;
            connection.pragma_update(None, "max_page_count", pages)?;
            if format == 0 {
                connection.execute_batch(&format!(
                    "BEGIN IMMEDIATE;
                     CREATE TABLE IF NOT EXISTS links (id TEXT PRIMARY KEY, link TEXT NOT NULL) STRICT;
                     PRAGMA user_version = {FORMAT};
                     COMMIT;"
                ))?;
            }
            Ok((connection, format))
        };
        match open().map_err(|error| self.failure(error))? {
            (connection, ..=FORMAT) => Ok(connection),
            (_, format) => Err(Failure::other_format(&self.file, format, FORMAT)),
        }
    }

    fn with<T>(&self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T> {
        let mut kept = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let connection = kept.take().map_or_else(|| self.open(), Ok)?;
        work(kept.insert(connection)).map_err(|error| self.failure(error))
    }

    /// Gives the name once the link is on the disk.
    pub fn keep(&self, fragment: &str) -> Result<String> {
        let name = name_of(fragment);
        self.with(|connection| insert(connection, fragment))?;
        match self.find(&name)? {
            Some(kept) if kept == fragment => Ok(name),
            _ => Err(Failure::machine("another link has this one's short name")),
        }
    }

    pub fn find(&self, name: &str) -> Result<Option<String>> {
        if !self.file.exists() {
            return Ok(None);
        }
        let (query, name) = ("SELECT link FROM links WHERE id = ?1", name.to_ascii_lowercase());
        self.with(|connection| connection.query_row(query, [name], |row| row.get(0)).optional())
    }
}
