//! Sorts qualifying words by the part that they play in the grammar.

use super::Attribute;
use crate::keyword;

/// What kind of word an [`Attribute`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// `internal`
    Linkage,
    /// `dso_local`
    Preemption,
    /// `hidden`
    Visibility,
    /// `dllimport`
    Storage,
    /// `thread_local`
    ThreadLocal,
    /// `unnamed_addr`
    UnnamedAddress,
    /// `addrspace(3)`
    AddressSpace,
    /// `externally_initialized`
    ExternallyInitialized,
    /// `ptx_kernel`, `fastcc` or `cc 71`
    Convention,
    /// `tail`
    Tail,
    /// `nnan`
    FastMath,
    /// `nsw` or `volatile`
    Flag,
    /// `section "s"`
    Section,
    /// `partition "p"`
    Partition,
    /// `comdat`
    Comdat,
    /// `gc "g"`
    Collector,
    /// `prefix i8 0`
    Prefix,
    /// `prologue i8 0`
    Prologue,
    /// `personality ptr @p`
    Personality,
    /// `code_model "small"` or `no_sanitize_address`
    VariableProperty,
    /// `#0`
    Group,
    /// A call's operand bundles.
    Bundles,
    /// An attribute proper, or a word that is not known.
    Attribute,
}

/// The calling conventions that do not end in `cc` start with their target.
const CONVENTION_STARTS: [&str; 6] = ["ptx_", "spir_", "amdgpu_", "aarch64_", "riscv_", "x86_"];

fn is_convention(word: &str) -> bool {
    let is_numbered = word.strip_prefix("cc").is_some_and(|rest| rest.parse::<u32>().is_ok());
    word.ends_with("cc")
        || is_numbered
        || CONVENTION_STARTS.iter().any(|start| word.starts_with(start))
}

impl Attribute<'_> {
    /// `weak` counts as a linkage, and `inalloca` and `swifterror` as attributes.
    pub fn role(&self) -> Role {
        match self.name {
            "private"
            | "internal"
            | "available_externally"
            | "linkonce"
            | "linkonce_odr"
            | "weak"
            | "weak_odr"
            | "common"
            | "appending"
            | "extern_weak"
            | "external" => Role::Linkage,
            "dso_local" | "dso_preemptable" => Role::Preemption,
            "default" | "hidden" | "protected" => Role::Visibility,
            "dllimport" | "dllexport" => Role::Storage,
            "thread_local" => Role::ThreadLocal,
            "unnamed_addr" | "local_unnamed_addr" => Role::UnnamedAddress,
            "addrspace" => Role::AddressSpace,
            "externally_initialized" => Role::ExternallyInitialized,
            "section" => Role::Section,
            "partition" => Role::Partition,
            "comdat" => Role::Comdat,
            "gc" => Role::Collector,
            "prefix" => Role::Prefix,
            "prologue" => Role::Prologue,
            "personality" => Role::Personality,
            "code_model" | "no_sanitize_address" | "no_sanitize_hwaddress" => {
                Role::VariableProperty
            }
            "sanitize_address_dyninit" => Role::VariableProperty,
            "[" => Role::Bundles,
            "inalloca" | "swifterror" => Role::Attribute,
            name if name.starts_with('#') => Role::Group,
            name if keyword::is_tail_marker(name) => Role::Tail,
            name if keyword::is_fast_math(name) => Role::FastMath,
            name if keyword::is_flag(name) => Role::Flag,
            name if is_convention(name) => Role::Convention,
            _ => Role::Attribute,
        }
    }
}
