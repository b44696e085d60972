//! Counts verdicts, and keeps the kernels that disagree.

use super::judge::{Case, Skip, Verdict};
use crate::workbench::assert_none;
use std::{collections::BTreeMap, fs, path::Path};

#[derive(Default)]
pub struct Tally {
    /// By outcome.
    agreed: BTreeMap<&'static str, u64>,
    skipped: BTreeMap<Skip, u64>,
    differences: Vec<String>,
}

/// Leaves the files with which `ptx-explorer run` and `lower` show the case, and says where.
fn save(case: &Case) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("simulated");
    let name = case.name.replace(|c: char| !c.is_alphanumeric(), "-");
    let file = |ending| folder.join(format!("{name}-llvm-{}.{ending}", case.llvm));
    fs::create_dir_all(&folder).unwrap();
    fs::write(file("ll"), &case.ir).unwrap();
    fs::write(file("launch.json"), case.launch.text()).unwrap();
    file("ll").display().to_string()
}

impl Tally {
    pub fn add(&mut self, case: &Case, verdict: Verdict) {
        match verdict {
            Verdict::Agree(outcome) => *self.agreed.entry(outcome.name()).or_default() += 1,
            Verdict::Skipped(skip) => *self.skipped.entry(skip).or_default() += 1,
            Verdict::Differ(how) => {
                let sm = case.sm.map_or("the default sm".into(), |sm| sm.to_string());
                self.differences.push(format!(
                    "{} on {sm} at -O{}: {how}",
                    save(case),
                    case.opt_level
                ));
            }
        }
    }

    fn compared_and_skipped(&self) -> (u64, u64) {
        let compared = self.agreed.values().sum::<u64>() + self.differences.len() as u64;
        (compared, self.skipped.values().sum())
    }

    /// Prints the counts, and fails on any difference.
    pub fn report(&self, kind: &str) {
        let ((compared, skipped), differing) =
            (self.compared_and_skipped(), self.differences.len());
        let mut text =
            format!("{kind}: {compared} compared, {differing} differ, {skipped} skipped");
        for (outcome, count) in &self.agreed {
            text += &format!("\n{count:>8} agree on `{outcome}`");
        }
        for (skip, count) in &self.skipped {
            text += &format!("\n{count:>8} skipped: {}", skip.reason());
        }
        println!("{text}");
        assert_none(&self.differences);
    }

    /// As [`Self::report`], and also fails unless three cases in four were compared.
    pub fn finish(&self, kind: &str) {
        self.report(kind);
        let (compared, skipped) = self.compared_and_skipped();
        assert!(compared > 0 && compared >= 3 * skipped, "too many cases were skipped");
    }
}
