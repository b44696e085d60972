//! Attributes that this release does not know, or knows and ignores.

use super::{
    denormals,
    unread::{FILLER, Unreadables, heeding},
};
use crate::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
};
use llvm_ir_parser::tree::Attribute;
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::{Code, Edit};
use std::collections::HashSet;

/// Those that only promise something, hint, or ask for what this back end does not do. Code means
/// the same without them, which is not known of any other.
const DISPENSABLE: &str = "captures coro_elide_safe coro_only_destroy_when_complete dead_on_return dead_on_unwind flatten \
                           hybrid_patchable initializes memory nocreateundeforpoison nodivergencesource noext nofpclass \
                           nooutline optdebug prefalign range sanitize_alloc_token sanitize_numerical_stability \
                           sanitize_realtime sanitize_realtime_blocking sanitize_type skipprofile writable";

/// Words that may stand among attributes and are not surveyed as such.
const OTHER_WORDS: &str = "tail musttail notail cc comdat extern_weak common appending thread_local fast nnan ninf nsz arcp \
                           contract afn reassoc code_model";

/// `memory(…)` as the attributes that it replaced, which may promise less.
fn old_memory_attributes(effects: &str) -> String {
    let entries = effects.split(',').map(|entry| entry.split_once(':').unwrap_or(("", entry)));
    let entries: Vec<_> = entries
        .map(|(place, access)| (place.trim(), access.trim()))
        .filter(|one| one.1 != "none")
        .collect();
    let only = |wanted: &str| entries.iter().all(|&(_, access)| access == wanted);
    let within = |places: &[&str]| entries.iter().all(|(place, _)| places.contains(place));
    let access = [("read", "readonly"), ("write", "writeonly")].into_iter().find(|one| only(one.0));
    let places = [
        (&["argmem"][..], "argmemonly"),
        (&["inaccessiblemem"], "inaccessiblememonly"),
        (&["argmem", "inaccessiblemem"], "inaccessiblemem_or_argmemonly"),
    ];
    let place = places.into_iter().find(|one| within(one.0));
    let words = access.map(|one| one.1).into_iter().chain(place.map(|one| one.1));
    if entries.is_empty() { "readnone".into() } else { words.collect::<Vec<_>>().join(" ") }
}

/// The feature that keeps the release from reading an attribute, with what takes its place.
fn obstacle<'a>(
    cx: &Context<'_, '_>,
    attribute: &Attribute<'a>,
) -> Option<(FeatureName<'a>, String, String)> {
    let (name, argument) = (attribute.name, attribute.argument.unwrap_or_default());
    let feature = FeatureName::Attribute(name);
    if cx.setup.is_unread(feature) {
        let respelling = match name {
            "captures" if argument.trim() == "none" => "nocapture".into(),
            "memory" => old_memory_attributes(argument),
            _ => String::new(),
        };
        let what = if argument.len() <= "none".len() {
            attribute.text.into()
        } else {
            format!("{name}(…)")
        };
        return Some((feature, format!("`{what}`"), respelling));
    }
    let feature = match name {
        "memory" => {
            let places = argument.split(',').filter_map(|entry| entry.split_once(':'));
            places
                .map(|(place, _)| FeatureName::Memory(place.trim()))
                .find(|&one| cx.setup.is_unread(one))?
        }
        "dead_on_return" if !argument.is_empty() => FeatureName::AttributeDeadOnReturnSized,
        _ => return None,
    };
    cx.setup.is_unread(feature).then(|| (feature, format!("`{}`", attribute.text), String::new()))
}

fn misspelt(cx: &Context<'_, '_>, attribute: &Attribute<'_>) -> Option<Finding> {
    let (name, release) = (attribute.name, cx.setup.release);
    let is_word =
        name.starts_with(char::is_alphabetic) && !name.ends_with("cc") && !name.starts_with("cc");
    // A later release than those that were surveyed may know more words.
    let is_surveyed = release.id.shipped().is_some() && !release.features.is_empty();
    let is_listed = || OTHER_WORDS.split_whitespace().any(|word| word == name);
    let is_known = || release.feature(FeatureName::Attribute(name)).is_some() || is_listed();
    if !is_word || !is_surveyed || is_known() {
        return None;
    }
    let known = release
        .family(FeatureName::Attribute(""))
        .filter(|(_, one)| !one.unread)
        .map(|(word, _)| word);
    let nearest =
        known.map(|word| (strsim::osa_distance(word, name), word)).min().filter(|one| one.0 <= 2);
    let repair = nearest.map(|(_, word)| Repair::writing(None, cx.span(name), word));
    // The calling conventions of other targets are words too.
    let finding =
        Finding::error(Code::Syntax, format!("`{name}` is not an attribute of any release"));
    (nearest.is_some() || !name.contains('_')).then(|| finding.at(cx.span(name)).repair(repair))
}

