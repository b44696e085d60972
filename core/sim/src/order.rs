//! The scopes and the semantics of the memory model.

/// The system is the same as the GPU here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Block,
    Cluster,
    Gpu,
}

#[derive(Debug, Clone, Copy)]
pub struct Order {
    pub acquire: bool,
    pub release: bool,
    pub scope: Scope,
}

impl Scope {
    /// This one and the narrower ones.
    pub(super) fn and_below(self) -> impl Iterator<Item = Self> {
        [Self::Block, Self::Cluster, Self::Gpu].into_iter().filter(move |&scope| scope <= self)
    }
}

impl Order {
    pub const RELAXED: Self = Self { acquire: false, release: false, scope: Scope::Gpu };
    pub const ACQUIRE_RELEASE: Self = Self { acquire: true, release: true, scope: Scope::Gpu };
}
