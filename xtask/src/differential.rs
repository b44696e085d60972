//! `cargo xtask differential`: the tests that hold `check` and the simulator against the real tools,
//! at length.

use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use crate::shell::Run;
use crate::workspace::Workspace;

const USUAL_COUNT: u64 = 2000;

const SIMULATOR_TESTS: &str = "differential::simulated::";

/// `args` may choose the tests of `check`, its `slips` alone, or the `simulator`. Then they are the
/// number of random modules of each kind, and the seed.
pub fn run(workspace: &Workspace, args: &[&str]) -> Result<()> {
    let (filter, args): (&[&str], _) = match args {
        ["check", rest @ ..] => (&["differential::", "--skip", SIMULATOR_TESTS], rest),
        ["slips", rest @ ..] => (&["differential::slips::"], rest),
        ["simulator", rest @ ..] => (&[SIMULATOR_TESTS], rest),
        _ => (&["differential::"], args),
    };
    let number = |text: &str| text.parse().with_context(|| format!("`{text}` is not a number"));
    let fresh = SystemTime::UNIX_EPOCH.elapsed()?.as_secs();
    let (count, seed): (u64, u64) = match args {
        [] => (USUAL_COUNT, fresh),
        [count] => (number(count)?, fresh),
        [count, seed] => (number(count)?, number(seed)?),
        _ => bail!("`differential` takes a count and a seed, and no more"),
    };
    let mut cargo = workspace.cargo();
    cargo.env("DIFFERENTIAL_COUNT", count.to_string()).env("DIFFERENTIAL_SEED", seed.to_string());
    cargo.args(["test", "--workspace", "--test", "product"]);
    cargo.args(["--", "--nocapture"]).args(filter).run()
}
