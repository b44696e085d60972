//! `link decode`

use super::resolve;
use crate::{
    args::{Global, LinksArgs},
    output::{Outcome, table},
};
use ptx_explorer_jobs::failure::{Failure, Result};
use ptx_explorer_launch::Launch;
use ptx_explorer_protocol::link::{Field, Link};
use ptx_explorer_source::without_mark;
use serde_json::{Map, Value, json};

/// Of a longer value, people are told only its size.
const LONGEST_SHOWN: usize = 100;

#[derive(clap::Args)]
pub struct Decode {
    /// With any host, or a short link; `-` is standard input
    link: String,
    /// Print only this field, as it is: w.ir is the module
    #[arg(long, value_name = "KEY")]
    field: Option<String>,
    #[command(flatten)]
    links: LinksArgs,
}

/// A stranger's text gives a terminal no orders.
fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

fn for_people(link: &Link) -> String {
    let row = |(key, value): (String, String)| {
        if value.len() <= LONGEST_SHOWN && !value.contains('\n') {
            return [key, value];
        }
        [key.clone(), format!("({} bytes: `--field {key}` prints them)", value.len())]
    };
    let rows = link.pairs().into_iter().map(row);
    let command = link.command().map(|command| format!("\n{command}\n")).unwrap_or_default();
    harmless(&format!("{}\n\n{}{command}", link.title(), table(rows, "  ")))
}

/// Once saved, such a launch would have `run` read a file that a stranger chose.
fn names_a_file(text: &str) -> Option<String> {
    let launch = Launch::unchecked(without_mark(text)).ok()?;
    let file = launch.files().next()?.escape_debug();
    Some(format!("this link's launch names the file `{file}`, and a link never reads a file"))
}

impl Decode {
    pub fn run(self, global: Global) -> Result<Outcome> {
        let (link, problems) = Link::parse(&resolve::fragment(&self.link, &self.links, global)?);
        let mut problems: Vec<_> = problems.iter().map(ToString::to_string).collect();
        let launches = [Field::Launch, Field::LabLaunch].map(|field| link.fields.get(field));
        if self.field.is_none() {
            problems.extend(launches.into_iter().flatten().filter_map(names_a_file));
        }
        for problem in problems.iter().filter(|_| !global.json) {
            eprintln!("warning: {}", harmless(problem));
        }
        let pairs = link.pairs();
        if let Some(key) = &self.field {
            let found = pairs.iter().find(|(one, _)| one == key);
            let (_, value) =
                found.ok_or_else(|| Failure::input(format!("this link has no field `{key}`")))?;
            if let Some(refusal) = names_a_file(value) {
                return Err(Failure::input(refusal));
            }
            global.print(&json!({ "value": value, "problems": problems }), || value.clone())?;
        } else {
            let mut fields: Map<_, _> =
                pairs.into_iter().map(|(key, value)| (key, Value::from(value))).collect();
            fields.entry("overload").and_modify(|last| *last = json!(link.overloads));
            let decoded = json!({"title": link.title(), "fields": fields, "command": link.command(), "problems": problems});
            global.print(&decoded, || for_people(&link))?;
        }
        Ok(Outcome::fine_if(problems.is_empty()))
    }
}
