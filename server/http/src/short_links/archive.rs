//! All short links as JSON Lines, for a backup or another server.

use super::{Links, fragment, insert, name_of};
use ptx_explorer_jobs::failure::{Failure, Result};
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, Write};

const FORMAT: u32 = 1;
/// Links that are read at a time, so that a slow reader keeps no server from writing.
const BATCH: u32 = 256;

#[derive(Serialize, Deserialize)]
struct ArchivedLink {
    format: u32,
    id: String,
    link: String,
}

#[derive(Debug, Default, Serialize)]
pub struct Imported {
    pub added: usize,
    /// Those that were here already.
    pub known: usize,
    /// One for each line that was left out.
    pub problems: Vec<String>,
}

fn read(line: &[u8]) -> std::result::Result<String, String> {
    let line = ptx_explorer_source::utf8::read(line)
        .map_err(|fault| format!("byte {}, 0x{:02X}, is not UTF-8", fault.column, fault.byte))?;
    let ArchivedLink { format, id, link } =
        serde_json::from_str(line).map_err(|error| error.to_string())?;
    if format > FORMAT {
        return Err(format!("it has format {format}, and this version reads {FORMAT}"));
    }
    let fragment = fragment(&link).map_err(|failure| failure.message)?;
    match name_of(&fragment) == id {
        true => Ok(fragment),
        false => Err(format!("the link is not the one that `{id}` names")),
    }
}

impl Links {
    /// In the order of their names. Gives their number.
    pub fn export(&self, mut out: impl Write) -> Result<usize> {
        let (mut last, mut count) = (String::new(), 0);
        if !self.file.exists() {
            return Err(Failure::file(&self.file, "no short link has been kept here"));
        }
        loop {
            let batch: Vec<ArchivedLink> = self.with(|connection| {
                let query = "SELECT id, link FROM links WHERE id > ?1 ORDER BY id LIMIT ?2";
                let line = |row: &rusqlite::Row| {
                    Ok(ArchivedLink { format: FORMAT, id: row.get(0)?, link: row.get(1)? })
                };
                connection.prepare(query)?.query_map((&last, BATCH), line)?.collect()
            })?;
            let write = |line: &ArchivedLink| -> io::Result<()> {
                writeln!(out, "{}", serde_json::to_string(line)?)
            };
            let written = batch.iter().try_for_each(write).and_then(|()| out.flush());
            written
                .map_err(|error| Failure::machine(format!("could not write the links: {error}")))?;
            count += batch.len();
            match batch.into_iter().next_back() {
                Some(line) => last = line.id,
                None => return Ok(count),
            }
        }
    }

    /// Adds every good line. It changes and removes nothing, so it can be run again.
    pub fn import(&self, source: impl BufRead) -> Result<Imported> {
        let (mut imported, mut lines) =
            (Imported::default(), (1..).zip(source.split(b'\n')).peekable());
        while lines.peek().is_some() {
            let mut batch = Vec::new();
            for (number, line) in lines.by_ref().take(BATCH as usize) {
                let line = line.map_err(Failure::usage)?;
                match Some(&line[..]).filter(|line| !line.trim_ascii().is_empty()).map(read) {
                    Some(Ok(fragment)) => batch.push(fragment),
                    Some(Err(why)) => imported.problems.push(format!("line {number}: {why}")),
                    None => {}
                }
            }
            let added = self.with(|connection| {
                let transaction = connection.transaction()?;
                let each =
                    batch.iter().map(|fragment| insert(&transaction, fragment).map(usize::from));
                let added = each.sum::<rusqlite::Result<usize>>()?;
                transaction.commit().map(|()| added)
            })?;
            imported.added += added;
            imported.known += batch.len() - added;
        }
        Ok(imported)
    }
}
