//! The operand form: what each operand and overload slot takes, and where it goes in the PTX.

use super::{Question, allowed_values};
use crate::call::Argument;
use llvm_ir_parser::Type;
use ptx_explorer_measured::{Form, Variant, VariantKey};
use ptx_explorer_written::OperandDoc;
use serde::Serialize;

/// The type of a construct's choice, which is a word in its IR and no value.
pub const KEYWORD: &str = "keyword";

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Operand {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
    /// The width of its PTX register, in this variant or in one that it reaches.
    pub register: Option<String>,
    pub help: String,
    pub attributes: Vec<String>,
    #[serde(flatten)]
    pub input: Input,
    /// An immediate as a number, a constant as it was typed; `None` for a register.
    pub value: Option<String>,
    /// Set where the operand does not reach the PTX. Names the flag that would bring it in.
    pub unused: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Input {
    /// A register, or any constant of its type.
    Ordinary,
    /// The address of a global, which the module provides.
    Global,
    /// An immediate that is 0 or 1.
    Flag,
    Choice {
        options: Vec<ChoiceOption>,
    },
    Number {
        allowed: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ChoiceOption {
    pub value: i64,
    /// LLVM's name for it, else ours, else the PTX modifier that it brings.
    pub label: Option<String>,
    /// On this target, with all else as it is.
    pub lowers: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Overload {
    /// `anyint`, `anyfloat` or `anyptr`.
    pub kind: &'static str,
    /// `result`, or the first operand that has this type.
    pub of: String,
    /// As in the name's suffix.
    pub chosen: String,
    /// The surveyed types.
    pub options: Vec<OverloadOption>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct OverloadOption {
    pub suffix: String,
    #[serde(rename = "type")]
    pub ty: String,
    /// On this target, with all else as it is.
    pub lowers: bool,
    pub lowers_somewhere: bool,
}

fn modifiers(form: &Form) -> Vec<&str> {
    form.ptx.instruction_names().flat_map(|name| name.parts()).collect()
}

impl Question<'_> {
    /// The variant that differs from the chosen one by `change`.
    fn neighbour(&self, change: impl FnOnce(&mut VariantKey)) -> Option<&Variant> {
        let mut key = self.variant()?.key.clone();
        change(&mut key);
        key.short = self.selection.short_ptr;
        let find =
            |key: &VariantKey| self.intrinsic.lowering.variants.iter().find(|v| v.key == *key);
        find(&key).or_else(|| find(&VariantKey { short: false, ..key }))
    }

    pub(super) fn with_value(&self, choice: usize, value: i64) -> Option<&Variant> {
        self.neighbour(|key| {
            key.values.iter_mut().skip(choice).take(1).for_each(|old| *old = value)
        })
    }

    pub(super) fn form_here<'v>(&self, variant: &'v Variant) -> Option<&'v Form> {
        self.intrinsic.lowering.form(variant, self.target.cell()?)
    }

    /// On this target if it lowers here, else on the newest on which it does.
    pub(super) fn any_form<'v>(&self, variant: &'v Variant) -> Option<&'v Form> {
        self.form_here(variant).or(variant.forms.last())
    }

    fn register(&self, variant: &Variant, position: usize) -> Option<&str> {
        self.intrinsic.lowering.register(self.any_form(variant)?, position)
    }

    /// A change of one immediate that brings an operand into the PTX, and the register it gets.
    fn way_in(&self, position: usize) -> Option<(String, &str)> {
        let mut choices = self.intrinsic.lowering.choices.iter().enumerate();
        choices.find_map(|(index, choice)| {
            choice.values.iter().find_map(|&value| {
                let register = self.register(self.with_value(index, value)?, position)?;
                let name = &self.selection.docs.get(choice.operand)?.name;
                let change = match (&self.call().operands[choice.operand].0, value) {
                    (Type::Int(1), 0) => format!("`{name}` is off"),
                    (Type::Int(1), _) => format!("`{name}` is on"),
                    _ => format!("`{name}` is {value}"),
                };
                Some((change, register))
            })
        })
    }

    fn options(&self, index: usize, values: &[i64], doc: &OperandDoc) -> Vec<ChoiceOption> {
        let variants: Vec<_> = values.iter().map(|&value| self.with_value(index, value)).collect();
        let all: Vec<_> =
            variants.iter().map(|variant| self.any_form((*variant)?).map(modifiers)).collect();
        let shared = |modifier: &&str| all.iter().flatten().all(|other| other.contains(modifier));
        let options =
            values.iter().zip(&variants).zip(&all).map(|((&value, variant), modifiers)| {
                let named = doc.value_name(value).map(str::to_owned);
                let own = modifiers.iter().flatten().filter(|modifier| !shared(modifier));
                let own: String = own.flat_map(|modifier| [".", modifier]).collect();
                let lowers = variant.is_some_and(|variant| self.form_here(variant).is_some());
                ChoiceOption { value, label: named.or((!own.is_empty()).then_some(own)), lowers }
            });
        options.collect()
    }

    fn input(&self, position: usize) -> Input {
        let ((ty, argument), doc) =
            (&self.call().operands[position], &self.selection.docs[position]);
        if !self.intrinsic.is_immediate(position) {
            let global = matches!(argument, Argument::Text(_) | Argument::Variable);
            if global { Input::Global } else { Input::Ordinary }
        } else if *ty == Type::Int(1) {
            Input::Flag
        } else if let Some((index, choice)) = self.intrinsic.lowering.choice(position) {
            Input::Choice { options: self.options(index, &choice.values, doc) }
        } else {
            Input::Number { allowed: allowed_values(self.intrinsic, position, doc) }
        }
    }

    pub(super) fn operands(&self) -> Vec<Operand> {
        let lowering = self.variant().filter(|variant| !variant.forms.is_empty());
        let attributes = &self.intrinsic.signature.operand_attributes;
        let operands = self.call().operands.iter().zip(&self.selection.docs).enumerate();
        let operands = operands.map(|(position, ((ty, _), doc))| {
            let input = self.input(position);
            let mut register = lowering.and_then(|variant| self.register(variant, position));
            let mut unused = None;
            if input == Input::Ordinary && lowering.is_some() && register.is_none() {
                let way_in = self.way_in(position);
                register = way_in.as_ref().map(|&(_, register)| register);
                unused = Some(match way_in {
                    Some((change, _)) => format!("Does not reach the PTX unless {change}."),
                    None => "Is in no instruction of the PTX.".into(),
                });
            }
            Operand {
                name: doc.name.clone(),
                ty: match input {
                    Input::Choice { .. } if self.intrinsic.is_construct() => KEYWORD.into(),
                    _ => ty.to_string(),
                },
                register: register.map(str::to_owned),
                help: doc.help.clone(),
                attributes: attributes.get(&position).cloned().unwrap_or_default(),
                input,
                value: self.selection.value_text(position),
                unused,
            }
        });
        operands.collect()
    }

    fn overload_options(&self, slot: usize) -> Vec<OverloadOption> {
        let mut options: Vec<OverloadOption> = Vec::new();
        for suffix in self.intrinsic.lowering.variants.iter().filter_map(|v| v.key.types.get(slot))
        {
            if options.iter().all(|option| option.suffix != *suffix) {
                let variant = self.neighbour(|key| {
                    key.types.iter_mut().skip(slot).take(1).for_each(|old| old.clone_from(suffix));
                });
                options.push(OverloadOption {
                    suffix: suffix.clone(),
                    ty: Type::from_mangled(suffix)
                        .map_or_else(|| suffix.clone(), |ty| ty.to_string()),
                    lowers: variant.is_some_and(|variant| self.form_here(variant).is_some()),
                    lowers_somewhere: variant.is_some_and(|variant| !variant.forms.is_empty()),
                });
            }
        }
        options
    }

    pub(super) fn overloads(&self) -> Vec<Overload> {
        let signature = &self.intrinsic.signature;
        let slots = signature.overloads.iter().zip(&self.call().overloads).enumerate();
        let slots = slots.map(|(slot, (kind, chosen))| {
            let marker = format!("${slot}");
            let operand = signature.operands.iter().position(|ty| *ty == marker);
            let operand = operand.filter(|_| !signature.results.contains(&marker));
            Overload {
                kind: kind.name(),
                of: operand.map_or("result", |at| &self.selection.docs[at].name).to_owned(),
                chosen: chosen.mangled(),
                options: self.overload_options(slot),
            }
        });
        slots.collect()
    }
}
