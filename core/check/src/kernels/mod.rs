//! What makes a function a kernel on this release, and what is then asked of it.

mod annotations;
mod parameters;
mod properties;
mod spellings;

use crate::{
    SafeFix,
    context::Context,
    finding::{Finding, Repair},
};
use annotations::Annotations;
use llvm_ir_parser::{
    Type,
    tree::{Function, Module, Spelt},
};
use ptx_explorer_catalog::names::demangled;
use ptx_explorer_source::{Code, Edit};
use spellings::works;
use std::{borrow::Cow, collections::HashSet};

const OTHER_CONVENTIONS: [&str; 2] = ["spir_kernel", "amdgpu_kernel"];

fn has_convention(function: &Function<'_>) -> bool {
    let mut words = function.prefix.iter();
    words.any(|word| word.name == "ptx_kernel" || (word.name, word.argument) == ("cc", Some("71")))
}

/// The functions that are meant to be kernels.
pub fn names<'a>(module: &'a Module<'a>) -> HashSet<Cow<'a, str>> {
    let annotations = Annotations::of(module);
    let is_kernel = |function: &&Function<'a>| {
        !function.name.key().starts_with("llvm.")
            && (has_convention(function) || annotations.marks_kernel(function))
    };
    module.functions.iter().filter(is_kernel).map(|function| function.name.key()).collect()
}

fn entry(cx: &mut Context<'_, '_>, function: &Function<'_>, annotations: &Annotations<'_>) {
    let (name, llvm) = (demangled(&function.name.key()), cx.setup.llvm());
    let foreign = function.prefix.iter().find(|word| OTHER_CONVENTIONS.contains(&word.name));
    let attribute =
        cx.module.expand(&function.attributes).find(|one| one.name == "\"nvvm.kernel\"");
    let is_annotated = annotations.marks_kernel(function);
    if has_convention(function)
        || is_annotated && works(cx.setup, "entry", "annotation") != Some(false)
    {
        return;
    }
    let cause = match (foreign, attribute) {
        _ if is_annotated => "it heeds `nvvm.annotations` only in a module that it reads".into(),
        (Some(word), _) | (_, Some(word)) => {
            format!("`{}` means nothing to this back end", word.text)
        }
        _ => return,
    };
    // A calling convention stands after linkage and visibility, and before the result's attributes.
    let mut words = function.prefix.iter();
    let old = words.find(|word| word.name.ends_with("cc") || word.name == "ptx_device");
    let edit = match old.or(foreign) {
        Some(word) => Edit::replace(cx.span(word.text), "ptx_kernel"),
        None => Edit::insert(cx.span(function.result.text).start, "ptx_kernel "),
    };
    let message = format!("{llvm} makes `{name}` a device function, not a kernel: {cause}");
    let finding = Finding::warning(Code::NotAKernel, message);
    // Only the annotation makes a kernel on some release.
    let kind = SafeFix::KernelConvention
        .only_if(is_annotated && !annotations.is_disputed(function, "kernel"));
    let repair = (function.result.ty == Type::Void)
        .then(|| Repair::new(kind, "Write `ptx_kernel`", vec![edit]));
    cx.report_in(function, finding.at(cx.span(function.name.0)).repair(repair));
}

fn uses(cx: &mut Context<'_, '_>, function: &Function<'_>, kernels: &HashSet<Cow<'_, str>>) {
    let name = demangled(&function.name.key());
    if kernels.contains(&function.name.key()) && function.result.ty != Type::Void {
        let Spelt { ty, text, .. } = &function.result;
        let message = format!("the kernel `{name}` returns `{ty}`, and a kernel returns nothing");
        let finding = Finding::error(Code::KernelUse, message).at(cx.span(text));
        cx.report_in(function, finding.help("Store the result through a pointer.".to_owned()));
    }
    if has_convention(function) && function.variadic {
        let message = format!("the kernel `{name}` has `...`, and a kernel's parameters are fixed");
        let finding = Finding::error(Code::KernelUse, message);
        cx.report_in(function, finding.at(cx.span(function.name.0)));
    }
    for it in function.instructions() {
        let Some(callee) = it.called().filter(|callee| kernels.contains(&callee.key())) else {
            continue;
        };
        let name = demangled(&callee.key());
        let message = format!("`{name}` is a kernel, and cannot be called as a device function");
        let help = "Move its body into a device function, and call that from both.".to_owned();
        let finding = Finding::error(Code::KernelUse, message).at(cx.span(callee.0)).help(help);
        cx.report_from(function, &it.attachments, finding);
    }
}

pub fn check(cx: &mut Context<'_, '_>) {
    let module = cx.module;
    let (mut annotations, kernels) = (Annotations::of(module), names(module));
    for function in module.defined_functions() {
        entry(cx, function, &annotations);
        uses(cx, function, &kernels);
        let is_kernel = kernels.contains(&function.name.key());
        properties::check(cx, function, is_kernel, &mut annotations);
        if is_kernel {
            parameters::check(cx, function, &mut annotations);
        }
    }
    annotations.finish(cx);
}
