//! The CUDA release and the driver that each version of PTX came with.

use std::sync::LazyLock;

use crate::format::schema::Drivers;

static DRIVERS: LazyLock<Drivers> = LazyLock::new(|| embedded!("drivers"));

/// For a version such as `8.7`: the first CUDA release that has it, and its driver's branch.
pub fn first_release(ptx: &str) -> Option<(&'static str, u32)> {
    DRIVERS.get(ptx).map(|(cuda, driver)| (cuda.as_str(), *driver))
}
