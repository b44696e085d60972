//! The types that an atomic may have, and other rules of instructions and types that have changed.

use super::verifier::Verifier;
use llvm_ir_parser::{
    AtomicOperation, Opcode, Type,
    tree::{Instruction, Operand, Term},
};
use petgraph::{algo::toposort, graphmap::DiGraphMap};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::Code;

/// Its column in the `atomic type` probes.
fn atomic_class(ty: &Type) -> Option<&'static str> {
    let is_whole = |bits: u64| bits >= 8 && bits.is_power_of_two();
    Some(match ty {
        Type::Int(..8) => "i1",
        Type::Int(bits) if !bits.is_power_of_two() => "i24",
        Type::Int(_) => "int",
        Type::Ptr(_) => "ptr",
        Type::Other(name) if name == "x86_fp80" => "x86_fp80",
        Type::Other(name) if name.ends_with("fp128") => "float",
        _ if ty.is_float() => "float",
        Type::Vector(lanes, _) if !is_whole(ty.bits().unwrap_or(u64::from(*lanes) * 64)) => {
            "odd vector"
        }
        Type::Vector(_, lane) => match **lane {
            Type::Int(_) => "ints",
            Type::Ptr(_) => "ptrs",
            _ => "floats",
        },
        Type::Array(..) | Type::Struct(_) | Type::Packed(_) => "aggregate",
        _ => return None,
    })
}

/// The named types that a value of `ty` holds.
fn held<'t>(ty: &'t Type, all: &mut Vec<&'t str>) {
    match ty {
        Type::Named(key) => all.push(key),
        Type::Array(_, element) => held(element, all),
        Type::Struct(fields) | Type::Packed(fields) => fields.iter().for_each(|one| held(one, all)),
        _ => {}
    }
}

impl<'a> Verifier<'_, 'a, '_> {
    fn atomic(&mut self, it: &Instruction<'a>) -> Option<()> {
        let (atomic, spelt) = (it.atomic()?, it.accessed_type()?);
        let kind = match it.op {
            Opcode::AtomicRmw if atomic.operation() == Some(AtomicOperation::Xchg) => "xchg",
            Opcode::AtomicRmw if atomic.is_float_arithmetic() => "fadd",
            Opcode::AtomicRmw => "add",
            op => op.name(),
        };
        let class = atomic_class(self.module.resolve(&spelt.ty))?;
        it.word("elementwise").is_none().then_some(())?;
        let message = || format!("this `{}` cannot be atomic on `{}`", it.opcode, spelt.ty);
        let probe = FeatureName::AtomicType(kind);
        self.unless(probe, |one| one.takes(class), (Code::Type, it.core), message);
        Some(())
    }

    fn literal(&mut self, operand: &Operand<'a>) {
        if let (Term::Integer, &Type::Int(bits @ ..127)) = (&operand.value, &operand.ty.ty)
            && let Ok(value) = operand.text.parse::<i128>()
            && !(-(1 << (bits - 1))..1 << bits).contains(&value)
        {
            let message = format!("{value} does not fit `i{bits}`");
            self.breaks(FeatureName::IntegerTooWide, operand.text, &message);
        }
    }

    fn recursive_type(&mut self) {
        let module = self.module;
        let keys: Vec<_> = module.types.iter().map(|one| one.name.key()).collect();
        let mut graph = DiGraphMap::<&str, ()>::new();
        for (key, definition) in keys.iter().zip(&module.types) {
            let mut members = Vec::new();
            definition.body.iter().for_each(|body| held(&body.ty, &mut members));
            members.into_iter().for_each(|member| _ = graph.add_edge(key, member, ()));
        }
        if let Err(cycle) = toposort(&graph, None)
            && let Some(at) = keys.iter().position(|key| key == cycle.node_id())
        {
            let name = module.types[at].name.0;
            let message = format!("`{name}` contains itself");
            self.breaks(FeatureName::TypeThatContainsItself, name, &message);
        }
    }

    pub(super) fn instructions(&mut self) {
        let module = self.module;
        self.recursive_type();
        for value in module.globals.iter().flat_map(|global| &global.value) {
            value.walk(&mut |part| self.literal(part));
        }
        let (mut record, mut has_call) = (None, false);
        for it in module.instructions() {
            self.atomic(it);
            it.walk(&mut |part| self.literal(part));
            if let [first, .., last] = &it.flags[..]
                && (first.name, last.name) == ("inbounds", "inbounds")
            {
                let message = "`inbounds` stands twice";
                self.breaks(FeatureName::FlagOfGetelementptrTwice, last.text, message);
            }
            record = record.or(it.op.is_debug_record().then_some(it.opcode));
            has_call |= it.called().is_some_and(|name| name.0.starts_with("@llvm.dbg."));
        }
        if let Some(record) = record.filter(|_| has_call) {
            let message = "a module has debug records or calls of `llvm.dbg.*`, and not both";
            self.breaks(FeatureName::DebugRecordBesideACall, record, message);
        }
    }
}
