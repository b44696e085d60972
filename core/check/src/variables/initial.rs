//! Says which surveyed operations a variable's initial value is made of.

use crate::operations::{Query, is_aggregate};
use indexmap::IndexSet;
use llvm_ir_parser::{
    Layout, Opcode, Type,
    tree::{Module, Operand, Term},
};
use ptx_explorer_catalog::operands::Source;

/// LLVM writes a variable as a list of addresses only if each fills a word of this size.
const WORD: u64 = 8;

/// The survey's word for an address, and the pointer to the variable that it starts from.
type Address = (&'static str, Option<Type>);

#[derive(Default)]
struct Contents<'t> {
    numbers: IndexSet<&'t Type>,
    addresses: IndexSet<Address>,
    is_packed: bool,
}

fn address(module: &Module<'_>, value: &Operand<'_>) -> Address {
    const OTHER: Address = ("other", None);
    let expression = match &value.value {
        Term::Global(name) if module.function(&name.key()).is_some() => return ("function", None),
        Term::Global(_) => return ("address", Some(value.ty.ty.clone())),
        Term::Expression(expression) => expression,
        Term::Integer | Term::Keyword => return ("number", None),
        _ => return OTHER,
    };
    let Some(first) = expression.operands.first() else { return OTHER };
    let (inner, start) = address(module, first);
    let second = expression.operands.get(1).map(|one| address(module, one).0);
    let word = match (expression.op, inner, &value.ty.ty) {
        (Opcode::BitCast, ..) | (Opcode::IntToPtr | Opcode::GetElementPtr, "number", _) => inner,
        (Opcode::GetElementPtr, "address" | "offset", _) => "offset",
        (Opcode::GetElementPtr, "generic" | "generic-offset", _) => "generic-offset",
        (Opcode::AddrSpaceCast, "address", Type::Ptr(0)) => "generic",
        (Opcode::AddrSpaceCast, "offset", Type::Ptr(0)) => "generic-offset",
        (Opcode::PtrToInt, "function", Type::Int(64)) => "function-integer",
        (Opcode::PtrToInt, "address" | "offset", Type::Int(64)) => "wide-integer",
        (Opcode::PtrToInt, "address" | "offset", Type::Int(32)) => "narrow-integer",
        (Opcode::Add, "wide-integer", _) if second == Some("number") => "sum",
        (Opcode::Sub, "wide-integer", _) if second == Some("wide-integer") => "difference",
        _ => return OTHER,
    };
    (word, start)
}

impl<'t> Contents<'t> {
    fn add(&mut self, module: &Module<'_>, value: &'t Operand<'_>, offset: u64) {
        match (&value.value, module.resolve(&value.ty.ty)) {
            (Term::Keyword | Term::Bytes(_), _) => {}
            (Term::Float, _) if value.is_zero() => {}
            (Term::Aggregate(members), ty)
                if is_aggregate(module, ty) || matches!(ty.scalar(), Type::Ptr(_)) =>
            {
                let (mut end, mut last) = (offset, None);
                for member in members {
                    let own = &member.ty.ty;
                    let known = last.filter(|&(ty, _)| ty == own).map(|(_, layout)| layout);
                    let (size, alignment) = known
                        .or_else(|| Layout::plain(module).size_and_alignment(own))
                        .unwrap_or((0, 1));
                    last = Some((own, (size, alignment)));
                    let alignment = if matches!(ty, Type::Packed(_)) { 1 } else { alignment };
                    let start = (end - offset).checked_next_multiple_of(alignment).unwrap_or(0);
                    self.add(module, member, offset.saturating_add(start));
                    end = offset.saturating_add(start).saturating_add(size);
                }
            }
            (Term::Global(_) | Term::Expression(_) | Term::Other, _) => {
                self.addresses.insert(address(module, value));
                self.is_packed |= !offset.is_multiple_of(WORD);
            }
            _ => _ = self.numbers.insert(&value.ty.ty),
        }
    }
}

/// The survey's word for an initial value as a whole.
pub fn kind(value: Option<&Operand<'_>>) -> &'static str {
    let Some(value) = value else { return "declared" };
    match Source::of(value) {
        Source::Undefined => "undefined",
        Source::Zero => "zero",
        _ => "value",
    }
}

/// For a value that is neither undefined nor zero. Each query comes with its name in a sentence.
pub fn queries(module: &Module<'_>, value: &Operand<'_>) -> Vec<(Query, String)> {
    let layout = Layout::plain(module);
    let (mut contents, mut queries) = (Contents::default(), Vec::new());
    contents.add(module, value, 0);
    let is_whole = !matches!(value.value, Term::Aggregate(_));
    let has_members = is_aggregate(module, &value.ty.ty);
    for &ty in &contents.numbers {
        let (name, what) = match has_members {
            true => ("variable value member", format!("a variable that holds a `{ty}`")),
            false => ("variable value", format!("a variable of the type `{ty}`")),
        };
        // LLVM writes past its buffers for the values of some odd widths.
        let is_exact = matches!(ty.scalar(), Type::Int(bits) if !bits.is_power_of_two());
        queries.push((Query { is_exact, ..Query::new(name, [ty.clone()]) }, what));
    }
    let has_odd_size = || layout.size(&value.ty.ty).is_some_and(|size| !size.is_multiple_of(WORD));
    for (word, start) in contents.addresses {
        let (place, packing) = match is_whole {
            true => ("alone", ""),
            false if contents.is_packed || has_odd_size() => ("packed", ", in a packed aggregate"),
            false => ("member", ""),
        };
        let noun = match word {
            "function" | "function-integer" => "the address of a function",
            "difference" => "the difference of two addresses",
            "narrow-integer" => "a part of an address",
            "number" | "other" => "such a constant expression",
            _ => "an address",
        };
        let space = match start {
            Some(Type::Ptr(3)) => " in shared memory".into(),
            Some(Type::Ptr(space @ 2..)) => format!(" in address space {space}"),
            _ => String::new(),
        };
        let query = Query::new(format!("initial {word} {place}"), Vec::from_iter(start));
        queries.push((query, format!("an initial value that is {noun}{space}{packing}")));
    }
    queries
}
