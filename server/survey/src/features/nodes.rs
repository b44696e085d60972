//! Probes of a kind of debug node: whether it must be `distinct`, and what each field holds.

use super::probe::{Column, Probe};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kind {
    kind: String,
    /// Fields with their values, with which every release reads the node.
    usual: String,
    /// The names of the other fields.
    others: String,
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

impl Kind {
    fn module(&self, distinct: &str, fields: &[&str]) -> String {
        format!("!0 = {distinct} !{}({})\n!1 = !{{}}", self.kind, fields.join(", "))
    }

    fn field(&self, field: &str, values: &[Column]) -> Probe {
        let is_other = |usual: &&str| usual.split(':').next() != Some(field);
        let rest: Vec<_> = items(&self.usual).filter(is_other).collect();
        let mut columns = vec![Column::new("absent", self.module("distinct", &rest))];
        for value in values {
            let given = format!("{field}: {}", value.text);
            let fields = [&rest[..], &[&given]].concat();
            columns.push(Column::new(&value.name, self.module("distinct", &fields)));
        }
        Probe::of_columns(format!("holds {} {field}", self.kind), columns)
    }

    pub fn probes(&self, values: &[Column]) -> Vec<Probe> {
        let forms = [("distinct", "distinct"), ("uniqued", "")]
            .map(|(name, word)| Column::new(name, self.module(word, &[&self.usual])));
        let mut probes = vec![Probe::of_columns(format!("form {}", self.kind), forms.into())];
        let usual = items(&self.usual).filter_map(|field| field.split(':').next());
        probes.extend(usual.chain(items(&self.others)).map(|field| self.field(field, values)));
        probes
    }
}
