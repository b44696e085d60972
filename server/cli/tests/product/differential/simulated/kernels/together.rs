//! What all the threads of a block do together: shared memory, shuffles, votes, atomics and waits.

use super::{
    types::{I1, I32, stored},
    writer::{Value, Writer, named, number},
};
use crate::differential::values::word;
use llvm_ir_parser::Type;

/// The size of `%totals`, in cells of eight bytes. Each has one kind of atomic, which commutes.
pub const TOTALS: u32 = (WIDTHS.len() * (COMMUTING.len() + 1)) as u32;

const WIDTHS: [u32; 4] = [8, 16, 32, 64];

const COMMUTING: [&str; 9] = ["add", "sub", "and", "or", "xor", "min", "max", "umin", "umax"];

impl Writer {
    fn barrier(&mut self) {
        self.intrinsic(&Type::Void, "nvvm.barrier0", &[]);
    }

    fn shared(&mut self, ty: &Type, length: u32) -> Value {
        let whole = Type::Array(length.into(), Box::new(ty.clone()));
        self.variable_in(3, "global", &named(whole, "undef"))
    }

    /// Each thread reads what another has written. Without the barrier, that is a race.
    pub fn exchange(&mut self, has_barrier: bool) {
        let (ty, thread) = (stored(&self.palette.plain(&mut self.rng)), named(I32, "%thread"));
        let (base, value) = (self.shared(&ty, self.threads), self.variable(&ty));
        let own = self.element(&ty, &base, &thread);
        self.store(&value, &own);
        if has_barrier {
            self.barrier();
        }
        let distance = self.rng.u32(1..self.threads);
        let other = self.binary("xor", &thread, &distance.to_string());
        let other = self.element(&ty, &base, &other);
        let read = self.load(&ty, &other);
        self.observe(&read);
        self.keep(read);
        self.barrier();
    }

    /// Each thread counts itself in, and polls until the count is `wanted`.
    pub fn wait_for(&mut self, wanted: u32) {
        let (count, poll, end) = (self.shared(&I32, 1), self.fresh("poll"), self.fresh("all"));
        self.line(format!("store volatile i32 0, {count}"));
        self.barrier();
        self.emit(&I32, format!("atomicrmw add {count}, i32 1 monotonic"));
        self.line(format!("br label %{poll}"));
        self.start_block(&poll);
        let seen = match self.rng.bool() {
            true => self.emit(&I32, format!("load volatile i32, {count}")),
            false => self.emit(&I32, format!("load atomic i32, {count} monotonic, align 4")),
        };
        let is_reached = self.compare("icmp eq", &seen, &wanted.to_string());
        self.line(format!("br {is_reached}, label %{end}, label %{poll}"));
        self.start_block(&end);
        self.barrier();
    }

    fn shuffle(&mut self) -> Value {
        let (ty, suffix) = self.rng.choice([(I32, "i32"), (Type::Float, "f32")]).unwrap();
        let (mode, segments) =
            (word(&mut self.rng, "idx up down bfly"), self.rng.choice([0, 16, 24]));
        let clamp = number(segments.unwrap() << 8 | if mode == "up" { 0 } else { 31 });
        let lane = if self.rng.bool() { self.index(32) } else { number(self.rng.u32(..32)) };
        let (value, name) = (self.variable(&ty), format!("nvvm.shfl.sync.{mode}.{suffix}"));
        self.intrinsic(&ty, &name, &[&number(u32::MAX), &value, &lane, &clamp])
    }

    fn vote(&mut self) -> Value {
        let (mode, condition) =
            (word(&mut self.rng, "all any uni ballot ballot"), self.condition());
        let ty = if mode == "ballot" { I32 } else { I1 };
        self.intrinsic(&ty, &format!("nvvm.vote.{mode}.sync"), &[&number(u32::MAX), &condition])
    }

    /// The old value depends on the order of the threads, and is not used.
    fn add_to_totals(&mut self) {
        let cell = self.rng.u32(..TOTALS);
        let (kind, width) = (cell as usize / WIDTHS.len(), WIDTHS[cell as usize % WIDTHS.len()]);
        let (operation, value) = match COMMUTING.get(kind) {
            Some(operation) => (*operation, self.variable(&Type::Int(width))),
            None => {
                // Sums of small whole numbers are exact in any order.
                let (small, ty) =
                    (self.index(16), if width == 64 { Type::Double } else { Type::Float });
                (word(&mut self.rng, "fadd fsub"), self.cast("uitofp", &small, &ty))
            }
        };
        let address = self.element(&Type::Int(64), &named(Type::Ptr(0), "%totals"), &number(cell));
        self.emit(&value.ty, format!("atomicrmw {operation} {address}, {value} monotonic"));
    }

    /// Every thread of the block must reach it.
    pub fn joint_statement(&mut self) {
        let value = match self.rng.u32(..12) {
            0..3 => return self.exchange(true),
            3..5 => return self.add_to_totals(),
            5 => return self.wait_for(self.threads),
            6 => {
                return self.repeat(&number(2), |this| {
                    this.statements(3, 1);
                    this.joint_statement();
                });
            }
            7..10 => self.shuffle(),
            _ => self.vote(),
        };
        self.keep(value);
    }
}
