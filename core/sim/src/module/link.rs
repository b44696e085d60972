//! Gives an address to every variable and function that the kernel can reach.

use super::{
    contents::{Contents, Item, Variable, variables},
    source::Source,
};
use crate::{
    Job,
    address::{Space, UNDEFINED_FUNCTION, window},
    image::{Image, SharedVariable},
    names::source_name,
    ptx::Symbol,
    stop::{Result, Stop},
};
use ptx_explorer_launch::Entry;
use ptx_explorer_ptx::{Function, Initial, Operand, Signature, StateSpace, StatementKind};
use std::collections::{HashMap, HashSet};

/// A variable's name, and the offset in the text of the function that declares it, if one does.
type Key = (Option<usize>, String);

pub struct Linked<'l, 'a> {
    pub source: &'l Source<'a>,
    contents: &'l Contents<'l, 'a>,
    /// The kernel first. A function's position is its routine's.
    pub functions: Vec<&'l Function<'a>>,
    routines: HashMap<&'a str, u64>,
    /// By the offset of their declarations in the text, and their names.
    variables: HashMap<(usize, String), Symbol>,
    /// The generic address of each of the kernel's arguments.
    pub arguments: Vec<u64>,
    /// The parameter bank.
    pub parameters: Vec<u8>,
}

/// What the kernel can reach. Any word counts as a use, even where a register hides its meaning.
#[derive(Default)]
struct Reached<'l, 'a> {
    functions: Vec<&'l Function<'a>>,
    /// Each with the offset in the text of the function that declares it.
    variables: Vec<(Option<usize>, Variable<'a>)>,
    seen: HashSet<&'a str>,
    pending: Vec<&'a str>,
}

impl<'l, 'a> Reached<'l, 'a> {
    fn from(source: &Source<'a>, contents: &'l Contents<'l, 'a>, kernel: &'a str) -> Result<Self> {
        let mut reached = Self::default();
        reached.mention([kernel]);
        while let Some(name) = reached.pending.pop() {
            match contents.get(name) {
                Some(Item::Variable(variable)) => reached.variable(None, variable.clone()),
                Some(Item::Function(alias, _)) if alias.name != name => {
                    reached.mention([alias.name])
                }
                Some(Item::Function(_, Some(function)))
                    if !function.is_kernel || name == kernel =>
                {
                    reached.function(source, function)?;
                }
                _ => {}
            }
        }
        reached.variables.sort_by_key(|(_, variable)| source.offset(variable.storage.name));
        Ok(reached)
    }

    fn mention(&mut self, names: impl IntoIterator<Item = &'a str>) {
        self.pending.extend(names.into_iter().filter(|name| self.seen.insert(name)));
    }

    fn variable(&mut self, owner: Option<usize>, variable: Variable<'a>) {
        self.mention(variable.storage.initial.iter().filter_map(|initial| match initial {
            Initial::Address { name, .. } => Some(*name),
            Initial::Constant(_) => None,
        }));
        self.variables.push((owner, variable));
    }

