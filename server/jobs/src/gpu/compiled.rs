//! Fits the PTX of CUDA C++ to a driver that is older than the compiler.

use crate::{failure::Result, releases};
use ptx_explorer_check::{Settings, check_ptx};
use ptx_explorer_launch::RunDiagnostic;
use ptx_explorer_protocol::gpu::Gpus;
use ptx_explorer_ptx::{Header, retargeted};
use ptx_explorer_source::Code;

/// The compiler writes one version, whatever the kernel uses. This gives the PTX under the driver's
/// version, and a note, if that is older and the checker finds nothing in it that is newer.
pub fn for_older_driver(gpus: &Gpus, ptx: &str) -> Result<Option<(String, RunDiagnostic)>> {
    let newest = gpus.newest_ptx;
    let Some(written) = Header::parse(ptx).version.filter(|&written| written > newest) else {
        return Ok(None);
    };
    let older = retargeted(ptx, None, Some(newest));
    let is_valid = !check_ptx(&older, releases::entry(None)?.id, Settings::default()).fails();
    let message = format!("given as PTX {newest}, not {written}: the driver reads no newer");
    Ok(is_valid.then(|| (older, RunDiagnostic::note(Code::PtxVersionChanged, message))))
}
