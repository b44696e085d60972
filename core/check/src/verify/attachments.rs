//! The metadata of an instruction or a function: what may have it, and what it holds.

use super::{
    aliasing::ATTACHED_TAG,
    verifier::{Verifier, constant, is_string},
};
use llvm_ir_parser::{
    Opcode, Type, sign_extend,
    tree::{Attachment, Field, Function, Instruction, Metadata, Node, Operand},
};
use ptx_explorer_measured::FeatureName;
use std::collections::HashSet;

/// Its column in the `host` probes.
fn host(it: &Instruction<'_>, result: &Type) -> &'static str {
    match (it.op, result, result.scalar()) {
        (Opcode::Load, Type::Ptr(_), _) => "load ptr",
        (Opcode::Load, Type::Int(_), _) => "load int",
        (Opcode::Load, _, Type::Int(_)) => "load ints",
        (Opcode::Load, ..) => "load float",
        (Opcode::Call | Opcode::Invoke, Type::Ptr(_), _) => "call ptr",
        (Opcode::Call | Opcode::Invoke, _, Type::Int(_)) => "call int",
        (Opcode::Call | Opcode::Invoke, _, lane) if lane.is_float() => "call float",
        (Opcode::Call | Opcode::Invoke, ..) => "call",
        (Opcode::Store, ..) => "store",
        (Opcode::IntToPtr, ..) => "inttoptr",
        (Opcode::AtomicRmw | Opcode::CmpXchg, ..) => "atomic",
        (.., lane) if lane.is_float() => "other float",
        _ => "other",
    }
}

/// Its column in the `content` probes.
fn content(node: &Node<'_>) -> &'static str {
    let single = match &node.fields[..] {
        [] => return "empty",
        all if all.iter().all(|field| is_string(&field.value)) => return "strings",
        [one] => constant(&one.value),
        _ => None,
    };
    match single.map(|value| (&value.ty.ty, value.integer().is_some() || value.float().is_some())) {
        Some((Type::Int(64), true)) => "i64",
        Some((Type::Int(_), true)) => "i32",
        Some((Type::Float, true)) => "float",
        _ => "other",
    }
}

/// Whether two ranges of so many bits, which may wrap, overlap or touch.
fn meet(a: (i128, i128), b: (i128, i128), bits: u32) -> bool {
    let distance = |from: i128, to: i128| (to.wrapping_sub(from) << (128 - bits)).cast_unsigned();
    let reaches = |(low, high), value| distance(low, value) <= distance(low, high);
    reaches(a, b.0) || reaches(b, a.0)
}

/// The rule that a `!range` breaks, with its message.
fn range_fault(node: &Node<'_>, ty: &Type) -> Option<(FeatureName<'static>, &'static str)> {
    let bound = |field: &Field<'_>| {
        constant(&field.value).and_then(|value| Some((value.integer()?, value.ty.ty == *ty)))
    };
    let bounds: Option<Vec<_>> = node.fields.iter().map(bound).collect();
    let Some(bounds) = bounds.filter(|all| !all.is_empty() && all.len() % 2 == 0) else {
        return Some((FeatureName::RangesMalformed, "`!range` holds pairs of integers"));
    };
    let (&Type::Int(bits), true) = (ty, bounds.iter().all(|bound| bound.1)) else {
        let message = "the bounds of `!range` have the value's type";
        return Some((FeatureName::RangesOfAnotherType, message));
    };
    // The reader cuts a bound to its type, and the verifier takes it as signed.
    let cut = |bound: i128| sign_extend(bound.cast_unsigned(), bits);
    let ranges: Vec<_> =
        bounds.chunks_exact(2).map(|pair| (cut(pair[0].0), cut(pair[1].0))).collect();
    let meet = |a, b| meet(a, b, bits.min(128));
    if let Some((bound, _)) = ranges.iter().find(|(low, high)| low == high) {
        let rule = if *bound == 0 { FeatureName::RangesOfZeros } else { FeatureName::RangesEmpty };
        return Some((rule, "the bounds of a range must differ"));
    }
    let is_disordered = ranges.windows(2).any(|two| two[0].0 >= two[1].0 || meet(two[0], two[1]))
        || matches!(ranges[..], [first, _, .., last] if meet(first, last));
    is_disordered
        .then_some((FeatureName::RangesDisordered, "ranges go in order, with gaps between them"))
}

/// How many weights an instruction may have. `None` where it has no branches.
fn weights_of(it: &Instruction<'_>) -> Option<std::ops::RangeInclusive<usize>> {
    let labels = it.operands.iter().filter(|one| one.ty.ty == Type::Label).count();
    match it.op {
        Opcode::Br | Opcode::Switch | Opcode::IndirectBr | Opcode::CallBr => Some(labels..=labels),
        Opcode::Invoke => Some(1..=2),
        Opcode::Call => Some(1..=1),
        Opcode::Select => Some(2..=2),
        _ => None,
    }
}

fn profile_fault(
    node: &Node<'_>,
    it: &Instruction<'_>,
) -> Option<(FeatureName<'static>, &'static str)> {
    let Some((name, rest)) = node.fields.split_first().filter(|one| is_string(&one.0.value)) else {
        return Some((FeatureName::ProfileWithoutAName, "`!prof` starts with a string"));
    };
    if name.text != "!\"branch_weights\"" {
        let is_other = name.text != "!\"VP\"" && name.text != "!\"unknown\"";
        let rule = if rest.is_empty() {
            FeatureName::ProfileOfOneWord
        } else {
            FeatureName::ProfileOfAnotherKind
        };
        return is_other.then_some((rule, "`!prof` is `branch_weights` with its weights"));
    }
    let weights = &rest[usize::from(rest.first().is_some_and(|one| one.text == "!\"expected\""))..];
    match weights_of(it) {
        None => Some((FeatureName::WeightsOnALoad, "this instruction cannot have branch weights")),
        Some(count) if !count.contains(&weights.len()) => {
            Some((FeatureName::WeightsTooFew, "there must be one weight for each branch"))
        }
        _ if weights.iter().any(|one| one.value.integer().is_none()) => {
            Some((FeatureName::WeightsOfNoNumber, "a branch's weight is an integer"))
        }
        _ => None,
    }
}

impl<'a> Verifier<'_, 'a, '_> {
    fn is_access_group(&self, node: &Node<'a>) -> bool {
        let is_group = |node: &Node<'_>| node.distinct && node.fields.is_empty();
        is_group(node)
            || node.fields.iter().all(|one| self.module.follow(&one.value).is_some_and(is_group))
    }

    /// Judges what depends on the node alone.
    fn attached_node(&mut self, attachment: &Attachment<'a>, node: &'a Node<'a>) {
        let (kind, part) = (attachment.kind, attachment.text);
        let only = node.fields.first().and_then(|field| constant(&field.value));
        let is_annotation =
            |one: &Field<'a>| is_string(&one.value) || self.module.follow(&one.value).is_some();
        let is_annotated = kind == "!annotation" && node.fields.iter().all(is_annotation);
        if !is_annotated || node.fields.is_empty() {
            let message = || format!("`{kind}` cannot hold what this node does");
            self.needs(FeatureName::Content(&kind[1..]), content(node), part, message);
        }
        let is_no_alignment = |bytes: i128| bytes.count_ones() != 1 || bytes > 1 << 32;
        let is_not_positive = |(bits, _)| !(1..0x7F80_0000).contains(&bits);
        match kind {
            "!align" if only.and_then(Operand::integer).is_some_and(is_no_alignment) => {
                let message = "`!align` holds a power of two, up to 2^32";
                self.breaks(FeatureName::AlignOfNoPower, part, message);
            }
            "!fpmath" if only.and_then(Operand::float).is_some_and(is_not_positive) => {
                let message = "`!fpmath` holds a positive `float`";
                self.breaks(FeatureName::FpmathOfNothing, part, message);
            }
            "!llvm.access.group" if !self.is_access_group(node) => {
                let message = "an access group is a `distinct !{}`, or a list of those";
                self.breaks(FeatureName::AccessGroupMalformed, part, message);
            }
            "!llvm.loop" if node.fields.is_empty() => {
                self.lowers(FeatureName::EmptyLoop, part, "an empty `!llvm.loop`");
            }
            "!tbaa" => self.access_tag(ATTACHED_TAG, part, node),
            "!alias.scope" | "!noalias" => self.alias_scopes(part, node),
            _ => {}
        }
    }

    fn attached_to(&mut self, it: &Instruction<'a>, attachment: &Attachment<'a>, node: &Node<'a>) {
        let (kind, part) = (attachment.kind, attachment.text);
        let Some(result) = self.module.result_type(it) else { return };
        let column = host(it, &result);
        let message = || format!("this `{}` cannot have `{kind}`", it.opcode);
        self.needs(FeatureName::Host(&kind[1..]), column, part, message);
        let fault = match kind {
            "!range" => range_fault(node, result.scalar()),
            "!noalias.addrspace" => range_fault(node, &Type::Int(32)),
            "!prof" => profile_fault(node, it),
            _ => None,
        };
        if let Some((rule, message)) = fault {
            self.breaks(rule, part, message);
        }
    }

    fn profile_of_function(&mut self, function: &Function<'a>, attachment: &'a Attachment<'a>) {
        let Some(node) = self.module.follow(&attachment.value) else { return };
        let is_count = |name: &Metadata<'_>| {
            name.string().is_some_and(|name| name.ends_with("function_entry_count"))
        };
        let is_known = match &node.fields[..] {
            [name, ..] if name.text == "!\"unknown\"" => true,
            [name, count, ..] => is_count(&name.value) && constant(&count.value).is_some(),
            _ => false,
        };
        if function.blocks.is_empty() {
            let message = "a declaration has no `!prof`";
            self.breaks(FeatureName::ProfileOfADeclaration, attachment.text, message);
        } else if !is_known {
            let message = "a function's `!prof` is `function_entry_count` with a number";
            self.breaks(FeatureName::ProfileOfAFunctionMalformed, attachment.text, message);
        }
    }

    pub(super) fn attachments(&mut self) {
        let (module, mut hosts, mut nodes) = (self.module, HashSet::new(), HashSet::new());
        for function in &module.functions {
            for attachment in function.attachments.iter().filter(|one| one.kind == "!prof") {
                self.profile_of_function(function, attachment);
            }
            for it in function.instructions() {
                if let Some(place) = it.attachments.iter().find(|one| one.kind == "!dbg")
                    && module
                        .follow(&place.value)
                        .is_some_and(|node| node.kind != Some("!DILocation"))
                {
                    let message = "the `!dbg` of an instruction is a `!DILocation`";
                    self.breaks(FeatureName::DbgOfNoLocation, place.text, message);
                }
                if it.attachments.iter().all(|one| one.kind == "!dbg") || self.is_upgraded(it) {
                    continue;
                }
                for attachment in it.attachments.iter().filter(|one| one.kind != "!dbg") {
                    let Some(node) = module.follow(&attachment.value) else { continue };
                    let host = (it.op, module.result_type(it), it.operands.len());
                    if hosts.insert((attachment.text, host)) {
                        self.attached_to(it, attachment, node);
                    }
                    if nodes.insert(attachment.text) {
                        self.attached_node(attachment, node);
                    }
                }
            }
        }
    }
}
