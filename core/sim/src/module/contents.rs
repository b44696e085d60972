//! What a module declares outside its functions' bodies, by name.

use super::source::Source;
use crate::{
    limits::NUMBERED_VARIABLES,
    stop::{Result, Stop},
};
use ptx_explorer_ptx::{
    Declaration, Directive, Function, Module, Signature, StateSpace, Statement, StatementKind,
    Storage, literal,
};
use std::collections::{HashMap, hash_map::Entry};

#[derive(Clone)]
pub struct Variable<'a> {
    /// `storage.name`, with its number if it has one.
    pub name: String,
    pub space: StateSpace,
    pub storage: Storage<'a>,
}

pub enum Item<'m, 'a> {
    Variable(Variable<'a>),
    /// With its definition, if the module has that.
    Function(Signature<'a>, Option<&'m Function<'a>>),
    /// Another name for the function that has this one.
    Alias(&'a str),
}

#[derive(Default)]
pub struct Contents<'m, 'a> {
    items: HashMap<String, Item<'m, 'a>>,
}

/// Those of a declaration in any space but `.reg`.
pub fn variables<'a>(declaration: &Declaration<'a>) -> Result<Vec<Variable<'a>>> {
    let mut all = Vec::new();
    for storage in declaration.storage().map_err(|error| Stop::malformed(error.to_string()))? {
        let (space, stem) = (declaration.space, storage.name);
        if !storage.initial.is_empty() && !matches!(space, StateSpace::Global | StateSpace::Const) {
            let message = "only a variable in `.global` or `.const` can have an initialiser";
            return Err(Stop::malformed(message));
        }
        if storage.bytes.is_none() && !storage.is_extern && !space.is_param() {
            return Err(Stop::malformed(format!("`{stem}` needs a length, or `.extern`")));
        }
        match storage.count {
            None => all.push(Variable { name: stem.into(), space, storage }),
            Some(count) if count <= NUMBERED_VARIABLES && storage.initial.is_empty() => {
                let numbered =
                    |at| Variable { name: format!("{stem}{at}"), space, storage: storage.clone() };
                all.extend((0..count).map(numbered));
            }
            Some(count) => return Err(Stop::limit(format!("`{stem}<{count}>` is too large"))),
        }
    }
    Ok(all)
}

fn unreadable(statement: &Statement<'_>) -> Stop {
    let shown: String =
        statement.text.lines().next().unwrap_or_default().chars().take(60).collect();
    let stop = Stop::malformed(format!("`{shown}` cannot stand outside a function"));
    match statement.text.as_bytes() {
        [b'#', ..] => stop.help("ptxas has no preprocessor: run the text through `cpp` first"),
        _ => stop,
    }
}

impl Item<'_, '_> {
    /// As against a declaration of what is defined elsewhere.
    fn is_definition(&self) -> bool {
        match self {
            Self::Variable(variable) => !variable.storage.is_extern,
            Self::Function(_, definition) => definition.is_some(),
            Self::Alias(_) => true,
        }
    }
}

impl<'m, 'a> Contents<'m, 'a> {
    pub fn read(source: &Source<'a>, module: &'m Module<'a>) -> Result<Self> {
        let mut contents = Self::default();
        if module.header.version.is_none() || module.header.target.is_none() {
            let stop = Stop::malformed("a module starts with `.version` and `.target`")
                .help("write `.version 8.0`, `.target sm_90` and `.address_size 64` at the top");
            let first = module.statements.first().map_or(source.text, |first| first.text);
            return Err(source.at(first, stop));
        }
        for statement in &module.statements {
            contents.statement(statement).map_err(|stop| source.at(statement.text, stop))?;
        }
        for function in &module.functions {
            let unread = || Stop::malformed("the heading of this function cannot be read");
            let signature = Signature::parse(function.text).ok_or_else(unread);
            signature
                .and_then(|it| contents.add(function.name, Item::Function(it, Some(function))))
                .map_err(|stop| source.at(function.text, stop))?;
        }
        Ok(contents)
    }

    /// An alias gives the function that it stands for.
    pub fn get(&self, name: &str) -> Option<&Item<'m, 'a>> {
        match self.items.get(name)? {
            Item::Alias(target) => self.items.get(*target),
            item => Some(item),
        }
    }

    fn add(&mut self, name: &str, item: Item<'m, 'a>) -> Result {
        match self.items.entry(name.into()) {
            Entry::Vacant(place) => drop(place.insert(item)),
            Entry::Occupied(_) if !item.is_definition() => {}
            Entry::Occupied(old) if old.get().is_definition() => {
                return Err(Stop::malformed(format!("`{name}` is defined twice")));
            }
            Entry::Occupied(mut old) => drop(old.insert(item)),
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement<'a>) -> Result {
        match &statement.kind {
            StatementKind::Declaration(declaration) => self.declaration(declaration),
            StatementKind::Directive(directive) => match Signature::parse(statement.text) {
                Some(Signature { name, has_body: true, .. }) => {
                    Err(Stop::malformed(format!("the body of `{name}` has no closing brace")))
                }
                Some(signature) => self.add(signature.name, Item::Function(signature, None)),
                None => self.directive(directive).unwrap_or_else(|| Err(unreadable(statement))),
            },
            StatementKind::Unknown if statement.text == ";" => Ok(()),
            _ => Err(unreadable(statement)),
        }
    }

    fn declaration(&mut self, declaration: &Declaration<'a>) -> Result {
        let is_opaque =
            [".texref", ".samplerref", ".surfref"].iter().any(|ty| declaration.text.contains(ty));
        match declaration.space {
            // The instructions that could use one are not known either.
            _ if is_opaque => Ok(()),
            StateSpace::Global | StateSpace::Const | StateSpace::Shared => {
                let mut all = variables(declaration)?.into_iter();
                all.try_for_each(|one| self.add(&one.name.clone(), Item::Variable(one)))
            }
            _ => Err(Stop::malformed(
                "outside a function, a variable is in `.global`, `.const` or `.shared`",
            )),
        }
    }

    /// `None` for one that a module cannot have.
    fn directive(&mut self, directive: &Directive<'a>) -> Option<Result> {
        Some(match (directive.name, &directive.arguments[..]) {
            (".version" | ".target" | ".file" | ".section" | ".pragma", _) => Ok(()),
            (".address_size", [bits]) => match literal::integer(bits)? {
                64 => Ok(()),
                32 => Err(Stop::unsupported("32-bit addresses").help("compile for a 64-bit host")),
                _ => return None,
            },
            (".alias", [alias, target]) => self.add(alias, Item::Alias(target)),
            _ => return None,
        })
    }
}
