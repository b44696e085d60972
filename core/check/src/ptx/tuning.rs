//! The directives between a function's parameters and its body.

use super::{
    cursor::{Cursor, Read},
    facts::Fact,
    reader::Reader,
    scopes::nearest,
    symbol::Signature,
};
use crate::finding::Repair;
use ptx_explorer_source::Code;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Kernel,
    Function,
    Either,
}

/// Its name, what may have it, its most numbers, whether they must be positive, and where it works.
const DIRECTIVES: [(&str, Owner, usize, bool, Option<Fact>); 13] = [
    (".maxntid", Owner::Kernel, 3, true, None),
    (".reqntid", Owner::Kernel, 3, true, None),
    (".maxnreg", Owner::Kernel, 1, true, None),
    (".minnctapersm", Owner::Kernel, 1, true, None),
    (".maxnctapersm", Owner::Kernel, 1, true, Some(Fact::MaxBlocks)),
    (".explicitcluster", Owner::Kernel, 0, false, Some(Fact::ExplicitCluster)),
    (".reqnctapercluster", Owner::Kernel, 3, false, Some(Fact::ClusterSize)),
    (".maxclusterrank", Owner::Kernel, 1, false, Some(Fact::ClusterRank)),
    (".blocksareclusters", Owner::Kernel, 0, false, Some(Fact::BlocksAreClusters)),
    (".noreturn", Owner::Function, 0, false, Some(Fact::NoReturn)),
    (".abi_preserve", Owner::Function, 1, false, Some(Fact::AbiPreserve)),
    (".abi_preserve_control", Owner::Function, 1, false, Some(Fact::AbiPreserveControl)),
    (".local_maxnreg", Owner::Either, 1, false, Some(Fact::LocalMaxRegisters)),
];
const CONFLICTS: [[&str; 2]; 2] =
    [[".maxntid", ".reqntid"], [".reqnctapercluster", ".maxclusterrank"]];

pub fn is_tuning(word: &str) -> bool {
    DIRECTIVES.iter().any(|row| row.0 == word)
}

/// What follows `.pragma`. Which words ptxas knows there was not measured.
pub fn pragma(reader: &mut Reader<'_>) -> Read<()> {
    reader.at.list(Cursor::string)?;
    reader.semicolon()
}

fn numbers(reader: &mut Reader<'_>, name: &str, most: usize, is_positive: bool) -> Read<()> {
    let all = reader.at.list(|at| Ok((at.integer()?, at.last)))?;
    if let Some(&(_, spare)) = all.get(most) {
        let most = if most == 1 { "one number".into() } else { format!("at most {most} numbers") };
        reader.error(Code::Directive, spare, format!("`{name}` takes {most}"));
    } else if let Some(&(_, zero)) = all.iter().find(|one| is_positive && one.0 == 0) {
        reader.error(Code::OutOfRange, zero, format!("a number of `{name}` must be at least 1"));
    }
    Ok(())
}

/// `all` has each directive's name, and its whole text.
fn conflicts(reader: &mut Reader<'_>, all: &[(&str, &str)], signature: &Signature<'_>) {
    let find = |name: &str| all.iter().find(|one| one.0 == name).map(|one| one.1);
    let mut fault = |text: &str, message: String| {
        reader.report(
            reader.at.error(Code::Directive, text, message).repair(reader.at.removal(text)),
        );
    };
    for [one, other] in CONFLICTS {
        if let (Some(text), Some(_)) = (find(one), find(other)) {
            fault(text, format!("a kernel cannot have both `{one}` and `{other}`"));
        }
    }
    let has_sizes = find(".reqntid").and(find(".reqnctapercluster")).is_some();
    if let Some(text) = find(".blocksareclusters").filter(|_| !has_sizes) {
        fault(text, "`.blocksareclusters` needs both `.reqntid` and `.reqnctapercluster`".into());
    }
    if let Some(text) = find(".noreturn").filter(|_| !signature.results.is_empty()) {
        fault(text, "a function with a result cannot be `.noreturn`".into());
    }
    if let Some(again) = all.iter().filter(|one| one.0 == ".noreturn").nth(1) {
        fault(again.1, "`.noreturn` stands twice".into());
    }
}

/// Takes all that stand here.
pub fn directives(
    reader: &mut Reader<'_>,
    is_kernel: bool,
    signature: &mut Signature<'_>,
) -> Read<()> {
    let mut all = Vec::new();
    loop {
        if is_kernel && reader.at.eat(".pragma") {
            pragma(reader)?;
            continue;
        }
        let word = reader.at.peek();
        let Some(&(_, owner, most, is_positive, fact)) =
            DIRECTIVES.iter().find(|row| row.0 == word)
        else {
            let Some(near) = nearest(word, DIRECTIVES.map(|row| row.0)) else { break };
            let finding = reader.at.error(
                Code::Directive,
                word,
                format!("`{word}` is not a directive of PTX"),
            );
            return Err(finding.repair(Repair::writing(None, reader.at.span(word), near)).into());
        };
        reader.at.take();
        if most > 0 {
            numbers(reader, word, most, is_positive)?;
        }
        match (owner, is_kernel, fact) {
            (Owner::Kernel, false, _) => {
                reader.error(Code::Directive, word, format!("only a kernel can have `{word}`"))
            }
            (Owner::Function, true, _) => {
                reader.error(Code::Directive, word, format!("a kernel cannot have `{word}`"))
            }
            (.., Some(fact)) => reader.require(fact, word),
            _ => {}
        }
        all.push((word, reader.at.since(word)));
    }
    signature.never_returns = all.iter().any(|one| one.0 == ".noreturn");
    conflicts(reader, &all, signature);
    Ok(())
}
