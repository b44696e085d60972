//! Launch bounds and cluster sizes in a spelling that this release ignores.

use super::{
    Annotations,
    spellings::{question, works},
};
use crate::{
    SafeFix,
    asm::instruction_names,
    context::Context,
    finding::{Finding, Repair},
    support::Support,
};
use llvm_ir_parser::tree::{Function, Instruction};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_ptx::InstructionName;
use ptx_explorer_source::{Code, Edit};

/// Each attribute's name after `nvvm.`, with its annotations' keys.
const PROPERTIES: [(&str, &[&str]); 7] = [
    ("maxntid", &["maxntidx", "maxntidy", "maxntidz"]),
    ("reqntid", &["reqntidx", "reqntidy", "reqntidz"]),
    ("minctasm", &["minctasm"]),
    ("maxnreg", &["maxnreg"]),
    ("cluster_dim", &["cluster_dim_x", "cluster_dim_y", "cluster_dim_z"]),
    ("maxclusterrank", &["maxclusterrank"]),
    ("blocksareclusters", &[]),
];

/// Whether an attribute's value is a number that reads the same in an annotation. `010` is octal in
/// the one and decimal in the other.
fn is_plain_number(value: &str) -> bool {
    value.parse::<u32>().is_ok_and(|number| number.to_string() == value)
}

/// Each value comes after the text that gives it.
fn check_values(
    cx: &mut Context<'_, '_>,
    function: &Function<'_>,
    name: &str,
    values: &[(&str, &str)],
) {
    let is_number = |value: &str| value.parse::<u32>().is_ok() || value.starts_with("0x");
    if let Some((text, value)) = values.iter().find(|one| !one.1.is_empty() && !is_number(one.1)) {
        let message =
            format!("`\"nvvm.{name}\"` takes positive whole numbers, and `{value}` is not one");
        cx.report_in(function, Finding::error(Code::OutOfRange, message).at(cx.span(text)));
    } else if let Some((text, _)) = values.iter().find(|one| one.1.parse() == Ok(0))
        && let Some(finding) = cx.feature(FeatureName::Zero(name), &format!("a `{name}` of 0"))
    {
        cx.report_in(function, Finding { code: Code::OutOfRange, ..finding }.at(cx.span(text)));
    }
}

/// Says whether the property takes effect.
fn property<'a>(
    cx: &mut Context<'a, '_>,
    function: &'a Function<'a>,
    (name, keys): (&str, &[&str]),
    is_kernel: bool,
    annotations: &mut Annotations<'a>,
) -> bool {
    let (quoted, llvm) = (format!("\"nvvm.{name}\""), cx.setup.llvm());
    let attribute = cx.module.by_precedence(function).filter(|one| one.name == quoted).last();
    let fields: Vec<_> = keys.iter().map(|key| annotations.get(function, key)).collect();
    let (spelling, other, text) = match (attribute, fields.iter().flatten().next()) {
        (Some(_), Some(_)) => {
            let may_work = |spelling| works(cx.setup, name, spelling) != Some(false);
            return is_kernel && (may_work("attribute") || may_work("annotation"));
        }
        (Some(attribute), None) => ("attribute", "annotation", attribute.text),
        (None, Some(field)) => ("annotation", "attribute", field.text),
        (None, None) => return false,
    };
    let what = format!("the {spelling} `{}`", if attribute.is_some() { &quoted } else { name });
    let ignores = |cause: &str| {
        Finding::warning(Code::Ignored, format!("{llvm} ignores {what} in silence{cause}"))
            .at(cx.span(text))
    };
    if !is_kernel {
        cx.report_in(function, ignores(", for this function is not a kernel"));
        return false;
    }
    let Some((question, cell)) = question(cx.setup, name, spelling).zip(cx.setup.cell) else {
        return true;
    };
    if !question.works_on(cell) {
        let fault = format!("{llvm} and ptxas do not take {what}");
        let finding = Support::new(cx.setup.release, |cell| question.works_on(cell))
            .finding(cx.setup, &fault);
        finding.into_iter().for_each(|finding| cx.report_in(function, finding.at(cx.span(text))));
    } else if !question.is_ignored() {
        cx.found.require(cx.setup.release, |cell| question.works_on(cell));
        if !keys.is_empty() {
            let written = attribute.and_then(|one| one.argument).into_iter();
            let written =
                written.flat_map(|list| list.split(',')).map(|value| (value, value.trim()));
            let zeros = fields.iter().flatten().filter(|field| field.value.integer() == Some(0));
            let values: Vec<_> = written.chain(zeros.map(|field| (field.text, "0"))).collect();
            check_values(cx, function, name, &values);
        }
        return true;
    } else if keys.is_empty() || works(cx.setup, name, other) != Some(true) {
        cx.report_in(function, ignores(&format!(", and no spelling of it works for {}", cell.sm)));
    } else if let Some(values) = attribute.and_then(|attribute| attribute.argument) {
        let pair = |(key, value): (_, &str)| format!("!\"{key}\", i32 {}", value.trim());
        let pairs: Vec<_> = keys.iter().zip(values.split(',')).map(pair).collect();
        cx.report_in(function, ignores(": it heeds only `!nvvm.annotations`"));
        let fits = values.split(',').count() <= keys.len();
        if fits && values.split(',').all(|value| is_plain_number(value.trim())) {
            annotations.add_node(function, &pairs.join(", "));
            annotations.answers_last(cx);
        }
    } else {
        let given = fields.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let values: Vec<_> = fields[..given]
            .iter()
            .map(|one| one.and_then(|one| one.value.integer()).unwrap_or(1).to_string())
            .collect();
        let is_clear =
            fields.iter().flatten().all(|one| one.value.integer().is_some_and(|value| value >= 0))
                && !keys.iter().any(|key| annotations.is_disputed(function, key));
        let attribute = format!("{quoted}=\"{}\"", values.join(","));
        let edit = Edit::insert(cx.module.attributes_start(function), format!(" {attribute}"));
        let kind = SafeFix::PropertyAsAttribute.only_if(is_clear);
        let repair = Repair::new(kind, format!("Add `{attribute}`"), vec![edit]);
        let finding = ignores(": only its reader makes an attribute of it");
        cx.report_in(function, finding.repair(repair));
    }
    false
}

