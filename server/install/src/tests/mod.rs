//! Installs from a mock channel, and checks the committed pins.

mod channel;

use std::cell::RefCell;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::Barrier;
use std::{fs, thread};

use tempfile::TempDir;

use self::channel::{Channel, FILE, PROGRAM, Reply};
use crate::download::ATTEMPTS;
use crate::pins::fingerprint;
use crate::progress::Meter;
use crate::{Error, Progress, Store, Tool};

/// An empty home and a channel.
struct Fixture {
    home: TempDir,
    channel: Channel,
}

impl Fixture {
    fn new(replies: &'static [Reply]) -> Fixture {
        Fixture { home: TempDir::new().unwrap(), channel: Channel::serve(replies) }
    }

    fn store(&self) -> Store {
        Store::at(self.home.path()).mirror(&self.channel.url)
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.home.path().join(relative)
    }

    fn folder(&self, tool: Tool) -> PathBuf {
        self.path("toolchains").join(tool.stem())
    }

    /// Installs the channel's package in the place of `tool`, and returns the progress reports.
    fn install(&self, tool: Tool) -> Result<Vec<Progress>, Error> {
        let pins = &self.channel.pins;
        let reports = RefCell::new(Vec::new());
        let listener = |progress| reports.borrow_mut().push(progress);
        let mut meter = Meter::new(pins.download_bytes(), &listener);
        let store = self.store();
        store.install_one(tool, pins, &self.folder(tool), &mut meter)?;
        Ok(reports.into_inner())
    }

    fn program(&self, tool: Tool) -> String {
        fs::read_to_string(self.folder(tool).join("bin/demo")).unwrap()
    }

    fn count_in(&self, folder: &str) -> usize {
        fs::read_dir(self.path(folder)).map_or(0, Iterator::count)
    }
}

#[test]
fn an_install_unpacks_the_kept_files_and_counts_every_byte() {
    let fixture = Fixture::new(&[Reply::Whole]);
    let reports = fixture.install(Tool::Node).unwrap();

    let folder = fixture.folder(Tool::Node);
    assert_eq!(fixture.program(Tool::Node), PROGRAM);
    let permissions = fs::metadata(folder.join("bin/demo")).unwrap().permissions();
    assert_ne!(permissions.mode() & 0o100, 0);
    assert!(!folder.join("share").exists());
    assert_eq!(fixture.count_in("staging"), 0);

    assert!(reports.is_sorted_by_key(|report| report.done_bytes));
    let size = fixture.channel.pins.download_bytes();
    assert_eq!(reports.last().unwrap().done_bytes, size);
}

