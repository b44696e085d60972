//! Fit, as the command line has it.

use crate::runs::Simulator;
use ptx_explorer_lab::trial::{Fitted, Trials};
use ptx_explorer_launch::{
    Launch, Outcome,
    fit::{Hints, Listed, kernels},
};
use ptx_explorer_present::messages::{Fit, FittedLaunch, ListKernels};

fn hints(source: Option<String>) -> Hints {
    Hints { sources: source.into_iter().collect(), metadata: None }
}

pub fn list(ListKernels { ir, kernel, source }: ListKernels) -> Vec<Listed> {
    kernels(&ir, kernel.as_deref(), &hints(source))
}

pub fn fit(on: &Simulator, Fit { run, kernel, source }: Fit) -> Result<FittedLaunch, String> {
    // One that breaks a rule is still worth keeping as far as it suits.
    let mut old: Launch = serde_json::from_str(&run.launch).unwrap_or_default();
    old.kernel = kernel.or(old.kernel);
    let trials = Trials { module: &run.ir, release: on.release, target: on.target };
    let Fitted { launch, outcome, verdict } =
        trials.refit(&old, &hints(source)).map_err(|error| format!("Nothing to fit: {error}."))?;
    Ok(FittedLaunch { launch: launch.text(), verdict, completes: outcome == Outcome::Completed })
}
