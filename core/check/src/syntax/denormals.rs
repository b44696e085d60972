//! How a function treats subnormal floats, and the spelling of that which this release heeds.
//!
//! One `denormal_fpenv(…)` says what two string attributes said, and a function may take those from
//! several groups. So they are read and respelt together, function by function.

use super::unread::Unreadables;
use crate::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
};
use llvm_ir_parser::tree::{Attribute, Function, Module};
use ptx_explorer_measured::FeatureName;
use ptx_explorer_source::{Code, Edit};
use std::{
    collections::{BTreeMap, HashSet},
    rc::Rc,
};

pub const ENVIRONMENT: &str = "denormal_fpenv";
const GENERAL: &str = "\"denormal-fp-math\"";
const SINGLE: &str = "\"denormal-fp-math-f32\"";
const FEATURE: FeatureName = FeatureName::AttributeDenormalFpenv;

/// Each in its two spellings.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Handling {
    word: &'static str,
    string: &'static str,
}

const IEEE: Handling = Handling { word: "ieee", string: "ieee" };
const PRESERVE_SIGN: Handling = Handling { word: "preservesign", string: "preserve-sign" };
const POSITIVE_ZERO: Handling = Handling { word: "positivezero", string: "positive-zero" };
const DYNAMIC: Handling = Handling { word: "dynamic", string: "dynamic" };

#[derive(Clone, Copy, PartialEq, Eq)]
struct Mode {
    output: Handling,
    input: Handling,
}

#[derive(Clone, Copy)]
struct Denormals {
    general: Mode,
    /// For `float`.
    single: Mode,
}

impl Mode {
    const IEEE: Self = Self { output: IEEE, input: IEEE };

    fn read(output: &str, input: &str, spelling: fn(Handling) -> &'static str) -> Option<Self> {
        let all = [IEEE, PRESERVE_SIGN, POSITIVE_ZERO, DYNAMIC];
        let named = |text: &str| all.into_iter().find(|&one| spelling(one) == text);
        let output = if output.is_empty() { IEEE } else { named(output)? };
        Some(Self { output, input: if input.is_empty() { output } else { named(input)? } })
    }

    /// `preservesign|ieee`
    fn of_words(text: &str) -> Option<Self> {
        let (output, input) = text.split_once('|').unwrap_or((text, ""));
        Self::read(output.trim(), input.trim(), |one| one.word)
    }

    /// `preserve-sign,ieee`
    fn of_string(text: &str) -> Option<Self> {
        let (output, input) = text.split_once(',').unwrap_or((text, ""));
        Self::read(output, input, |one| one.string)
    }

    fn as_words(self) -> String {
        match self.output == self.input {
            true => self.output.word.into(),
            false => format!("{}|{}", self.output.word, self.input.word),
        }
    }

    fn as_string(self, name: &str) -> String {
        format!("{name}=\"{},{}\"", self.output.string, self.input.string)
    }

    fn zeroes(self) -> bool {
        [self.output, self.input].iter().any(|one| [PRESERVE_SIGN, POSITIVE_ZERO].contains(one))
    }
}

impl Denormals {
    /// A later attribute overrides an earlier one. `None` for a mode that LLVM does not have.
    fn of(attributes: &[&Attribute<'_>]) -> Option<Self> {
        let value = |name| attributes.iter().rfind(|one| one.name == name).map(|one| one.argument);
        let (mut general, mut single) = (Mode::IEEE, None);
        if let Some(entries) = value(ENVIRONMENT) {
            for entry in entries?.split(',') {
                match entry.split_once(':') {
                    Some((ty, mode)) if ty.trim() == "float" => {
                        single = Some(Mode::of_words(mode)?)
                    }
                    _ => general = Mode::of_words(entry)?,
                }
            }
        } else {
            if let Some(text) = value(GENERAL) {
                general = Mode::of_string(text.unwrap_or_default())?;
            }
            if let Some(text) = value(SINGLE) {
                single = Some(Mode::of_string(text.unwrap_or_default())?);
            }
        }
        Some(Self { general, single: single.unwrap_or(general) })
    }

    fn as_environment(self) -> String {
        let (general, single) = (self.general.as_words(), self.single.as_words());
        match self.general {
            mode if mode == self.single => format!("{ENVIRONMENT}({general})"),
            Mode::IEEE => format!("{ENVIRONMENT}(float: {single})"),
            _ => format!("{ENVIRONMENT}({general}, float: {single})"),
        }
    }

    fn as_strings(self) -> String {
        // A release from before `dynamic` would fall back on the general mode. It allows any.
        let settled = |one| if one == DYNAMIC && self.general.zeroes() { IEEE } else { one };
        let single =
            Mode { output: settled(self.single.output), input: settled(self.single.input) };
        match self.general {
            mode if mode == single => mode.as_string(GENERAL),
            Mode::IEEE => single.as_string(SINGLE),
            mode => format!("{} {}", mode.as_string(GENERAL), single.as_string(SINGLE)),
        }
    }
}

pub fn is_mode(attribute: &Attribute<'_>) -> bool {
    [ENVIRONMENT, GENERAL, SINGLE].contains(&attribute.name)
}

fn modes<'m, 'a>(module: &'m Module<'a>, function: &'m Function<'a>) -> Vec<&'m Attribute<'a>> {
    module.by_precedence(function).filter(|one| is_mode(one)).collect()
}

/// Whether the function asks for instructions that flush subnormal floats, in either spelling.
pub fn flushes<'a>(module: &Module<'a>, function: &Function<'a>) -> bool {
    Denormals::of(&modes(module, function)).is_some_and(|one| one.single.output == PRESERVE_SIGN)
}

