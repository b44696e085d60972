//! Fetches wheels with a pip from conda-forge. No index is named, so the user's own pip settings
//! decide where they come from.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::download::{ATTEMPTS, Downloads};
use crate::error::AtPath;
use crate::pins::{Archive, Pins, Wheels};
use crate::progress::Meter;
use crate::{Error, unpack};

/// The paths of the verified wheels. Python is unpacked in `scratch`, and only if one is missing.
pub(crate) fn fetch(
    pins: &Pins,
    wheels: &Wheels,
    downloads: &Downloads,
    scratch: &Path,
    meter: &mut Meter,
) -> Result<Vec<PathBuf>, Error> {
    let cached: Vec<_> = wheels.files.iter().map(|it| downloads.cached(it)).collect();
    let python = scratch.join("python");
    if cached.contains(&None) {
        unpack::packages(pins, downloads, &python, meter)?;
    } else {
        meter.advance(pins.packages.iter().map(|archive| archive.size).sum());
    }

    let mut paths = Vec::new();
    for (wheel, cached) in wheels.files.iter().zip(cached) {
        paths.push(match cached {
            Some(path) => path,
            None => {
                pip_download(&python, wheel, scratch, meter)?;
                downloads.admit(&scratch.join(wheel.name()), wheel)?
            }
        });
        meter.advance(wheel.size);
    }
    Ok(paths)
}

fn pip_download(python: &Path, wheel: &Archive, to: &Path, meter: &Meter) -> Result<(), Error> {
    let step = format!("downloading {}", wheel.name());
    meter.step(&step);
    let (requirements, log) = (to.join("requirements.txt"), to.join("pip.log"));
    let name_and_version: Vec<_> = wheel.name().split('-').take(2).collect();
    let requirement = name_and_version.join("==");
    let line = format!("{requirement} --hash=sha256:{}\n", wheel.sha256);
    fs::write(&requirements, line).at(&requirements)?;

    let program = python.join("bin/python3");
    let mut pip = Command::new(&program)
        .args(["-s", "-P", "-u", "-m", "pip", "download", "--no-input"])
        .args(["--no-deps", "--require-hashes", "--only-binary=:all:"])
        .args(["--no-cache-dir", "--disable-pip-version-check"])
        .args(["--progress-bar=raw", &format!("--retries={ATTEMPTS}")])
        .arg("--requirement")
        .arg(&requirements)
        .arg("--dest")
        .arg(to)
        // pip is a noarch package, whose files conda would move under `lib`.
        .env("PYTHONPATH", python.join("site-packages"))
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .env("PIP_REQUIRE_VIRTUALENV", "0")
        .env_remove("PYTHONHOME")
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(File::create(&log).at(&log)?)
        .spawn()
        .at(&program)?;

    if let Some(stdout) = pip.stdout.take() {
        let lines = BufReader::new(stdout).split(b'\n').map_while(Result::ok);
        for bytes in lines.filter_map(|line| reported_bytes(&line)) {
            meter.partway(&step, bytes.min(wheel.size));
        }
    }
    if pip.wait().at(&program)?.success() {
        return Ok(());
    }
    let said = fs::read(&log).at(&log)?;
    Err(Error::Program {
        task: "downloading LLVM's wheels with pip",
        output: format!(
            "{}Check pip's settings (PIP_INDEX_URL, PIP_CERT), or use LLVM 22, which needs no pip.",
            String::from_utf8_lossy(&said)
        ),
    })
}

/// Reads pip's `Progress 1024 of 4096`.
fn reported_bytes(line: &[u8]) -> Option<u64> {
    let numbers = str::from_utf8(line).ok()?.strip_prefix("Progress ")?;
    numbers.split(' ').next()?.parse().ok()
}