/// A switch of floating-point behaviour that is on, and that changes nothing in this release.
fn ignored(
    cx: &Context<'_, '_>,
    attribute: &Attribute<'_>,
    siblings: &[Attribute<'_>],
) -> Option<Finding> {
    let name = attribute.name.strip_prefix('"')?.strip_suffix('"')?;
    let (feature, span) = (FeatureName::Effect(name), cx.span(attribute.text));
    (attribute.argument? == "true" && cx.setup.release.feature(feature)?.ignored).then_some(())?;
    let finding = |those: String| {
        let message = format!("{} ignores `\"{name}\"` in silence{those}", cx.setup.llvm());
        Finding::warning(Code::Ignored, message).at(span)
    };
    if !name.ends_with("ftz") {
        let help = "Put `afn` or `fast` on the instructions instead.".to_owned();
        return Some(finding(heeding(cx, feature)?).help(help));
    }
    // To give it the effect that it lacks changes what the function computes.
    let repair = Repair::writing(None, span, &denormals::flushing(cx));
    let finding = finding(heeding(cx, feature).unwrap_or_default()).repair(repair);
    (!siblings.iter().any(denormals::is_mode)).then_some(finding)
}

struct Lists<'c, 'a, 'r> {
    cx: &'c mut Context<'a, 'r>,
    unread: &'c mut Unreadables,
    /// The spellings that need nothing said.
    fine: HashSet<&'a str>,
    modes: Vec<&'a Attribute<'a>>,
}

impl<'a> Lists<'_, 'a, '_> {
    fn check(&mut self, list: &'a [Attribute<'a>], is_group: bool) {
        for (at, attribute) in
            list.iter().enumerate().filter(|(_, one)| !one.name.starts_with(['#', '[']))
        {
            if self.fine.contains(attribute.text) {
                continue;
            }
            let (cx, span) = (&*self.cx, self.cx.span(attribute.text));
            if denormals::is_mode(attribute) {
                self.modes.push(attribute);
            } else if let Some((feature, what, respelling)) = obstacle(cx, attribute) {
                let is_dropped =
                    |one| obstacle(cx, one).is_some_and(|(.., respelling)| respelling.is_empty());
                let is_dispensable = DISPENSABLE.split(' ').any(|word| word == attribute.name);
                let kind = match respelling.is_empty() {
                    true => SafeFix::Promise.only_if(is_dispensable),
                    false => Some(SafeFix::OlderAttribute),
                };
                let edit = match respelling.as_str() {
                    "" if is_group && at == 0 && list.iter().all(is_dropped) => {
                        Edit::replace(span, FILLER)
                    }
                    "" => Edit::remove(cx.module.source, span),
                    respelling => Edit::replace(span, respelling),
                };
                self.unread.add(feature, &what, span, Some(edit), kind);
            } else if let Some(finding) =
                misspelt(cx, attribute).or_else(|| ignored(cx, attribute, list))
            {
                self.cx.report(finding);
            } else if !attribute.name.contains("ftz") {
                self.fine.insert(attribute.text);
            }
        }
    }
}

pub fn check(cx: &mut Context<'_, '_>, unread: &mut Unreadables) {
    let module = cx.module;
    let mut lists = Lists { cx, unread, fine: HashSet::new(), modes: Vec::new() };
    module.groups.iter().for_each(|group| lists.check(&group.attributes, true));
    for function in &module.functions {
        let parameters = function.parameters.iter().map(|parameter| &parameter.attributes);
        for list in [&function.prefix, &function.attributes].into_iter().chain(parameters) {
            lists.check(list, false);
        }
        for it in function.instructions().filter(|it| it.callee.is_some()) {
            let arguments = it.operands.iter().map(|operand| &operand.attributes);
            for list in [&it.flags, &it.attributes].into_iter().chain(arguments) {
                lists.check(list, false);
            }
        }
    }
    denormals::check(lists.cx, &lists.modes, lists.unread);
}