#[test]
fn no_file_of_a_package_lands_outside_its_folder() {
    let outside = TempDir::new().unwrap();
    let absolute = outside.path().join("file");
    let upwards = format!("bin/{}{}", "../".repeat(8), absolute.display());
    for name in [absolute.to_str().unwrap(), &upwards, "bin/link/file"] {
        let (mut tar, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
        header.set_size(0);
        header.set_mode(0o644);
        let mut link = header.clone();
        link.set_entry_type(tar::EntryType::Symlink);
        tar.append_link(&mut link, "bin/link", outside.path()).unwrap();
        // The builder would refuse such a name.
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_cksum();
        tar.append(&header, &[][..]).unwrap();

        let mut channel = Channel::serve_package(&[Reply::Whole], channel::conda_package(tar));
        channel.pins.keep = vec!["**".into()];
        let result = Fixture { home: TempDir::new().unwrap(), channel }.install(Tool::Node);
        assert_eq!(result.is_err(), name == "bin/link/file", "{name}");
        assert!(!absolute.exists(), "{name}");
    }
}

#[test]
fn a_wrong_hash_installs_and_keeps_nothing() {
    let fixture = Fixture::new(&[Reply::Corrupt, Reply::Whole]);
    let error = fixture.install(Tool::Node).unwrap_err();
    assert!(matches!(error, Error::HashMismatch { .. }), "{error}");
    for folder in ["toolchains", "staging", "downloads"] {
        assert_eq!(fixture.count_in(folder), 0, "{folder}");
    }

    fixture.install(Tool::Node).unwrap();
    assert_eq!(fixture.program(Tool::Node), PROGRAM);
}

#[test]
fn passing_faults_are_retried() {
    use Reply::*;
    let fixture = Fixture::new(&[Truncated, Status(503), Short, Status(429), Whole]);
    fixture.install(Tool::Node).unwrap();
    assert_eq!(fixture.channel.requests(), 5);
    assert_eq!(fixture.program(Tool::Node), PROGRAM);
}

#[test]
fn a_download_that_is_always_truncated_is_given_up() {
    let fixture = Fixture::new(&[Reply::Truncated]);
    let error = fixture.install(Tool::Node).unwrap_err();
    assert!(matches!(error, Error::Download { .. }), "{error}");
    assert_eq!(fixture.channel.requests(), ATTEMPTS as usize);
    assert_eq!(fixture.count_in("toolchains"), 0);
}

#[test]
fn a_missing_file_is_not_retried_and_the_error_hides_the_mirrors_password() {
    let mut fixture = Fixture::new(&[Reply::Status(404)]);
    fixture.channel.url = fixture.channel.url.replace("//", "//user:secret@");
    let message = fixture.install(Tool::Node).unwrap_err().to_string();
    assert!(message.contains(FILE) && message.contains("404"), "{message}");
    assert!(!message.contains("secret"), "{message}");
    assert_eq!(fixture.channel.requests(), 1);
}

#[test]
fn what_an_interrupted_install_left_is_ignored() {
    let fixture = Fixture::new(&[Reply::Whole]);
    for folder in ["staging/node/prefix/bin", "downloads", "locks"] {
        fs::create_dir_all(fixture.path(folder)).unwrap();
    }
    let partial = format!("downloads/{FILE}.part");
    for file in ["staging/node/prefix/bin/half", "locks/node", &partial] {
        fs::write(fixture.path(file), "left over").unwrap();
    }

    fixture.install(Tool::Node).unwrap();
    assert_eq!(fixture.program(Tool::Node), PROGRAM);
    assert!(!fixture.folder(Tool::Node).join("bin/half").exists());
    assert!(!fixture.path(&partial).exists());
}

#[test]
fn a_download_is_reused_only_while_it_is_sound() {
    let fixture = Fixture::new(&[Reply::Whole]);
    fixture.install(Tool::Node).unwrap();
    fixture.install(Tool::Ptxas).unwrap();
    assert_eq!(fixture.channel.requests(), 1);

    fs::write(fixture.path("downloads").join(FILE), "damaged").unwrap();
    fixture.install(Tool::Wasm).unwrap();
    assert_eq!(fixture.channel.requests(), 2);
    assert_eq!(fixture.program(Tool::Wasm), PROGRAM);
}

/// Each install opens the lock files anew, so threads contend for them as processes do.
#[test]
fn concurrent_installs_share_one_download() {
    let fixture = Fixture::new(&[Reply::Whole]);
    let tools = [Tool::Node, Tool::Ptxas].repeat(4);
    let start = Barrier::new(tools.len());
    thread::scope(|scope| {
        for tool in &tools {
            scope.spawn(|| {
                start.wait();
                fixture.install(*tool).unwrap();
                assert_eq!(fixture.program(*tool), PROGRAM);
            });
        }
    });
    assert_eq!(fixture.channel.requests(), 1);
}

#[test]
fn offline_refuses_before_any_request() {
    let fixture = Fixture::new(&[Reply::Whole]);
    let store = fixture.store().offline(true).offline(false);
    let error = store.install(Tool::Llvm(22), &drop).unwrap_err();
    let message = error.to_string();
    assert!(message.contains("toolchain install 22"), "{message}");
    assert_eq!(fixture.channel.requests(), 0);
    assert_eq!(fixture.count_in(""), 0);
}

#[test]
fn an_installed_toolchain_is_returned_in_silence_even_offline() {
    let fixture = Fixture::new(&[Reply::Whole]);
    let store = fixture.store().offline(true);
    let name = format!("ptxas-{}", fingerprint([Tool::Ptxas.pins().unwrap()]));
    let folder = fixture.path("toolchains").join(name);
    assert!(!store.is_installed(Tool::Ptxas));
    fs::create_dir_all(&folder).unwrap();

    let found = store.install(Tool::Ptxas, &|progress| panic!("{progress:?}"));
    assert_eq!(found.unwrap(), folder);
    assert!(store.is_installed(Tool::Ptxas));
}

#[test]
fn an_unknown_release_is_an_error() {
    let fixture = Fixture::new(&[Reply::Whole]);
    let result = fixture.store().install(Tool::LlvmDev(14), &drop);
    assert!(matches!(result, Err(Error::UnknownTool(name)) if name == "14-dev"));
    assert!("24".parse::<Tool>().is_err());
    assert_eq!(fixture.store().libllvm(14), None);
}

#[test]
fn every_tool_is_named_and_pinned() {
    for tool in Tool::all() {
        assert_eq!(tool.to_string().parse::<Tool>().unwrap(), tool);
        let pins = tool.pins().unwrap();
        if let Tool::Llvm(major) | Tool::LlvmDev(major) = tool {
            assert!(pins.version.starts_with(&format!("{major}.")), "{tool}");
        }
        for glob in &pins.keep {
            assert!(glob::Pattern::new(glob).is_ok(), "{tool}: {glob}");
        }
        for package in &pins.packages {
            assert!(package.file.ends_with(".conda"), "{}", package.file);
            assert_eq!(hex::decode(&package.sha256).unwrap().len(), 32);
        }
        // The version that is shown must be the one that is fetched.
        let fetched = pins.wheels.as_ref().map_or(&pins.packages, |it| &it.files);
        let version = format!("-{}", pins.version);
        assert!(
            fetched.is_empty() || fetched.iter().any(|it| it.file.contains(&version)),
            "{tool}"
        );
    }
}