/// ptxas must know how many registers the kernel starts with.
fn setmaxnreg(cx: &mut Context<'_, '_>, function: &Function<'_>) {
    let is_it = |it: &&Instruction<'_>| {
        let names = it.asm().map(|asm| instruction_names(asm.template)).unwrap_or_default();
        names.iter().any(|name| InstructionName::new(name).is_in("setmaxnreg"))
            || it.called().is_some_and(|name| name.key().starts_with("llvm.nvvm.setmaxnreg."))
    };
    let Some(call) = function.instructions().find(is_it) else { return };
    let message = "ptxas ignores `setmaxnreg` here, for it cannot tell how many registers this kernel starts with";
    let help =
        "Give the kernel `maxnreg`, or `minctasm` together with `maxntid` or `reqntid`.".to_owned();
    let finding = Finding::warning(Code::Ignored, message).at(cx.span(call.core)).help(help);
    cx.report_from(function, &call.attachments, finding);
}

pub fn check<'a>(
    cx: &mut Context<'a, '_>,
    function: &'a Function<'a>,
    is_kernel: bool,
    annotations: &mut Annotations<'a>,
) {
    let [maxntid, reqntid, minctasm, maxnreg, cluster_dim, maxclusterrank, _] =
        PROPERTIES.map(|one| property(cx, function, one, is_kernel, annotations));
    let conflicts = [
        (maxntid && reqntid, "`maxntid` and `reqntid`"),
        (cluster_dim && maxclusterrank, "`cluster_dim` and `maxclusterrank`"),
    ];
    for (_, both) in conflicts.into_iter().filter(|one| one.0) {
        let message = format!("ptxas rejects a kernel that has both {both}");
        let finding = Finding::error(Code::PtxasRejects, message).at(cx.span(function.name.0));
        cx.report_in(function, finding.help("Keep one of them.".to_owned()));
    }
    if is_kernel && !(maxnreg || minctasm && (maxntid || reqntid)) {
        setmaxnreg(cx, function);
    }
    for attribute in cx.module.expand(&function.attributes) {
        let Some(name) = attribute.name.trim_matches('"').strip_prefix("nvvm.") else { continue };
        let known = PROPERTIES.map(|one| one.0);
        let near = known.into_iter().find(|known| strsim::osa_distance(known, name) <= 2);
        if let Some(meant) = near.filter(|_| !known.contains(&name)) {
            let (span, spelt) = (cx.span(attribute.name), attribute.name);
            let message = format!("no release knows `{spelt}`, and all ignore it in silence");
            let repair = Repair::writing(None, span, &format!("\"nvvm.{meant}\""));
            let finding = Finding::warning(Code::Ignored, message).at(span);
            cx.report_in(function, finding.repair(repair));
        }
    }
}
