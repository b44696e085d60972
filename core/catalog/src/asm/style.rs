//! How the IR round an asm call is spelt for a release.

use llvm_ir_parser::{Type, Typed, Value};

/// The one release whose IR has typed pointers, and no `memory(…)`.
pub const TYPED_RELEASE: u32 = 15;

/// How the IR round an asm call is written.
#[derive(Debug, Clone)]
pub struct Style {
    pub major: u32,
    pub typed_pointers: bool,
    /// Temporaries are `%stem.0`, `%stem.1`…
    pub stem: String,
    /// With its `%`.
    pub result: String,
}

impl Style {
    pub fn new(major: u32) -> Self {
        let typed_pointers = major <= TYPED_RELEASE;
        Self { major, typed_pointers, stem: "t".into(), result: "%result".into() }
    }

    pub(super) fn spell(&self, ty: &Type) -> Type {
        match ty {
            Type::Ptr(0) if self.typed_pointers => Type::spelt("i8*"),
            Type::Ptr(space) if self.typed_pointers => {
                Type::Other(format!("i8 addrspace({space})*"))
            }
            Type::Struct(fields) => {
                Type::Struct(fields.iter().map(|field| self.spell(field)).collect())
            }
            _ => ty.clone(),
        }
    }

    pub(super) fn typed(&self, ty: &Type, value: Value) -> Typed {
        Typed::new(&self.spell(ty), value)
    }
}
