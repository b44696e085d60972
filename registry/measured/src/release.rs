//! One LLVM release, with every stage of its survey joined.

use crate::{
    Assembler, Assembly, Contract, Feature, Lazy, Lowering, Operation, Records, ReleaseId,
    Replacement, Signature, Stage, Targets, Upgrade, version_numbers,
};

/// What every name starts with in IR, and none does in the registry.
pub const PREFIX: &str = "llvm.nvvm.";

/// Whether a name is that of a *construct*: plain IR or a property of a kernel, which is surveyed
/// and shown as an intrinsic is.
pub fn is_construct(name: &str) -> bool {
    name.starts_with("ir.") || name.starts_with("kernel.")
}

fn order(name: &str) -> (bool, &str) {
    (is_construct(name), name)
}

/// A name as it is printed: an intrinsic's has `llvm.nvvm.`.
pub fn full_name(name: &str) -> String {
    if is_construct(name) { name.to_owned() } else { format!("{PREFIX}{name}") }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Release {
    pub id: ReleaseId,
    /// The exact version that was surveyed: `22.1.2`.
    pub version: String,
    /// It is a shipped release's registry, standing in for an own LLVM that has none.
    pub borrowed: bool,
    /// Those that it holds, ascending.
    pub stages: Vec<Stage>,
    pub targets: Targets,
    pub assembler: Option<Assembler>,
    /// Sorted by name, and then the constructs, sorted by name.
    pub intrinsics: Records<Intrinsic>,
    pub contracts: Lazy<Vec<Contract>>,
    pub upgrades: Records<Upgrade>,
    pub replacements: Lazy<Vec<Replacement>>,
    /// Sorted by name.
    pub features: Records<Feature>,
    /// Sorted by name.
    pub operations: Records<Operation>,
}

/// A stage that has not been run leaves its part empty, which reads as "unknown".
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Intrinsic {
    pub signature: Lazy<Signature>,
    pub lowering: Lazy<Lowering>,
    pub assembly: Lazy<Assembly>,
}

impl From<Signature> for Intrinsic {
    fn from(signature: Signature) -> Self {
        Self { signature: signature.into(), ..Self::default() }
    }
}

impl Intrinsic {
    /// Without `llvm.nvvm.`.
    pub fn name(&self) -> &str {
        self.signature.value_or_name().map_or_else(|name| name, |signature| &signature.name)
    }

    pub fn is_construct(&self) -> bool {
        is_construct(self.name())
    }

    /// Whether an operand must be a constant: it is `immarg`, or was seen to lower only as one.
    pub fn is_immediate(&self, position: usize) -> bool {
        self.signature.immediates.contains_key(&position)
            || self.lowering.hole(position).is_some()
            || self.lowering.choice(position).is_some()
    }
}

impl Release {
    pub fn major(&self) -> u32 {
        version_numbers(&self.version)[0]
    }

    pub fn has(&self, stage: Stage) -> bool {
        self.stages.contains(&stage)
    }

    /// The intrinsics proper.
    pub fn nvvm(&self) -> &[Intrinsic] {
        &self.intrinsics[..self.intrinsics.partition_point(|one| !one.is_construct())]
    }

    pub fn constructs(&self) -> &[Intrinsic] {
        &self.intrinsics[self.nvvm().len()..]
    }

    /// Puts [`Self::intrinsics`] in their order.
    pub fn sort(&mut self) {
        self.intrinsics.sort_by(|a, b| order(a.name()).cmp(&order(b.name())));
    }

    pub fn contract(&self, signature: &Signature) -> Option<&Contract> {
        let effects = signature.pattern.is_none().then(|| signature.effects())?;
        self.contracts.iter().find(|contract| contract.effects == effects)
    }

    /// By the name that a file gives it. Code that knows which it wants has [`Self::feature`].
    pub fn stored_feature(&self, name: &str) -> Option<&Feature> {
        self.features
            .starting_at(|one| one.name.as_str() < name)
            .next()
            .filter(|one| one.name == name)
    }

    pub fn operation(&self, name: &str) -> Option<&Operation> {
        self.operations
            .starting_at(|one| one.name.as_str() < name)
            .next()
            .filter(|one| one.name == name)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.intrinsics.binary_search_by(|one| order(one.name()).cmp(&order(name))).ok()
    }

    /// Takes the name with or without `llvm.nvvm.`.
    pub fn intrinsic(&self, name: &str) -> Option<&Intrinsic> {
        let name = name.strip_prefix(PREFIX).unwrap_or(name);
        let mut from_there = self.intrinsics.starting_at(|one| order(one.name()) < order(name));
        from_there.next().filter(|one| one.name() == name)
    }
}
