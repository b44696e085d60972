//! What in a function LLVM could move past inline asm, or move that asm into.
//!
//! Asm with no memory attribute may write any memory as far as `opt` knows, and `sideeffect` keeps
//! it in its place. That leaves two freedoms, which `samples/faults/effects.ll` shows. The back end
//! sinks a load past asm that lacks `~{memory}`. And jump threading copies a block that has no
//! `convergent` call into the branches that meet in it.

use crate::{
    callees,
    context::Context,
    flow::{Body, Site},
    stack::Memory,
};
use llvm_ir_parser::{
    Opcode,
    tree::{Attribute, Definition, Instruction},
};
use ptx_explorer_measured::PREFIX;
use std::collections::HashSet;

/// Constant memory, local memory and parameters: no other thread writes them.
const PRIVATE_SPACES: [u32; 3] = [4, 5, 101];
/// How the special registers start that are the same for all threads of a block.
const UNIFORM_REGISTERS: [&str; 5] = ["ctaid", "nctaid", "ntid", "cluster", "ncluster"];
/// Jump threading copies at most six instructions. A longer block than this does not shrink to that.
const LONGEST_COPIED: usize = 100;
/// The attributes that say which memory a call leaves alone.
const MEMORY_ATTRIBUTES: [&str; 7] = [
    "memory",
    "readnone",
    "readonly",
    "writeonly",
    "argmemonly",
    "inaccessiblememonly",
    "inaccessiblemem_or_argmemonly",
];

pub fn limits_memory(attribute: &Attribute<'_>) -> bool {
    MEMORY_ATTRIBUTES.contains(&attribute.name)
        && attribute.argument.map(str::trim) != Some("readwrite")
}

/// What an instruction is to the accesses round it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passage {
    /// A load or a store that another thread may see, or a call that may become some.
    Access,
    /// LLVM moves no access past it.
    Wall,
    Neither,
}

/// Those of an NVVM intrinsic. A barrier that this release only upgrades is still a barrier.
fn intrinsic_attributes<'r>(cx: &Context<'_, 'r>, it: &Instruction<'_>) -> Option<Vec<&'r str>> {
    let name = it.called()?.key();
    match callees::lookup(cx.setup.release, &name) {
        Some(found) => Some(found.signature.attributes.iter().map(|word| &**word).collect()),
        None => name.strip_prefix(PREFIX)?.starts_with("bar").then(|| vec!["convergent"]),
    }
}

fn may_be_inlined(cx: &Context<'_, '_>, it: &Instruction<'_>) -> bool {
    it.op.is_call() && it.asm().is_none() && !it.calls_intrinsic() && {
        let callee = it.called().and_then(|name| cx.module.function(&name.key()));
        callee.is_none_or(|function| !function.blocks.is_empty())
    }
}

fn passage<'a>(cx: &Context<'a, '_>, Site { body, it, .. }: Site<'_, 'a>) -> Passage {
    let is_ordinary = matches!(it.op, Opcode::Load | Opcode::Store)
        && it.word("volatile").or(it.word("atomic")).is_none();
    let is_shared = || {
        it.pointer_space().is_none_or(|space| !PRIVATE_SPACES.contains(&space))
            && it.pointer().is_none_or(|pointer| body.memory(pointer) == Memory::Unknown)
    };
    let is_limit = |word: &&str| MEMORY_ATTRIBUTES.iter().any(|name| word.starts_with(name));
    if is_ordinary && is_shared() || may_be_inlined(cx, it) {
        Passage::Access
    } else if it.op == Opcode::Fence
        || it.asm().is_some_and(|asm| asm.constraints.contains("~{memory}"))
        || intrinsic_attributes(cx, it).is_some_and(|words| !words.iter().any(is_limit))
    {
        Passage::Wall
    } else {
        Passage::Neither
    }
}

fn is_convergent<'a>(cx: &Context<'a, '_>, it: &'a Instruction<'a>) -> bool {
    cx.module.expand(&it.attributes).any(|one| one.name == "convergent")
        || intrinsic_attributes(cx, it).is_some_and(|words| words.contains(&"convergent"))
}

/// Whether its result may differ between threads that give it the same operands.
fn varies(it: &Instruction<'_>) -> bool {
    let Some(name) = it.called().map(|name| name.key()) else {
        return it.op.is_call()
            || matches!(it.op, Opcode::Alloca | Opcode::AtomicRmw | Opcode::CmpXchg)
            || it.op == Opcode::Load && it.word("volatile").or(it.word("atomic")).is_some();
    };
    match name.strip_prefix(PREFIX) {
        Some(name) => name.strip_prefix("read.ptx.sreg.").is_none_or(|register| {
            !UNIFORM_REGISTERS.iter().any(|start| register.starts_with(start))
        }),
        None => !it.calls_intrinsic(),
    }
}

