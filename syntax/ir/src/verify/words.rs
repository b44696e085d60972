//! Whether qualifying words stand where the grammar has room for them, and in its order.

use super::Verifier;
use crate::{
    ErrorKind, TokenKind, Type,
    limits::{MAX_ADDRESS_SPACE, MAX_ALIGNMENT},
    tokens,
    tree::{Attribute, Function, Global, Group, Instruction, Name, Role},
};

/// A list of words: where it is, and the roles that it has room for, in their order.
struct Slots(&'static str, &'static [Role]);

const BEFORE_FUNCTION: Slots = Slots(
    "before a function's result",
    &[
        Role::Linkage,
        Role::Preemption,
        Role::Visibility,
        Role::Storage,
        Role::Convention,
        Role::Attribute,
    ],
);
const AFTER_FUNCTION: Slots = Slots(
    "after a function's parameters",
    &[
        Role::UnnamedAddress,
        Role::AddressSpace,
        Role::Attribute,
        Role::Section,
        Role::Partition,
        Role::Comdat,
        Role::Collector,
        Role::Prefix,
        Role::Prologue,
        Role::Personality,
    ],
);
const BEFORE_VARIABLE: Slots = Slots(
    "before `global` or `constant`",
    &[
        Role::Linkage,
        Role::Preemption,
        Role::Visibility,
        Role::Storage,
        Role::ThreadLocal,
        Role::UnnamedAddress,
        Role::AddressSpace,
        Role::ExternallyInitialized,
    ],
);
const BEFORE_ALIAS: Slots = Slots("before `alias`", BEFORE_VARIABLE.1.split_at(6).0);
const BEFORE_CALL: Slots = Slots(
    "before a call's result",
    &[Role::Tail, Role::FastMath, Role::Convention, Role::Attribute, Role::AddressSpace],
);
const AFTER_CALL: Slots = Slots("after a call's arguments", &[Role::Attribute, Role::Bundles]);
const AFTER_VARIABLE: Slots = Slots("after a variable", &[Role::Attribute]);
const ON_VALUE: Slots = Slots("on a parameter", &[Role::Attribute]);
const IN_GROUP: Slots = Slots("in a group of attributes", &[Role::Attribute]);

const WITH_TYPE: [&str; 6] = ["byval", "byref", "sret", "inalloca", "preallocated", "elementtype"];
const COMDAT_KINDS: [&str; 5] = ["any", "exactmatch", "largest", "nodeduplicate", "samesize"];
const THREAD_MODELS: [&str; 3] = ["localdynamic", "initialexec", "localexec"];
const CODE_MODELS: [&str; 5] = ["tiny", "small", "kernel", "medium", "large"];

fn is_function_alignment(word: &Attribute<'_>) -> bool {
    matches!(word.name, "align" | "prefalign")
}

