//! The names that inline asm declares, and those that it leaves to another asm to declare.

use super::template::as_ptx;
use llvm_ir_parser::tree::Module;
use ptx_explorer_ptx::{Declaration, Opcode, Role, Statement, StatementKind, statements, tokens};
use std::collections::HashSet;

/// Braces that are nested deeper count as unbalanced.
const DEEPEST_SCOPE: usize = 16;

/// `r<4>` declares `r0` to `r3`.
fn without_number(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}

/// The words and registers of a text. `v.x` counts as the vector `v`.
fn names(text: &str) -> impl Iterator<Item = &str> {
    let all = tokens(text).filter(|token| token.is_name());
    all.filter_map(|token| token.text.split('.').next())
}

/// What stands between one pair of braces, or outside all.
#[derive(Default)]
pub struct Scope {
    names: HashSet<String>,
    /// The starts of numbered names.
    ranges: HashSet<String>,
    labels: HashSet<String>,
    /// Used in it, where neither it nor a scope round it had declared them yet.
    wanted: HashSet<String>,
}

impl Scope {
    fn declares(&self, name: &str) -> bool {
        let start = without_number(name);
        self.names.contains(name) || start != name && self.ranges.contains(start)
    }

    fn declare(&mut self, declaration: &Declaration<'_>) {
        for variable in &declaration.variables {
            let set = if variable.count.is_some() { &mut self.ranges } else { &mut self.names };
            set.insert(variable.name.into());
        }
    }

    /// A label may be used before it stands.
    fn unmet(&self) -> impl Iterator<Item = String> {
        self.wanted.difference(&self.labels).cloned()
    }

    /// Becomes the scope round it, which now wants what this one did not have.
    fn close(&mut self, mut outer: Self) {
        outer.wanted.extend(self.unmet());
        *self = outer;
    }
}

/// The names of one asm.
pub struct Names {
    pub outermost: Scope,
    /// What it declares at any depth.
    anywhere: Scope,
    pub is_balanced: bool,
}

impl Names {
    pub fn of(lines: &[Statement<'_>]) -> Self {
        let (mut inner, mut around) = (Scope::default(), Vec::<Scope>::new());
        let (mut anywhere, mut is_balanced) = (Scope::default(), true);
        for line in lines {
            match &line.kind {
                StatementKind::Open if around.len() < DEEPEST_SCOPE => {
                    around.push(std::mem::take(&mut inner))
                }
                StatementKind::Close if !around.is_empty() => {
                    inner.close(around.pop().unwrap_or_default())
                }
                StatementKind::Open | StatementKind::Close => is_balanced = false,
                StatementKind::Declaration(declaration) => {
                    inner.declare(declaration);
                    anywhere.declare(declaration);
                }
                StatementKind::Label(label) => _ = inner.labels.insert((*label).into()),
                StatementKind::Directive(_) => {}
                StatementKind::Instruction(_) | StatementKind::Unknown => {
                    for name in names(line.text) {
                        if !around.iter().chain([&inner]).any(|scope| scope.declares(name)) {
                            inner.wanted.insert(name.into());
                        }
                    }
                }
            }
        }
        is_balanced &= around.is_empty();
        while let Some(outer) = around.pop() {
            inner.close(outer);
        }
        Self { outermost: inner, anywhere, is_balanced }
    }
}

/// Whether `lines` read a name that `scope` declares before they set it, and so count on what an
/// earlier asm left in it.
pub fn reads_unset(lines: &[Statement<'_>], scope: &Scope) -> bool {
    let (mut set, mut before_branches) = (HashSet::new(), None);
    for line in lines {
        // A branch to this label may have skipped what was set since.
        if let Some(certain) = before_branches.as_ref().filter(|_| line.is_label()) {
            set.clone_from(certain);
        }
        let Some(instruction) = line.instruction() else { continue };
        if matches!(instruction.name.opcode, Opcode::Bra | Opcode::Brx) {
            before_branches.get_or_insert_with(|| set.clone());
        }
        let (mut read, mut written) =
            (Vec::from_iter(instruction.guard.map(|one| one.predicate)), Vec::new());
        for (at, operand) in instruction.operands.iter().enumerate() {
            // Under a guard, a result may keep its old value.
            let is_set = instruction.guard.is_none() && instruction.role(at) == Role::Written;
            (if is_set { &mut written } else { &mut read }).extend(operand.words());
        }
        if read.into_iter().flat_map(names).any(|name| scope.declares(name) && !set.contains(name))
        {
            return true;
        }
        set.extend(written.into_iter().flat_map(names));
    }
    false
}

/// Of all the asm of a module, since inlining brings that of several functions together.
#[derive(Default)]
pub struct Shared {
    declared: Scope,
    /// What some asm uses and does not declare, and each of those without its number.
    wanted: HashSet<String>,
    wanted_starts: HashSet<String>,
}

impl Shared {
    pub fn of(module: &Module<'_>) -> Self {
        let texts = module.instructions().filter_map(|it| Some(it.asm()?.template));
        let mut shared = Self::default();
        for text in texts.collect::<HashSet<_>>() {
            let Names { outermost, anywhere, .. } = Names::of(&statements(&as_ptx(text)));
            shared.wanted.extend(outermost.unmet());
            shared.declared.names.extend(anywhere.names);
            shared.declared.ranges.extend(anywhere.ranges);
        }
        shared.wanted_starts = shared.wanted.iter().map(|one| without_number(one).into()).collect();
        shared
    }

    pub fn declares(&self, name: &str) -> bool {
        self.declared.declares(name)
    }

    /// Whether another asm may mean what `scope` declares.
    pub fn looks_into(&self, scope: &Scope) -> bool {
        scope.names.iter().chain(&scope.labels).any(|name| self.wanted.contains(name))
            || scope.ranges.iter().any(|start| self.wanted_starts.contains(without_number(start)))
    }
}
