//! Memory that only one thread writes: its stack, its part of the output, and tables that are read.

use super::{
    miscompiled::Miscompiled,
    types::{I1, constant, has_part, lanes, stored},
    writer::{Value, Writer, named, number},
};
use crate::differential::values::word;
use llvm_ir_parser::Type;

fn array(length: u32, element: &Type) -> Type {
    Type::Array(length.into(), Box::new(element.clone()))
}

impl Writer {
    pub fn alloca(&mut self, ty: &Type) -> Value {
        let name = self.fresh("%local");
        self.body.allocas.push(format!("  {name} = alloca {ty}, align 32"));
        named(Type::Ptr(0), name)
    }

    /// Its address, which is generic half of the time.
    pub fn variable_in(&mut self, space: u32, kind: &str, contents: &Value) -> Value {
        let name = self.fresh("@g");
        self.definitions
            .push(format!("{name} = internal addrspace({space}) {kind} {contents}, align 32"));
        let address = named(Type::Ptr(space), name);
        if self.rng.bool() { self.cast("addrspacecast", &address, &Type::Ptr(0)) } else { address }
    }

    fn some_element(&mut self, ty: &Type, base: &Value, length: u32) -> Value {
        let index = self.index(length);
        self.element(ty, base, &index)
    }

    fn table(&mut self, ty: &Type, length: u32) -> Value {
        let whole = array(length, ty);
        let contents = named(whole.clone(), constant(&mut self.rng, &whole));
        let (space, kind) =
            self.rng.choice([(4, "constant"), (1, "constant"), (1, "global")]).unwrap();
        self.variable_in(space, kind, &contents)
    }

    fn local_array(&mut self, ty: &Type, length: u32) -> Value {
        let base = self.alloca(&array(length, ty));
        for at in 0..length {
            let (value, address) = (self.operand(ty), self.element(ty, &base, &number(at)));
            self.store(&value, &address);
        }
        let (value, address) = (self.operand(ty), self.some_element(ty, &base, length));
        self.store(&value, &address);
        base
    }

    /// Copies a table to the stack, and moves or sets some of its bytes.
    fn move_bytes(&mut self) -> Value {
        let (byte, word, is_volatile) = (Type::Int(8), Type::Int(64), named(I1, "false"));
        let (table, local) = (self.table(&word, 4), self.alloca(&array(4, &word)));
        let table = self.cast("addrspacecast", &table, &Type::Ptr(0));
        self.intrinsic(
            &Type::Void,
            "memcpy.p0.p0.i32",
            &[&local, &table, &number(32), &is_volatile],
        );
        let length = if self.rng.bool() { self.index(17) } else { number(self.rng.u32(..17)) };
        let target = self.some_element(&byte, &local, 16);
        let (name, source) = match self.rng.bool() {
            true => ("memmove.p0.p0.i32", self.some_element(&byte, &local, 16)),
            false => ("memset.p0.i32", self.operand(&byte)),
        };
        self.intrinsic(&Type::Void, name, &[&target, &source, &length, &is_volatile]);
        self.load(&Type::Vector(4, Box::new(word)), &local)
    }

    /// No other thread comes near its word, so the old value is fixed too.
    fn lone_atomic(&mut self) -> Value {
        let ty = Type::Int(self.rng.choice([8, 16, 32, 32, 64]).unwrap());
        let (row, first, given) = (self.next_row(), self.variable(&ty), self.operand(&ty));
        let address = self.some_element(&ty, &row, 4);
        self.store(&first, &address);
        if self.one_in(3) {
            let (expected, pair) = (self.variable(&ty), Type::Struct(vec![ty, I1]));
            return self.emit(
                &pair,
                format!("cmpxchg {address}, {expected}, {given} monotonic monotonic"),
            );
        }
        let operation = word(&mut self.rng, "xchg add sub and nand or xor min max umin umax");
        self.emit(&ty, format!("atomicrmw {operation} {address}, {given} monotonic"))
    }

    pub fn memory_operation(&mut self) -> Value {
        let (ty, length) = (stored(&self.palette.any(&mut self.rng)), self.rng.u32(2..5));
        let is_misplaced = self.miscompiles(Miscompiled::PaddedInitialiser)
            && has_part(&ty, |part| lanes(part) == Some(3));
        let base = match self.rng.u32(..8) {
            0 => return self.move_bytes(),
            1 | 2 => return self.lone_atomic(),
            3..6 if !is_misplaced => self.table(&ty, length),
            _ => self.local_array(&ty, length),
        };
        let address = self.some_element(&ty, &base, length);
        self.load(&ty, &address)
    }
}
