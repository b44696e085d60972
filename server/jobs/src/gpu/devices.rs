//! Finds this machine's GPUs, and the one that can run a target.

use crate::{
    failure::{Failure, Kind, Result},
    own_program,
};
use ptx_explorer_launch::gpu::{explain, newest_ptx, runs_on};
use ptx_explorer_protocol::gpu::{Device, Gpus};
use ptx_explorer_ptx::{PtxVersion, Sm, SmKind};
use ptx_explorer_toolchain::gpu::{GpuProcess, Trouble};

pub fn process() -> Result<GpuProcess> {
    own_program().map(GpuProcess::new)
}

pub fn no_gpu(why: &str) -> Failure {
    Failure::new(Kind::NoGpu, format!("{why}. The simulator needs no GPU: `run --on sim`"))
}

fn dotted(cuda: u32) -> String {
    format!("CUDA {}.{}", cuda / 1000, cuda % 1000 / 10)
}

pub fn unusable(trouble: Trouble) -> Failure {
    no_gpu(&match trouble {
        Trouble::NoDriver => {
            "this machine has no NVIDIA driver: `libcuda.so.1` cannot be loaded".into()
        }
        Trouble::OldDriver(cuda) => {
            format!("the driver is for {}, and GPU runs need CUDA 12.0 or newer", dotted(cuda))
        }
        Trouble::Refused { call, code, name } => explain(code, &name, &call).message,
        Trouble::Lost(cause) => cause,
        _ => "the CUDA driver does not start".into(),
    })
}

pub fn describe() -> Result<Gpus> {
    let driver = process()?.describe().map_err(unusable)?;
    if driver.cards.is_empty() {
        return Err(no_gpu("the CUDA driver finds no GPU"));
    }
    let devices = driver.cards.into_iter().enumerate().map(|(index, card)| Device {
        index,
        name: card.name,
        sm: Sm::new(card.capability, SmKind::Plain),
        memory_bytes: card.memory_bytes,
        shared_bytes: card.shared_bytes,
    });
    let release = driver.release.map(|release| format!("{release}, for ")).unwrap_or_default();
    Ok(Gpus {
        driver: release + &dotted(driver.cuda),
        newest_ptx: newest_ptx(driver.cuda),
        devices: devices.collect(),
    })
}

pub fn choose(gpus: &Gpus, index: Option<usize>, target: Sm) -> Result<&Device> {
    let named =
        gpus.devices.iter().filter(|device| index.is_none_or(|index| index == device.index));
    let Some(first) = named.clone().next() else {
        let (index, last) = (index.unwrap_or_default(), gpus.devices.len().saturating_sub(1));
        let message = format!("there is no GPU {index}; this machine's go from 0 to {last}");
        return Err(Failure::usage(message));
    };
    named.into_iter().find(|device| runs_on(target, device.sm)).ok_or_else(|| {
        let Device { name, sm, .. } = first;
        no_gpu(&format!(
            "the {name} is an {sm}, and cannot run code for {target}; choose {sm} as the target"
        ))
    })
}

pub fn too_new(gpus: &Gpus, ptx: PtxVersion) -> Failure {
    let Gpus { driver, newest_ptx, .. } = gpus;
    no_gpu(&format!(
        "the driver ({driver}) is too old for PTX {ptx}: it reads up to {newest_ptx}; choose that \
         version, or update the driver"
    ))
}
