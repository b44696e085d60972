//! The options that are changes to the module. None moves a line.

use crate::request::Options;
use llvm_ir_parser::{
    Opcode, Span, parse,
    tree::{Attribute, Field, Instruction, Metadata, Module},
};
use ptx_explorer_measured::{FeatureName, Release};
use ptx_explorer_source::{Edit, apply_edits};

const REFLECT_FTZ: &str = "nvvm-reflect-ftz";
const FAST_BUT_CONTRACT: &str = "reassoc nnan ninf nsz arcp afn";

fn blank(module: &Module<'_>, text: &str, with: &str) -> Edit {
    let breaks = "\n".repeat(text.matches('\n').count());
    Edit::replace(module.span(text), format!("{with}{breaks}"))
}

pub(super) fn applied(source: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.start, edit.end));
    apply_edits(source, &edits)
}

/// The value of a module flag.
pub(super) fn module_flag<'m, 'a>(module: &'m Module<'a>, key: &str) -> Option<&'m Field<'a>> {
    module.metadata.iter().find_map(|one| match &one.node.fields[..] {
        [_, name, value] if matches!(name.value, Metadata::String(name) if name == key) => {
            Some(value)
        }
        _ => None,
    })
}

pub fn without_debug_info(source: &str) -> String {
    let ((module, _), mut edits) = (parse(source), Vec::new());
    let is_debug = |kind: &str| ["!dbg", "!DIAssignID", "!heapallocsite"].contains(&kind);
    let listed = |all: &[llvm_ir_parser::tree::Attachment<'_>]| {
        let debug = all.iter().filter(|one| is_debug(one.kind));
        debug.map(|one| Edit::remove_item(source, module.span(one.text))).collect::<Vec<_>>()
    };
    module.globals.iter().for_each(|global| edits.extend(listed(&global.attachments)));
    for function in &module.functions {
        let own = function.attachments.iter().filter(|one| is_debug(one.kind));
        edits.extend(own.map(|one| blank(&module, one.text, "")));
        for it in function.instructions() {
            match it.op.is_debug_record()
                || it.called().is_some_and(|name| name.0.starts_with("@llvm.dbg."))
            {
                true => edits.push(blank(&module, it.text, "")),
                false => edits.extend(listed(&it.attachments)),
            }
        }
    }
    for definition in &module.metadata {
        // A loop's node starts with itself, and may go on with locations.
        if let [own, rest @ ..] = &definition.node.fields[..]
            && definition.node.kind.is_none()
            && own.text == definition.name.0
        {
            let is_debug = |field: &&Field<'_>| {
                module.follow(&field.value).is_some_and(|node| node.kind.is_some())
            };
            let locations = rest.iter().filter(is_debug);
            edits.extend(locations.map(|field| Edit::remove_item(source, module.span(field.text))));
        }
        // Other metadata may still refer to it.
        if definition.node.kind.is_some() {
            edits.push(blank(&module, definition.text, &format!("{} = !{{}}", definition.name.0)));
        } else if definition.name.0 == "!llvm.dbg.cu" {
            edits.push(blank(&module, definition.text, ""));
        }
    }
    applied(source, edits)
}

fn takes_fast_math(module: &Module<'_>, it: &Instruction<'_>) -> bool {
    match it.op {
        Opcode::FNeg | Opcode::FCmp => true,
        Opcode::Call => {
            it.called().is_some() && module.result_type(it).is_some_and(|ty| ty.scalar().is_float())
        }
        _ => it.op.is_float_binary(),
    }
}

/// Flush-to-zero, fast-math and the flags that would contract, in the spellings of `release`.
pub fn with_float_options(source: &str, release: &Release, options: Options) -> String {
    let ((module, _), mut edits) = (parse(source), Vec::new());
    let has_fpenv = release
        .feature(FeatureName::AttributeDenormalFpenv)
        .map_or(release.major() >= 23, |one| !one.unread);
    let ftz = if has_fpenv {
        " denormal_fpenv(float: preservesign)"
    } else {
        " \"denormal-fp-math-f32\"=\"preserve-sign,preserve-sign\""
    };
    let (never_fuses, fast) = (options.fma == Some(false), options.fast_math);
    let added = [(options.ftz, ftz), (fast && !never_fuses, " \"unsafe-fp-math\"=\"true\"")];
    let added: String =
        added.into_iter().filter_map(|(is_on, text)| is_on.then_some(text)).collect();
    let is_overridden = |one: &&Attribute<'_>| match one.name {
        "denormal_fpenv" | "\"denormal-fp-math-f32\"" => options.ftz,
        "\"unsafe-fp-math\"" => fast || never_fuses,
        _ => false,
    };
    let groups = module.groups.iter().map(|group| &group.attributes);
    let lists = groups.chain(module.functions.iter().map(|one| &one.attributes));
    // A group may not become empty, and nothing unwinds on a GPU.
    edits.extend(
        lists.flatten().filter(is_overridden).map(|one| blank(&module, one.text, "nounwind")),
    );
    for function in module.defined_functions() {
        edits.extend(
            (!added.is_empty()).then(|| Edit::insert(module.attributes_start(function), &added)),
        );
        for it in function.instructions().filter(|it| takes_fast_math(&module, it)) {
            let flags = if never_fuses { FAST_BUT_CONTRACT } else { "fast" };
            edits.extend(
                fast.then(|| Edit::insert(module.span(it.opcode).end, format!(" {flags}"))),
            );
            for flag in it.flags.iter().filter(|_| never_fuses) {
                match flag.name {
                    "fast" => edits.push(blank(&module, flag.text, FAST_BUT_CONTRACT)),
                    "contract" => edits.push(blank(&module, flag.text, "")),
                    _ => {}
                }
            }
        }
    }
    if options.ftz && source.contains("nvvm_reflect") {
        let node = module.next_node();
        let lines = [
            format!("!llvm.module.flags = !{{!{node}}}"),
            format!("!{node} = !{{i32 4, !\"{REFLECT_FTZ}\", i32 1}}"),
        ];
        let old = module_flag(&module, REFLECT_FTZ)
            .map(|value| Edit::replace(Span::of(source, value.text), "i32 1"));
        edits.push(old.unwrap_or_else(|| Edit::append(source, &lines)));
    }
    applied(source, edits)
}
