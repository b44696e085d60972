//! Makes processes that install the same thing wait for each other.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::error::{AtPath, Error};
use crate::progress::Meter;

/// Takes a lock that lasts until the file is closed, so a killed process leaves none behind.
pub(crate) fn lock(locks: &Path, name: &str, meter: &Meter) -> Result<File, Error> {
    let path = locks.join(name);
    let file = File::create(&path).at(&path)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            meter.step(&format!("waiting for another install of {name}"));
            file.lock().at(&path)?;
        }
        Err(TryLockError::Error(error)) => return Err(error).at(&path),
    }
    Ok(file)
}