/// The feature that tells whether a release flushes under the function's own spelling of its mode.
pub fn flush_probe<'a>(
    module: &Module<'a>,
    function: &Function<'a>,
) -> Option<FeatureName<'static>> {
    let attributes = modes(module, function);
    let Mode { output, input } = Denormals::of(&attributes)?.single;
    let is_given = |name: &&str| attributes.iter().any(|one| one.name == *name);
    Some(match [ENVIRONMENT, SINGLE, GENERAL].into_iter().find(is_given)? {
        ENVIRONMENT => FeatureName::Flushes(ENVIRONMENT, output.word, input.word),
        name => FeatureName::Flushes(name.trim_matches('"'), output.string, input.string),
    })
}

/// What this release heeds, for a function that flushes `float` alone.
pub fn flushing(cx: &Context<'_, '_>) -> String {
    let single = Mode { output: PRESERVE_SIGN, input: PRESERVE_SIGN };
    spelt(cx, Denormals { general: Mode::IEEE, single })
}

fn spelt(cx: &Context<'_, '_>, denormals: Denormals) -> String {
    if cx.setup.is_unread(FEATURE) { denormals.as_strings() } else { denormals.as_environment() }
}

/// The attributes that together give one mode.
struct Setting<'a> {
    /// `None` for one that stands on a call, or in a group that no function has.
    function: Option<&'a Function<'a>>,
    attributes: Vec<&'a Attribute<'a>>,
}

fn settings<'a>(cx: &Context<'a, '_>, all: &[&'a Attribute<'a>]) -> Vec<Setting<'a>> {
    let (mut settings, mut seen) = (Vec::new(), HashSet::new());
    for function in &cx.module.functions {
        let attributes = modes(cx.module, function);
        seen.extend(attributes.iter().map(|one| cx.span(one.text)));
        settings.extend(
            (!attributes.is_empty()).then_some(Setting { function: Some(function), attributes }),
        );
    }
    let loose = all.iter().filter(|one| !seen.contains(&cx.span(one.text)));
    settings.extend(loose.map(|&one| Setting { function: None, attributes: vec![one] }));
    settings
}

