//! Which PTX a driver reads, and which targets a device runs.

use ptx_explorer_ptx::{PtxVersion, Sm, SmKind};

/// `cuda` is as `cuDriverGetVersion` gives it: 12080 for 12.8. From CUDA 11 on, the PTX ISA's release
/// history has each version four majors below, but that 12.6 brought none.
pub fn newest_ptx(cuda: u32) -> PtxVersion {
    let (major, minor) = (cuda / 1000, cuda % 1000 / 10);
    let minor = if major == 12 && minor >= 6 { minor - 1 } else { minor };
    PtxVersion((major.saturating_sub(4).min(99) * 10 + minor.min(9)) as u16)
}

/// Whether PTX for `target` can be compiled for a device of this number.
pub fn runs_on(target: Sm, device: Sm) -> bool {
    let (wanted, has) = (target.renamed().number, device.renamed().number);
    match target.kind {
        SmKind::Plain => target.number <= device.number,
        SmKind::Architecture => wanted == has,
        SmKind::Family => wanted <= has && wanted / 10 == has / 10,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_driver_reads_the_ptx_of_its_cuda() {
        let known = [
            (11080, 78),
            (12000, 80),
            (12050, 85),
            (12060, 85),
            (12070, 86),
            (12090, 88),
            (13000, 90),
            (13020, 92),
        ];
        for (cuda, ptx) in known {
            assert_eq!(newest_ptx(cuda), PtxVersion(ptx), "{cuda}");
        }
    }

    #[test]
    fn a_suffix_narrows_the_devices() {
        let devices = |target: &str| {
            let all = [80, 90, 100, 101, 103, 110, 120].into_iter();
            all.filter(|&has| runs_on(target.parse().unwrap(), Sm::new(has, SmKind::Plain)))
                .collect::<Vec<_>>()
        };
        assert_eq!(devices("90"), [90, 100, 101, 103, 110, 120]);
        assert_eq!(devices("101a"), [101, 110]);
        assert_eq!(devices("101f"), [101, 110]);
        assert_eq!(devices("90a"), [90]);
        assert_eq!(devices("100f"), [100, 103]);
        assert_eq!(devices("103f"), [103]);
    }
}
