//! The matrix of a PTX module, by sm and PTX version, in words.

use ptx_explorer_check::{Reason, SmRow, TargetMatrix};
use ptx_explorer_ptx::PtxVersion;

/// Such as `Line 7: sm_80 does not have …`.
pub fn reason_in_words(Reason { line, message }: &Reason) -> String {
    format!("{}{message}.", line.map(|line| format!("Line {line}: ")).unwrap_or_default())
}

pub fn explanation(matrix: &TargetMatrix, row: &SmRow) -> String {
    let works = row.versions.first().map(|&first| {
        format!(
            "It works with {}, which needs {}.",
            row.versions_in_words(),
            matrix.driver_in_words(first)
        )
    });
    let reason = row.reason.as_ref().or(matrix.fault.as_ref()).map(reason_in_words);
    works.into_iter().chain(reason).collect::<Vec<_>>().join(" ")
}

/// The version to go with a chosen sm: the module's own if that works, or else the nearest that does.
pub fn version_for(matrix: &TargetMatrix, row: &SmRow) -> PtxVersion {
    let nearest = row.versions.iter().min_by_key(|one| one.0.abs_diff(matrix.ptx.0));
    nearest.copied().unwrap_or(matrix.ptx.clamp(row.oldest, row.newest.max(row.oldest)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use ptx_explorer_check::{Settings, target_matrix};

    #[test]
    fn a_chosen_sm_keeps_the_version_if_it_can() {
        let module = ".version 7.0\n.target sm_80\n.entry k() {\n.reg .b32 r;\nredux.sync.add.s32 r, r, -1;\n}";
        let matrix = target_matrix(module, Settings::default());
        let row = |sm: &str| matrix.sms.iter().find(|row| row.sm.short() == sm).unwrap();
        let versions = ["75", "80", "90"].map(|sm| version_for(&matrix, row(sm)).0);
        assert_eq!(versions, [70, 70, 78]);
        assert_eq!(
            explanation(&matrix, row("75")),
            "Line 5: sm_75 does not have `redux.sync.add.s32`."
        );
        assert_eq!(
            explanation(&matrix, row("90")),
            "It works with PTX 7.8+, which needs driver 520 or later (CUDA 11.8)."
        );
    }
}
