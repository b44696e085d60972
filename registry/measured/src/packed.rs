//! How a construct's lowering is stored. Its thousands of variants share most of their lines, so
//! each line and each template is written once.

use crate::{Assembly, Cells, Choice, Form, Intrinsic, Lowering, Template, Variant, VariantKey};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Packed {
    pub name: String,
    choices: Vec<Choice>,
    supports: Vec<Cells>,
    registers: Vec<String>,
    /// Lines of PTX, and whatever else the variants refer to.
    texts: Vec<String>,
    /// Positions in `texts`.
    templates: Vec<Vec<usize>>,
    /// Each is `VALUES|TYPES|SHORT|REFUSAL|FORMS`, and each form `ON:REGS:TEMPLATE[:RESULT]`.
    variants: Vec<String>,
    pub assembly: Assembly,
}

#[derive(Default)]
struct Table<T> {
    items: Vec<T>,
    positions: HashMap<T, usize>,
}

impl<T: Clone + Eq + std::hash::Hash> Table<T> {
    fn position(&mut self, item: T) -> usize {
        *self.positions.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

impl Packed {
    pub fn new(Intrinsic { lowering, assembly, .. }: &Intrinsic) -> Self {
        let (mut texts, mut templates) = (Table::<String>::default(), Table::default());
        let variants = lowering.variants.iter().map(|Variant { key, forms, refusal }| {
            let forms = forms.iter().map(|Form { on, regs, ptx, result_is }| {
                let lines = ptx.0.iter().map(|line| texts.position(line.to_string()));
                let template = templates.position(lines.collect::<Vec<_>>());
                let result = result_is.clone().map(|text| format!(":{}", texts.position(text)));
                format!("{on}:{regs}:{template}{}", result.unwrap_or_default())
            });
            let forms = forms.collect::<Vec<_>>().join(" ");
            let refusal = refusal.clone().map(|text| texts.position(text).to_string());
            let values: Vec<_> = key.values.iter().map(i64::to_string).collect();
            let short = if key.short { "short" } else { "" };
            [&values.join(" "), &key.types.join(" "), short, &refusal.unwrap_or_default(), &forms]
                .join("|")
        });
        Self {
            variants: variants.collect(),
            name: lowering.name.clone(),
            choices: lowering.choices.clone(),
            supports: lowering.supports.clone(),
            registers: lowering.registers.clone(),
            texts: texts.items,
            templates: templates.items,
            assembly: Assembly::clone(assembly),
        }
    }

    fn form(&self, text: &str) -> Option<Form> {
        let numbers: Vec<usize> = text.split(':').map(|n| n.parse().ok()).collect::<Option<_>>()?;
        let [on, regs, template, ref result @ ..] = numbers[..] else { return None };
        let lines = self.templates.get(template)?.iter().map(|&at| self.texts.get(at).cloned());
        let result_is = match result.first() {
            Some(&at) => Some(self.texts.get(at)?.clone()),
            None => None,
        };
        Some(Form { on, regs, ptx: Template::from(lines.collect::<Option<Vec<_>>>()?), result_is })
    }

    fn variant(&self, text: &str) -> Option<Variant> {
        let fields: Vec<_> = text.split('|').collect();
        let [values, types, short, refusal, forms] = fields[..] else { return None };
        let key = VariantKey {
            values: values.split_whitespace().map(|n| n.parse().ok()).collect::<Option<_>>()?,
            types: types.split_whitespace().map(str::to_owned).collect(),
            short: !short.is_empty(),
        };
        let refusal = match refusal {
            "" => None,
            at => Some(self.texts.get(at.parse::<usize>().ok()?)?.clone()),
        };
        let forms = forms.split_whitespace().map(|form| self.form(form)).collect::<Option<_>>()?;
        Some(Variant { key, forms, refusal })
    }

    pub fn unpack(self) -> Result<(Lowering, Assembly), String> {
        let variant =
            |text: &String| self.variant(text).ok_or_else(|| format!("`{text}` is not a variant"));
        let variants = self.variants.iter().map(variant).collect::<Result<_, _>>()?;
        let Self { name, choices, supports, registers, assembly, .. } = self;
        Ok((Lowering { name, choices, holes: Vec::new(), supports, registers, variants }, assembly))
    }
}