    fn function(&mut self, source: &Source<'a>, function: &'l Function<'a>) -> Result {
        self.functions.push(function);
        for statement in &function.body {
            match &statement.kind {
                StatementKind::Instruction(it) => {
                    self.mention(it.operands.iter().flat_map(Operand::words))
                }
                StatementKind::Directive(it) if it.name == ".calltargets" => {
                    self.mention(it.arguments.iter().copied());
                }
                StatementKind::Declaration(it) if is_static(it.space) => {
                    for variable in variables(it).map_err(|stop| source.at(it.text, stop))? {
                        self.variable(Some(source.offset(function.text)), variable);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Whether a variable in this space outlives the function that declares it.
pub fn is_static(space: StateSpace) -> bool {
    matches!(space, StateSpace::Global | StateSpace::Const | StateSpace::Shared)
}

/// What reports call a variable.
fn shown(symbol: &str) -> String {
    source_name(symbol).unwrap_or_else(|| symbol.into())
}

impl<'l, 'a> Linked<'l, 'a> {
    pub fn new(
        job: &Job<'_>,
        source: &'l Source<'a>,
        contents: &'l Contents<'l, 'a>,
        entry: &Entry<'l, 'a>,
    ) -> Result<(Self, Image)> {
        let reached = Reached::from(source, contents, entry.function.name)?;
        let mut image = Image::new(job, &entry.args)?;
        for (parameter, address) in entry.function.parameters.iter().zip(image.arguments.clone()) {
            for it in parameter.storage().unwrap_or_default() {
                image.note_alignment(it.name, address, it.bytes.unwrap_or(0), it.alignment);
            }
        }
        let routines = reached.functions.iter().zip(0..);
        let mut linked = Self {
            source,
            contents,
            routines: routines.map(|(it, at)| (it.name, window::CODE << 32 | at)).collect(),
            functions: reached.functions,
            variables: HashMap::new(),
            arguments: image.arguments.clone(),
            parameters: image.parameters().to_vec(),
        };
        linked.place(job, &mut image, &reached.variables)?;
        let own = reached.variables.iter().map(|(owner, it)| ((*owner, it.name.clone()), it));
        let own: HashMap<Key, _> = own.collect();
        for (owner, variable) in &reached.variables {
            let symbol = |name: &str| match own.get(&(*owner, name.into())) {
                Some(neighbour) => linked.variable(neighbour),
                None => linked.symbol(name),
            };
            linked
                .initialise(&mut image, variable, symbol)
                .map_err(|stop| source.at(variable.storage.name, stop))?;
        }
        Ok((linked, image))
    }

    fn define(&mut self, variable: &Variable<'_>, address: u64, space: Space) {
        let key = (self.source.offset(variable.storage.name), variable.name.clone());
        self.variables
            .insert(key, Symbol { address, space, stride: Some(variable.storage.stride) });
    }

    fn place(
        &mut self,
        job: &Job<'_>,
        image: &mut Image,
        all: &[(Option<usize>, Variable<'_>)],
    ) -> Result {
        let (shared, others): (Vec<_>, Vec<_>) =
            all.iter().map(|(_, it)| it).partition(|it| it.space == StateSpace::Shared);
        for variable @ Variable { name, storage, .. } in others {
            let space =
                if variable.space == StateSpace::Const { Space::Constant } else { Space::Global };
            let Some(bytes) = storage.bytes.filter(|_| !storage.is_extern) else {
                self.define(variable, UNDEFINED_FUNCTION, Space::Global);
                continue;
            };
            let address =
                image.add_variable(job, &shown(name), space, (bytes, storage.alignment), true);
            let address = address.map_err(|stop| self.source.at(storage.name, stop))?;
            self.define(variable, space.narrow(address), space);
        }
        let names: Vec<_> = shared.iter().map(|variable| shown(&variable.name)).collect();
        let wanted =
            shared.iter().zip(&names).map(|(Variable { storage, .. }, name)| SharedVariable {
                name,
                size: storage.bytes.filter(|_| !storage.is_extern),
                alignment: storage.alignment,
                of_words: storage.stride == 8,
            });
        let addresses = image.place_shared(job, &wanted.collect::<Vec<_>>())?;
        for (variable, address) in shared.into_iter().zip(addresses) {
            self.define(variable, address, Space::Shared);
        }
        Ok(())
    }

    fn initialise(
        &self,
        image: &mut Image,
        variable: &Variable<'_>,
        symbol: impl Fn(&str) -> Option<Symbol>,
    ) -> Result {
        let storage = &variable.storage;
        let Some(own) = self.variable(variable).filter(|_| !storage.initial.is_empty()) else {
            return Ok(());
        };
        if storage.is_extern {
            return Err(Stop::malformed("an `.extern` variable cannot have an initialiser"));
        }
        let size = storage.ty.bits().div_ceil(8) as usize;
        let scalars = image.bytes_from(own.space.to_generic(own.address)).chunks_exact_mut(size);
        for (scalar, &initial) in scalars.zip(&storage.initial) {
            let value = match initial {
                Initial::Constant(constant) => constant.bits(Some(storage.ty)),
                Initial::Address { name, is_generic, offset, mask } => {
                    let Some(Symbol { address, space, .. }) = symbol(name) else {
                        return Err(Stop::malformed(format!("`{name}` is not declared")));
                    };
                    let address = if is_generic { space.to_generic(address) } else { address };
                    Initial::masked(address.wrapping_add(offset), mask)
                }
            };
            scalar.copy_from_slice(&u128::from(value).to_le_bytes()[..size]);
        }
        Ok(())
    }

    /// Of a variable in `.global`, `.const` or `.shared` that the kernel can reach.
    pub fn variable(&self, variable: &Variable<'_>) -> Option<Symbol> {
        let key = (self.source.offset(variable.storage.name), variable.name.clone());
        self.variables.get(&key).copied()
    }

    /// Of a name that the module declares outside its functions.
    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        match self.contents.get(name)? {
            Item::Variable(variable) => self.variable(variable),
            Item::Function(signature, _) => {
                let address =
                    self.routines.get(signature.name).copied().unwrap_or(UNDEFINED_FUNCTION);
                Some(Symbol { address, space: Space::Generic, stride: None })
            }
            Item::Alias(_) => None,
        }
    }

    /// The first value in the initialiser of a variable outside the functions.
    pub fn first_initial(&self, name: &str) -> Option<Initial<'a>> {
        match self.contents.get(name)? {
            Item::Variable(variable) => variable.storage.initial.first().copied(),
            _ => None,
        }
    }

    /// A function's signature, and its definition if the module has that.
    pub fn function(&self, name: &str) -> Option<(&'l Signature<'a>, Option<&'l Function<'a>>)> {
        match self.contents.get(name)? {
            Item::Function(signature, definition) => Some((signature, *definition)),
            _ => None,
        }
    }
}