/// Whether some branch may go one way for some threads of a block, and another way for the rest.
fn diverges<'a>(cx: &Context<'a, '_>, body: &Body<'a>) -> bool {
    let (function, is_kernel) = (body.function, cx.is_kernel(body.function.name));
    let branches = function.blocks.iter().filter_map(|block| block.instructions.last());
    let mut open: Vec<_> = branches.filter(|it| it.op != Opcode::Ret).collect();
    let (mut seen, mut is_found) = (HashSet::new(), false);
    while let Some(it) = open.pop().filter(|_| !is_found) {
        is_found = varies(it);
        it.walk(&mut |operand| match body.scope.definition(operand) {
            Some(Definition::Parameter(_)) => is_found |= !is_kernel,
            Some(one) if seen.insert(one) => open.extend(body.instruction(operand)),
            _ => {}
        });
    }
    is_found || function.instructions().any(|it| may_be_inlined(cx, it))
}

/// The blocks that `start` leads to along `next`, with those of `start`.
fn spread(mut open: Vec<usize>, next: impl Fn(usize) -> Vec<usize>) -> HashSet<usize> {
    let mut reached = HashSet::new();
    while let Some(block) = open.pop() {
        if reached.insert(block) {
            open.extend(next(block));
        }
    }
    reached
}

pub struct Exposure {
    /// The function may be inlined into code that could be anything.
    is_open: bool,
    diverges: bool,
    has_access: bool,
    /// The asm that an access comes before, with no wall between.
    after_access: HashSet<(usize, usize)>,
    /// The short blocks in which branches meet, and that have no convergent call to keep them whole.
    copyable: HashSet<usize>,
}

impl Exposure {
    pub fn of<'a>(cx: &Context<'a, '_>, body: &Body<'a>) -> Self {
        let function = body.function;
        let is_kept_apart = cx.is_kernel(function.name)
            || cx.module.expand(&function.attributes).any(|one| one.name == "noinline");
        let blocks = 0..function.blocks.len();
        let successors: Vec<_> = blocks.clone().map(|block| body.successors(cx, block)).collect();

        let passages: Vec<_> = body.sites().map(|site| (site, passage(cx, site))).collect();
        let mut last = vec![Passage::Neither; blocks.len()];
        for &(site, passage) in passages.iter().filter(|one| one.1 != Passage::Neither) {
            last[site.place().0] = passage;
        }
        let past = |block: usize, wanted| match last[block] == wanted {
            true => successors[block].clone(),
            false => Vec::new(),
        };
        let left = blocks.clone().flat_map(|block| past(block, Passage::Access)).collect();
        let entered = spread(left, |block| past(block, Passage::Neither));
        let (mut after_access, mut is_after) = (HashSet::new(), false);
        for &(site, passage) in &passages {
            if let (block, 0) = site.place() {
                is_after = entered.contains(&block);
            }
            after_access.extend((is_after && site.it.asm().is_some()).then_some(site.place()));
            is_after = passage == Passage::Access || is_after && passage == Passage::Neither;
        }

        let mut entries = vec![0; blocks.len()];
        successors.iter().flatten().for_each(|&block| entries[block] += 1);
        // LLVM first merges a block with the only one that follows it.
        let merged = |block: usize| match successors[block][..] {
            [only] => vec![only],
            _ => Vec::new(),
        };
        let mut copyable = spread(blocks.filter(|&block| entries[block] > 1).collect(), merged);
        copyable.retain(|&block| {
            let all = &function.blocks[block].instructions;
            all.len() <= LONGEST_COPIED && !all.iter().any(|it| is_convergent(cx, it))
        });
        Self {
            is_open: cx.setup.is_fragment || !is_kept_apart,
            diverges: diverges(cx, body),
            has_access: passages.iter().any(|one| one.1 == Passage::Access),
            after_access,
            copyable,
        }
    }

    pub fn has_access(&self) -> bool {
        self.is_open || self.has_access
    }

    pub fn follows_access(&self, site: Site<'_, '_>) -> bool {
        self.is_open || self.after_access.contains(&site.place())
    }

    /// Whether only some threads may take some branch.
    pub fn diverges(&self) -> bool {
        self.is_open || self.diverges
    }

    /// Into a branch that only some threads take.
    pub fn may_be_copied(&self, site: Site<'_, '_>) -> bool {
        self.is_open || self.diverges && self.copyable.contains(&site.place().0)
    }
}
