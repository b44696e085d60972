//! What PTX's names stand for, scope by scope. A register is given its place when it is first used.

use crate::{
    address::Space,
    code::{CodeBuilder, Label},
    limits::SCOPE_DEPTH,
    program::Reg,
    stop::{Result, Stop},
};
use ptx_explorer_ptx::{Declaration, Element, ScalarType, Statement, StatementKind};
use std::collections::HashMap;

#[derive(Debug, Clone)]
pub enum Binding {
    /// A word for each lane of a vector, and two for a `.b128`.
    Register { words: Vec<Reg>, ty: ScalarType },
    /// `address` is in the variable's own space. `stride` is the size of its elements.
    Variable { address: Reg, space: Space, stride: Option<u64> },
    /// A `.param` whose bytes are kept in registers, eight to each.
    Parameter { words: Vec<Reg>, bytes: u64 },
}

/// Of a register that has been declared.
#[derive(Clone, Copy)]
pub struct Shape {
    ty: ScalarType,
    words: usize,
}

/// What a pair of braces declares.
#[derive(Default)]
struct Scope {
    bindings: HashMap<String, Binding>,
    /// `%r` with 4, for `%r<4>`.
    numbered: HashMap<String, (u64, Shape)>,
    labels: HashMap<String, Label>,
}

pub struct Scopes {
    /// Outermost first. The first holds what is supplied from outside, and the second is that of
    /// the statements themselves.
    open: Vec<Scope>,
    /// Those that have not opened yet, with their labels.
    later: std::vec::IntoIter<Scope>,
}

fn declared_twice(name: &str) -> Stop {
    Stop::malformed(format!("`{name}` is declared twice in one scope"))
}

impl Shape {
    pub fn of(declaration: &Declaration<'_>) -> Result<Self> {
        let ty = declaration.ty.ok_or_else(|| Stop::malformed("this register has no type"))?;
        match declaration.vector_length.unwrap_or(1) {
            lanes @ (1 | 2 | 4 | 8) => {
                Ok(Self { ty, words: lanes * ty.bits().div_ceil(64) as usize })
            }
            lanes => Err(Stop::malformed(format!("a vector cannot have {lanes} elements"))),
        }
    }

    pub fn allocate(self, code: &mut CodeBuilder) -> Binding {
        let words = code.registers(self.words);
        code.steering.extend(&words);
        if self.ty.element == Element::Pred {
            code.predicates.extend(&words);
        }
        Binding::Register { words, ty: self.ty }
    }
}

impl Scope {
    /// The usual spelling and the shape of a name such as `%r12`, if a `%r<N>` here declares it.
    fn numbered(&self, name: &str) -> Option<(String, Shape)> {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let (&(count, shape), number) =
            (self.numbered.get(stem)?, name[stem.len()..].parse::<u64>().ok()?);
        (number < count).then(|| (format!("{stem}{number}"), shape))
    }
}

impl Scopes {
    /// A label may be used before it is defined, so all are found first.
    pub fn new(code: &mut CodeBuilder, statements: &[Statement<'_>]) -> Self {
        let (mut all, mut open) = (vec![Scope::default()], Vec::new());
        for statement in statements {
            match statement.kind {
                StatementKind::Open => {
                    open.push(all.len());
                    all.push(Scope::default());
                }
                StatementKind::Close => drop(open.pop()),
                StatementKind::Label(name) => {
                    all[open.last().copied().unwrap_or(0)].labels.insert(name.into(), code.label());
                }
                _ => {}
            }
        }
        let mut later = all.into_iter();
        Self { open: std::iter::once(Scope::default()).chain(later.next()).collect(), later }
    }

    pub fn open(&mut self) -> Result {
        self.open.extend(self.later.next());
        if self.open.len() > SCOPE_DEPTH {
            return Err(Stop::limit(format!("braces are nested more than {SCOPE_DEPTH} deep")));
        }
        Ok(())
    }

    pub fn close(&mut self) -> Result {
        if self.open.len() == 2 {
            return Err(Stop::malformed("this brace closes nothing"));
        }
        self.open.pop();
        Ok(())
    }

    fn innermost(&mut self) -> &mut Scope {
        let last = self.open.len() - 1;
        &mut self.open[last]
    }

    /// Gives a name a meaning that any declaration hides.
    pub fn supply(&mut self, name: String, binding: Binding) {
        self.open[0].bindings.insert(name, binding);
    }

    pub fn bind(&mut self, name: &str, binding: Binding) -> Result {
        let scope = self.innermost();
        if scope.numbered(name).is_some() || scope.bindings.insert(name.into(), binding).is_some() {
            return Err(declared_twice(name));
        }
        Ok(())
    }

    pub fn declare_registers(
        &mut self,
        code: &mut CodeBuilder,
        declaration: &Declaration<'_>,
    ) -> Result {
        let shape = Shape::of(declaration)?;
        for variable in &declaration.variables {
            let Some(count) = variable.count else {
                self.bind(variable.name, shape.allocate(code))?;
                continue;
            };
            if self.innermost().numbered.insert(variable.name.into(), (count, shape)).is_some() {
                return Err(declared_twice(variable.name));
            }
        }
        Ok(())
    }

    pub fn find(&mut self, code: &mut CodeBuilder, name: &str) -> Option<Binding> {
        self.open.iter_mut().rev().find_map(|scope| {
            if let Some(binding) = scope.bindings.get(name) {
                return Some(binding.clone());
            }
            let (name, shape) = scope.numbered(name)?;
            Some(scope.bindings.entry(name).or_insert_with(|| shape.allocate(code)).clone())
        })
    }

    pub fn label(&self, name: &str) -> Result<Label> {
        let found = self.open.iter().rev().find_map(|scope| scope.labels.get(name).copied());
        found.ok_or_else(|| Stop::malformed(format!("there is no label `{name}` in this scope")))
    }
}
