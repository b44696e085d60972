//! Finds the variables on the stack that are only loaded and stored at fixed offsets, as those of
//! unoptimised code are. They are as good as registers.

use crate::program::{Action, Binary, Bits, Op, Pc, Reg, Slot, Stack};
use std::collections::{BTreeMap, HashMap, HashSet};

#[derive(Default)]
pub struct Variables {
    /// For each load and store of one: its bytes, and whether it is a store.
    accesses: BTreeMap<Pc, (Slot, bool)>,
}

/// The stores that have not been taken yet.
pub struct Stores {
    by_slot: BTreeMap<Slot, Vec<Pc>>,
    largest: usize,
}

/// An address that is another one, copied or cast, plus a constant.
pub struct Derived {
    pub to: Reg,
    pub from: Reg,
    pub step: u64,
}

impl Derived {
    pub fn by(op: &Op, constant: impl Fn(Reg) -> Option<u64>) -> Option<Self> {
        let (to, from, step) = match *op {
            Op::Move { to, from } | Op::Cast { to, from, .. } => (to, from, 0),
            Op::Pack { to, ref parts } => match parts[..] {
                [Bits { from, left: 0, right: 0, .. }] => (to, from, 0),
                _ => return None,
            },
            Op::Add(Binary { to, a, b, .. }) => (to, a, constant(b)?),
            _ => return None,
        };
        Some(Self { to, from, step })
    }
}

impl Variables {
    pub fn find<'p>(
        ops: impl Iterator<Item = (Pc, &'p Op)> + Clone,
        is_written_once: impl Fn(Reg) -> bool,
        constant: impl Fn(Reg) -> Option<u64>,
    ) -> Self {
        // The registers that point into a variable, each with that and an offset.
        let (mut pointers, mut makers) = (HashMap::<Reg, (Reg, u64)>::new(), HashSet::new());
        for (pc, op) in ops.clone() {
            let pointer = match op {
                Op::Effect(it) if matches!(it.action, Action::Stack(Stack::Allocate { .. })) => {
                    Some((it.outputs[0], (it.outputs[0], 0)))
                }
                _ => Derived::by(op, &constant).and_then(|Derived { to, from, step }| {
                    let &(variable, offset) = pointers.get(&from)?;
                    Some((to, (variable, offset.wrapping_add(step))))
                }),
            };
            if let Some((to, pointer)) = pointer.filter(|(to, _)| is_written_once(*to)) {
                pointers.insert(to, pointer);
                makers.insert(pc);
            }
        }
        let (mut accesses, mut escaped) = (BTreeMap::new(), HashSet::new());
        for (pc, op) in ops.filter(|(pc, _)| !pointers.is_empty() && !makers.contains(pc)) {
            let mut address = None;
            if let Op::Transfer(it) = op
                && let Some(&(variable, offset)) = pointers.get(&it.pointer)
                && let Ok(offset) = u16::try_from(offset)
            {
                let slot = Slot { variable, offset: offset.into(), size: it.size() };
                accesses.insert(pc, (slot, !it.loads));
                address = Some(it.pointer);
            }
            op.reads(|register| {
                if address.take_if(|address| *address == register).is_none() {
                    escaped.extend(pointers.get(&register).map(|&(variable, _)| variable));
                }
            });
        }
        accesses.retain(|_, (slot, _)| !escaped.contains(&slot.variable));
        Self { accesses }
    }

    /// What the operation loads or stores, if that is in such a variable.
    pub fn slot(&self, pc: Pc) -> Option<Slot> {
        self.accesses.get(&pc).map(|(slot, _)| *slot)
    }

    pub fn each_store(&self) -> impl Iterator<Item = (Pc, Slot)> {
        self.accesses.iter().filter(|(_, (_, stores))| *stores).map(|(pc, (slot, _))| (*pc, *slot))
    }

    pub fn stores(&self) -> Stores {
        let mut stores = Stores { by_slot: BTreeMap::new(), largest: 0 };
        for (pc, slot) in self.each_store() {
            stores.by_slot.entry(slot).or_default().push(pc);
            stores.largest = stores.largest.max(slot.size);
        }
        stores
    }
}

impl Stores {
    pub fn take_overlapping(&mut self, slot: Slot) -> impl Iterator<Item = Pc> {
        let from = |offset| Slot { offset, size: 0, ..slot };
        let near = from(slot.offset.saturating_sub(self.largest))..from(slot.offset + slot.size);
        let overlaps = move |other: &Slot, _: &mut _| other.offset + other.size > slot.offset;
        self.by_slot.extract_if(near, overlaps).flat_map(|(_, stores)| stores)
    }
}
