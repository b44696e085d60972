//! What a release does with a call that is not its own, as text and built in memory.

use super::{sample::named, subject::Subject};
use crate::answer::operand_docs;
use ptx_explorer_measured::{
    Outcome, PREFIX, Reading, Release, Signature, Snippet, UNKNOWN_NAME, Upgrade, full_name,
};
use ptx_explorer_written::OperandDoc;
use serde::Serialize;

/// What auto-upgrade makes of a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Upgraded {
    Intrinsic,
    PlainIr,
    /// The name is known, and the call is refused.
    Error,
    Nothing,
    /// The call is valid as it stands, under a name with overload suffixes.
    Unneeded,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "outcome", rename_all = "lowercase")]
pub enum Ending {
    Lowers {
        ptx: Vec<String>,
    },
    /// A call of an external function: there is no error until the PTX is assembled or loaded.
    External,
    Error {
        message: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Fate {
    /// `None` where the fate is that of any name that the release does not know.
    pub call: Option<String>,
    /// The last release that had the call.
    pub last: Option<u32>,
    pub upgrade: Upgraded,
    pub becomes: Vec<String>,
    /// Where LLVM reads the module, as text or bitcode.
    pub read: Ending,
    /// Where it is built through LLVM's API; `None` if that was not measured.
    pub built: Option<Ending>,
}

/// The operands of an old call, named as its intrinsic's are.
pub fn docs(name: &str, call: &Snippet) -> Vec<OperandDoc> {
    let (results, operands) = (vec![call.result.clone()], call.operands.clone());
    let mut docs =
        operand_docs(&Signature { name: name.into(), results, operands, ..Signature::default() });
    for (doc, letter) in
        docs.iter_mut().zip('a'..='z').filter(|(doc, _)| doc.name.starts_with("arg"))
    {
        doc.name = letter.into();
    }
    docs
}

/// The body as a user would write it: with named operands, and without `ret`.
pub fn lines(snippet: &Snippet, docs: &[OperandDoc]) -> Vec<String> {
    let name = |at: usize| docs.get(at).map_or(format!("%op{at}"), |doc| format!("%{}", doc.name));
    let mut lines = snippet.body_with(name);
    lines.pop();
    if let [only] = &mut lines[..] {
        *only = only.split_once(" = ").map_or(only.as_str(), |(_, value)| value).to_owned();
    }
    lines
}

pub fn calls_an_intrinsic(snippet: &Snippet) -> bool {
    snippet.callees().any(|callee| callee.starts_with(PREFIX))
}

fn ending(outcome: &Outcome, name: &str, docs: &[OperandDoc]) -> Ending {
    match outcome {
        Outcome::Lowers { ptx, .. } => Ending::Lowers { ptx: named(ptx, docs) },
        Outcome::External => Ending::External,
        Outcome::Fails(message) => {
            Ending::Error { message: message.replace(&full_name(UNKNOWN_NAME), &full_name(name)) }
        }
    }
}

impl Fate {
    fn new(release: &Release, name: &str, upgrade: &Upgrade) -> Self {
        let docs = docs(name, &upgrade.call);
        let (upgraded, becomes) = match &upgrade.reading {
            Reading::Becomes(ir) if calls_an_intrinsic(ir) => {
                (Upgraded::Intrinsic, lines(ir, &docs))
            }
            Reading::Becomes(ir) => (Upgraded::PlainIr, lines(ir, &docs)),
            Reading::Kept if upgrade.read.ptx().is_some() => (Upgraded::Unneeded, Vec::new()),
            Reading::Kept if release.intrinsic(name).is_none() => (Upgraded::Nothing, Vec::new()),
            Reading::Kept | Reading::Refused(_) => (Upgraded::Error, Vec::new()),
        };
        Self {
            call: (upgrade.name == name).then(|| lines(&upgrade.call, &docs).concat()),
            last: upgrade.last,
            upgrade: upgraded,
            becomes,
            read: ending(&upgrade.read, name, &docs),
            built: upgrade.built.as_ref().map(|built| ending(built, name, &docs)),
        }
    }

    /// One for each signature that the release has dropped, the newest first, in the subject's
    /// overload or else the first. For a name that it never had, what it does with any such.
    pub(super) fn all(release: &Release, subject: &Subject) -> Vec<Self> {
        let name = subject.name.as_str();
        let named = |name| release.upgrades.iter().filter(move |upgrade| upgrade.name == name);
        let mut upgrades: Vec<&Upgrade> = named(name).collect();
        if upgrades.is_empty()
            && release.intrinsic(name).is_none()
            && !ptx_explorer_measured::is_construct(name)
        {
            upgrades.extend(named(UNKNOWN_NAME));
        }
        upgrades.sort_by_key(|one| (std::cmp::Reverse(one.last), !subject.is_called_by(one)));
        upgrades.dedup_by_key(|upgrade| upgrade.last);
        upgrades.into_iter().map(|upgrade| Self::new(release, name, upgrade)).collect()
    }
}