impl<'a> Verifier<'_, 'a> {
    /// `takes_groups` is true of the lists that end a function, a call or a variable.
    fn in_order(&mut self, words: &[Attribute<'a>], slots: &Slots, takes_groups: bool) {
        let Slots(place, roles) = slots;
        let mut previous: Option<(usize, &str)> = None;
        for word in words {
            self.argument(word);
            let role = match word.role() {
                Role::Group if takes_groups => Role::Attribute,
                role => role,
            };
            let Some(slot) = roles.iter().position(|&one| one == role) else {
                let message = format!("`{}` cannot stand {place}", word.name);
                self.report(ErrorKind::Syntax, word.text, message);
                continue;
            };
            let may_repeat = matches!(role, Role::Attribute | Role::FastMath);
            // A function's alignment may also follow its section and its comdat.
            let follows_section = |before: usize| {
                matches!(roles[before], Role::Section | Role::Partition | Role::Comdat)
            };
            let message = match previous {
                Some((before, other))
                    if is_function_alignment(word)
                        && follows_section(before)
                        && other != word.name =>
                {
                    previous =
                        roles.iter().position(|&one| one == Role::Comdat).zip(Some(word.name));
                    continue;
                }
                Some((_, other)) if other == word.name && !may_repeat => {
                    format!("`{other}` stands twice")
                }
                Some((before, other)) if slot < before => {
                    format!("`{}` must come before `{other}`", word.name)
                }
                Some((before, other)) if slot == before && !may_repeat => {
                    format!("`{}` cannot follow `{other}`: keep one of them", word.name)
                }
                _ => {
                    previous = Some((slot, word.name));
                    continue;
                }
            };
            self.report(ErrorKind::Syntax, word.text, message);
        }
    }

    /// What follows a keyword. That of an attribute proper differs between releases.
    pub(super) fn argument(&mut self, word: &Attribute<'a>) {
        let (name, argument) = (word.name, word.argument.map(str::trim));
        let is_among = |known: &[&str]| argument.is_none_or(|given| known.contains(&given));
        let fault = match word.role() {
            Role::AddressSpace => {
                let is_named =
                    argument.is_some_and(|one| ["\"A\"", "\"G\"", "\"P\""].contains(&one));
                let number = argument.and_then(|one| one.parse::<u32>().ok());
                (!is_named && number.is_none_or(|space| space > MAX_ADDRESS_SPACE))
                    .then(|| format!("`addrspace` takes a number up to {MAX_ADDRESS_SPACE}"))
            }
            Role::ThreadLocal if !is_among(&THREAD_MODELS) => {
                Some(format!("`thread_local` takes one of {}", THREAD_MODELS.join(", ")))
            }
            Role::VariableProperty if name == "code_model" && !is_among(&CODE_MODELS) => {
                Some(format!("`code_model` takes one of {}", CODE_MODELS.join(", ")))
            }
            Role::Group if name[1..].parse::<u32>().is_err() => {
                Some("a group of attributes is named by a number, as in `#0`".into())
            }
            Role::Linkage
            | Role::Preemption
            | Role::Visibility
            | Role::Storage
            | Role::UnnamedAddress
            | Role::ExternallyInitialized => {
                argument.map(|_| format!("`{name}` takes no argument"))
            }
            Role::Attribute if WITH_TYPE.contains(&name) => self.type_argument(word),
            _ => None,
        };
        if let Some(message) = fault {
            self.report(ErrorKind::Syntax, word.text, message);
        }
    }

    fn type_argument(&mut self, word: &Attribute<'a>) -> Option<String> {
        let Some(ty) = word.argument.and_then(|text| text.parse::<Type>().ok()) else {
            return Some(format!("`{0}` needs a type, as in `{0}(i32)`", word.name));
        };
        self.well_formed(&ty, word.text);
        if !matches!(word.name, "elementtype" | "sret") {
            self.needs_size(&ty, word.text, word.name);
        }
        None
    }

    pub(super) fn alignment(&mut self, word: &Attribute<'a>) {
        let bytes = word.argument.and_then(|text| text.parse::<u64>().ok());
        if word.text.contains(['(', '=']) {
            self.report(ErrorKind::Syntax, word.text, "an alignment is written `align 4` here");
        } else if !bytes.is_some_and(|bytes| bytes.is_power_of_two() && bytes <= MAX_ALIGNMENT) {
            self.report(ErrorKind::Type, word.text, "an alignment is a power of two, up to 2^32");
        }
    }

    /// Without an argument, it is the comdat of its owner's name.
    fn comdat(&mut self, word: &Attribute<'a>, owner: Name<'a>) {
        let name = word.argument.map_or(owner, |text| Name(text.trim()));
        let is_named = word.argument.is_none() || name.0.starts_with('$');
        if !is_named || !self.comdats.contains(&name.key()) {
            let message = format!("the comdat `${}` is not defined", name.key());
            self.report(ErrorKind::Undefined, word.text, message);
        }
    }

    pub(super) fn define_comdats(&mut self) {
        for property in self.module.properties.iter().filter(|one| one.name == "comdat") {
            let Some(name) = tokens(property.text).next().map(|token| Name(token.text)) else {
                continue;
            };
            if !self.comdats.insert(name.key()) {
                self.report(ErrorKind::Redefined, name.0, format!("`{}` is defined twice", name.0));
            }
            if let Some(kind) = property.argument.filter(|kind| !COMDAT_KINDS.contains(kind)) {
                let message = format!("a comdat is one of {}", COMDAT_KINDS.join(", "));
                self.report(ErrorKind::Syntax, kind, message);
            }
        }
    }

    pub(super) fn group_words(&mut self, group: &Group<'a>) {
        self.in_order(&group.attributes, &IN_GROUP, false);
        if group.name.number().is_none() {
            self.report(ErrorKind::Syntax, group.name.0, "a group is named by a number");
        } else if group.attributes.is_empty() {
            self.report(ErrorKind::Syntax, group.text, "a group needs at least one attribute");
        }
    }

    pub(super) fn global_words(&mut self, global: &Global<'a>) {
        let is_variable = matches!(global.kind, "global" | "constant");
        let slots = if is_variable { &BEFORE_VARIABLE } else { &BEFORE_ALIAS };
        self.in_order(&global.prefix, slots, false);
        self.in_order(&global.attributes, &AFTER_VARIABLE, true);
        for word in &global.clauses {
            match (word.role(), word.name) {
                (Role::Partition, _) => {}
                (Role::Comdat, _) if is_variable => self.comdat(word, global.name),
                (_, "align") if is_variable => self.alignment(word),
                (Role::Section | Role::VariableProperty, _) | (_, "sanitize_memtag")
                    if is_variable =>
                {
                    self.argument(word);
                }
                (_, name) => {
                    let message = format!("`{name}` is not a property of this `{}`", global.kind);
                    self.report(ErrorKind::Syntax, word.text, message);
                }
            }
        }
    }

    pub(super) fn function_words(&mut self, function: &Function<'a>) {
        self.in_order(&function.prefix, &BEFORE_FUNCTION, false);
        self.in_order(&function.attributes, &AFTER_FUNCTION, true);
        for parameter in &function.parameters {
            self.in_order(&parameter.attributes, &ON_VALUE, false);
        }
        for word in &function.attributes {
            match word.role() {
                Role::Comdat => self.comdat(word, function.name),
                Role::Prefix | Role::Prologue | Role::Personality => self.named_globals(word.text),
                _ => {}
            }
        }
    }

    /// For a constant that the tree keeps as text.
    pub(super) fn named_globals(&mut self, text: &str) {
        for token in tokens(text).filter(|token| token.kind == TokenKind::Global) {
            self.require(Name(token.text));
        }
    }

    pub(super) fn call_words(&mut self, call: &Instruction<'a>) {
        self.in_order(&call.flags, &BEFORE_CALL, false);
        if let Some(marker) = call.flags.first().filter(|word| word.role() == Role::Tail)
            && self.module.span(marker.text) > self.module.span(call.opcode)
        {
            let message = format!("`{}` must come before `call`", marker.name);
            self.report(ErrorKind::Syntax, marker.text, message);
        }
        self.in_order(&call.attributes, &AFTER_CALL, true);
        for argument in &call.operands {
            self.in_order(&argument.attributes, &ON_VALUE, false);
        }
    }
}
