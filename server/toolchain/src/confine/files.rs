//! Which files a tool may open, through Landlock.

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use std::{
    io,
    path::{Path, PathBuf},
};

/// The newest whose rights are asked for. An older kernel enforces those that it knows.
const NEWEST: ABI = ABI::V6;

fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

pub fn is_enforced() -> bool {
    strict().handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_ok()
}

pub fn gap() -> Option<&'static str> {
    if !is_enforced() {
        return Some(
            "this kernel does not enforce Landlock (Linux 5.13 and later can), so LLVM and ptxas \
             can open this user's files, and the server compiles no CUDA C++",
        );
    }
    strict().scope(Scope::Signal).is_err().then_some(
        "before Linux 6.12, Landlock cannot keep LLVM and ptxas from signalling this user's other \
         processes; files are closed to them",
    )
}

pub struct Rules(Option<RulesetCreated>);

impl Rules {
    /// A path that does not exist is passed over.
    pub fn new(readable: &[PathBuf], scratch: Option<&Path>) -> io::Result<Self> {
        let in_scratch = AccessFs::from_all(NEWEST) & !AccessFs::Execute;
        let rules = || -> Result<_, RulesetError> {
            Ruleset::default()
                .handle_access(AccessFs::from_all(NEWEST))?
                .handle_access(AccessNet::from_all(NEWEST))?
                .scope(Scope::from_all(NEWEST))?
                .create()?
                .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
                .add_rules(path_beneath_rules(scratch, in_scratch))
        };
        rules().map(|rules| Self(Some(rules))).map_err(io::Error::other)
    }

    pub fn enforce(&mut self) -> io::Result<()> {
        match self.0.take().map(RulesetCreated::restrict_self) {
            Some(Ok(_)) => Ok(()),
            _ => Err(io::ErrorKind::PermissionDenied.into()),
        }
    }
}
