//! What a module is checked and lowered with, as switches and in words.

use ptx_explorer_check::Settings;
use ptx_explorer_lowering::{LowerRequest, Options};
use ptx_explorer_protocol::{compile::reads_as_cuda, link::Field};
use ptx_explorer_ptx::Header;

pub struct Switch {
    pub field: Field,
    pub label: &'static str,
    pub help: &'static str,
    is_on: fn(&Options) -> bool,
}

pub const SWITCHES: [Switch; 5] = [
    Switch {
        field: Field::Optimise,
        label: "opt first",
        help: "Run `opt` at this level before `llc`.",
        is_on: |options| options.optimise,
    },
    Switch {
        field: Field::Ftz,
        label: "flush to zero",
        help: "Subnormal `float`s become zero, in this release's spelling of the attribute.",
        is_on: |options| options.ftz,
    },
    Switch {
        field: Field::FastMath,
        label: "fast-math",
        help: "Put `fast` on every floating-point operation.",
        is_on: |options| options.fast_math,
    },
    Switch {
        field: Field::StripDebug,
        label: "strip debug info",
        help: "Drop the module's debug information. With it, ptxas does not optimise.",
        is_on: |options| options.strip_debug,
    },
    Switch {
        field: Field::Libdevice,
        label: "link libdevice",
        help: "Link the `__nv_` functions that the module calls.",
        is_on: |options| options.libdevice,
    },
];

/// The checker takes no options.
pub fn checked(module: &LowerRequest) -> Settings {
    let LowerRequest { llvm, sm, ptx, short_ptr, in_memory, .. } = *module;
    Settings { llvm, sm, ptx, short_ptr, in_memory }
}

pub fn in_words(module: &LowerRequest) -> String {
    if let Some(sm) = module.sm.filter(|_| reads_as_cuda(&module.ir)) {
        return format!("CUDA C++ for {sm}");
    }
    if let Header { version: Some(version), target: Some(sm) } = Header::parse(&module.ir) {
        return format!("PTX {version} for {sm}");
    }
    let LowerRequest { llvm, sm, ptx, short_ptr, in_memory, options, .. } = *module;
    let words = [
        llvm.map(|llvm| format!("LLVM {llvm}")),
        sm.map(|sm| sm.to_string()),
        ptx.map(|ptx| format!("PTX {ptx}")),
        Some(format!("-O{}", options.opt_level)),
        short_ptr.then(|| "short pointers".into()),
        in_memory.then(|| "in memory".into()),
        options.fma.map(|always| if always { "FMA always" } else { "FMA never" }.into()),
    ];
    let switches =
        SWITCHES.into_iter().filter(|one| (one.is_on)(&options)).map(|one| one.label.into());
    words.into_iter().flatten().chain(switches).collect::<Vec<String>>().join(", ")
}

/// Whether the options change what the module computes, which the simulator does not follow.
pub fn changes_results(options: Options) -> bool {
    options.ftz || options.fast_math || options.fma.is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use ptx_explorer_protocol::link::Link;

    #[test]
    fn each_switch_is_named_while_its_field_is_on() {
        for Switch { field, label, .. } in SWITCHES {
            let link = Link::parse(&format!("v=1&llvm=22&sm=80&w.fma=0&{field}=1")).0;
            assert_eq!(
                in_words(&link.module()),
                format!("LLVM 22, sm_80, -O2, FMA never, {label}")
            );
        }
    }
}