/// Whether no attribute has other companions in one function than in another.
fn are_apart(cx: &Context<'_, '_>, settings: &[Setting<'_>]) -> bool {
    let mut companions = BTreeMap::new();
    settings.iter().all(|setting| {
        let spans: Rc<[_]> = setting.attributes.iter().map(|one| cx.span(one.text)).collect();
        spans.iter().all(|&span| *companions.entry(span).or_insert_with(|| spans.clone()) == spans)
    })
}

/// Each mode is respelt where it stands. If functions share only a part of theirs, each is given its
/// own instead.
fn respelling(
    cx: &Context<'_, '_>,
    all: &[Setting<'_>],
    amiss: &[&Setting<'_>],
) -> Option<Vec<Edit>> {
    let module = cx.module;
    let firsts = module.groups.iter().filter_map(|group| group.attributes.first());
    let firsts: HashSet<_> = firsts.map(|one| cx.span(one.text)).collect();
    let is_in_place = are_apart(cx, all);
    let settings = if is_in_place { amiss.to_vec() } else { all.iter().collect() };
    let mut edits = BTreeMap::new();
    for setting in settings {
        let mut text = Some(spelt(cx, Denormals::of(&setting.attributes)?));
        if let Some(function) = setting.function.filter(|_| !is_in_place) {
            let at = module.attributes_start(function);
            edits.insert((at, at), Edit::insert(at, format!(" {}", text.take()?)));
        }
        for attribute in &setting.attributes {
            let span = cx.span(attribute.text);
            let edit = match text.take() {
                Some(text) => Edit::replace(span, text),
                None if firsts.contains(&span) => Edit::replace(span, super::unread::FILLER),
                None => Edit::remove(module.source, span),
            };
            edits.insert((span.start, span.end), edit);
        }
    }
    Some(edits.into_values().collect())
}

fn unreadable(cx: &Context<'_, '_>, settings: &[Setting<'_>], unread: &mut Unreadables) {
    let is_new = |one: &&Attribute<'_>| one.name == ENVIRONMENT;
    let amiss: Vec<_> = settings.iter().filter(|one| one.attributes.iter().any(is_new)).collect();
    let places = amiss.iter().flat_map(|one| one.attributes.iter().copied().filter(is_new));
    let places: HashSet<_> = places.map(|one| cx.span(one.text)).collect();
    let what = format!("`{ENVIRONMENT}(…)`");
    for span in places {
        unread.add(FEATURE, &what, span, None, None);
    }
    let edits = respelling(cx, settings, &amiss);
    let repair =
        edits.map(|edits| Repair::safe(SafeFix::Denormals, format!("Respell {what}"), edits));
    unread.answer(FEATURE, repair);
}

/// The string attribute that asks for zeros, if the release ignores it.
fn unheeded<'a>(
    cx: &Context<'_, '_>,
    setting: &Setting<'a>,
) -> Option<(&'a Attribute<'a>, FeatureName<'static>)> {
    let is_defined = setting.function.is_some_and(|function| !function.blocks.is_empty());
    if !is_defined || setting.attributes.iter().any(|one| one.name == ENVIRONMENT) {
        return None;
    }
    let Denormals { general, single } = Denormals::of(&setting.attributes)?;
    let name = match (general.zeroes(), single.zeroes()) {
        (true, _) => GENERAL,
        (false, true) => SINGLE,
        (false, false) => return None,
    };
    let attribute = setting.attributes.iter().rfind(|one| one.name == name)?;
    let feature = FeatureName::Effect(name.trim_matches('"'));
    cx.setup.release.feature(feature)?.ignored.then_some((attribute, feature))
}

fn ignored(cx: &mut Context<'_, '_>, settings: &[Setting<'_>]) {
    let amiss: Vec<_> = settings.iter().filter(|one| unheeded(cx, one).is_some()).collect();
    let ways = amiss.iter().filter_map(|one| Some(spelt(cx, Denormals::of(&one.attributes)?)));
    let title = match Vec::from_iter(ways.collect::<HashSet<_>>()).as_slice() {
        [] => return,
        [way] => format!("Write `{way}`"),
        _ => format!("Write `{ENVIRONMENT}(…)`"),
    };
    let edits = respelling(cx, settings, &amiss);
    let repair = edits.map(|edits| Rc::new(Repair::safe(SafeFix::Denormals, title, edits)));
    let places = amiss.iter().filter_map(|one| unheeded(cx, one));
    let places: BTreeMap<_, _> = places.map(|one| (cx.span(one.0.text), one)).collect();
    for (span, (attribute, feature)) in places {
        let those = super::unread::heeding(cx, feature).unwrap_or_default();
        let message = format!("{} ignores `{}` in silence{those}", cx.setup.llvm(), attribute.name);
        let finding = Finding::warning(Code::Ignored, message).at(span);
        cx.report(Finding { repair: repair.clone(), ..finding });
    }
}

/// `all` are the module's attributes for which [`is_mode`] holds.
pub fn check<'a>(cx: &mut Context<'a, '_>, all: &[&'a Attribute<'a>], unread: &mut Unreadables) {
    if all.is_empty() {
        return;
    }
    let settings = settings(cx, all);
    match cx.setup.is_unread(FEATURE) {
        true => unreadable(cx, &settings, unread),
        false => ignored(cx, &settings),
    }
}
