//! Makes the compiler's PTX the author's: with their names for files, their columns and their kernels.

use super::{
    asm_lines::AsmStatement,
    files::{Files, numbered},
};
use ptx_explorer_check::Diagnostic;
use ptx_explorer_ptx::{Function, Module, Sm, StatementKind};
use ptx_explorer_source::{Code, Edit, Span, apply_edits};
use std::collections::HashMap;

/// The files of the compile, by the numbers that `.file` gives them.
type Numbering<'a> = HashMap<&'a str, usize>;

/// `.file 1 "/<0>"`
fn file_directive(line: &str) -> Option<(&str, usize)> {
    let (number, name) = line.strip_prefix("\t.file\t")?.split_once(" \"")?;
    Some((number, numbered(name)?.0))
}

/// As LLVM writes a name. ptxas takes nothing but ASCII.
fn quoted(name: &str) -> String {
    let written = |byte: u8| match byte {
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", name.bytes().map(written).collect::<String>())
}

pub fn has_kernel(ptx: &str) -> bool {
    Module::parse(ptx).functions.iter().any(|function| function.is_kernel)
}

/// Where a function of `cuda::ptx` does not exist, its header calls one that nobody defines, such as
/// `__cuda_ptx_fence_proxy_async_is_not_supported_before_SM_90__`, so that nvcc fails to link.
pub fn calls_for_newer_targets(ptx: &str, sm: Sm) -> Vec<Diagnostic> {
    let error = |(line, text): (u32, &str)| {
        let name = text.trim_start().strip_prefix("__cuda_ptx_")?.trim_end_matches(['_', ',', ' ']);
        let (function, rest) = name.rsplit_once("_is_")?;
        let targets = rest.replace('_', " ").replace("SM ", "sm_");
        let message = format!("`cuda::ptx::{function}` does not exist on {sm}: it is {targets}");
        Some(Diagnostic { line: Some(line), ..Diagnostic::error(Code::Cuda, message) })
    };
    (1..).zip(ptx.lines()).filter_map(error).collect()
}

/// Including CUB adds a kernel, and each call of Thrust in host code adds several. Beside a kernel
/// of the author's they would only have to be named, checked and read past.
fn without_library_kernels(ptx: &str, numbering: &Numbering<'_>, files: &Files) -> String {
    let is_library = |kernel: &&Function<'_>| {
        let file = kernel.body.iter().find_map(|statement| match &statement.kind {
            StatementKind::Directive(loc) if loc.name == ".loc" => loc.arguments.first(),
            _ => None,
        });
        let file = file.and_then(|number| files.all().get(*numbering.get(number)?));
        file.is_some_and(|file| !file.is_authors())
    };
    let module = Module::parse(ptx);
    let kernels = module.functions.iter().filter(|function| function.is_kernel);
    let (library, own): (Vec<_>, Vec<_>) = kernels.partition(is_library);
    let removal = |kernel: &Function<'_>| {
        let Span { start, end } = Span::of(ptx, kernel.text);
        let heading = format!("\t// .globl\t{}\n", kernel.name);
        let before = &ptx[..ptx[..start].rfind('\n').map_or(0, |at| at + 1)];
        let before = before.strip_suffix(&heading).unwrap_or(before);
        let is_used = before.contains(&format!("{};", kernel.name))
            || ptx[end..].contains(&format!("{};", kernel.name));
        (!is_used).then(|| Edit::replace(Span { start: before.len(), end }, ""))
    };
    let edits: Vec<_> =
        library.into_iter().filter(|_| !own.is_empty()).filter_map(removal).collect();
    apply_edits(ptx, &edits)
}

/// With a `.loc` for each instruction of an `asm` statement that has several lines.
fn with_asm_lines(ptx: &str, numbering: &Numbering<'_>, files: &Files) -> String {
    let (mut text, mut loc, mut statement) = (String::with_capacity(ptx.len()), "", None);
    let mut found = HashMap::new();
    for line in ptx.lines() {
        loc = line.strip_prefix("\t.loc\t").unwrap_or(loc);
        let (point, inlining) = loc.split_at(loc.find(',').unwrap_or(loc.len()));
        let (number, rest) = point.split_once(' ').unwrap_or_default();
        let was_placed = statement.is_some();
        let place = match line {
            "\t// begin inline asm" => {
                let find = || {
                    let file = files.all().get(*numbering.get(number)?)?;
                    AsmStatement::round(file, rest.split(' ').next()?.parse().ok()?)
                };
                let keyword;
                (statement, keyword) = found.entry(point).or_insert_with(find).clone().unzip();
                keyword
            }
            "\t// end inline asm" => {
                statement = None;
                None
            }
            _ => statement.as_mut().and_then(|statement| statement.place_of(line)),
        };
        text.extend(
            place.map(|(line, column)| format!("\t.loc\t{number} {line} {column}{inlining}\n")),
        );
        // Between LLVM's own comments, a reader takes a `.loc` for LLVM's count of the asm's lines.
        let line = match line {
            "\t// begin inline asm" if statement.is_some() => "\t// begin asm",
            "\t// end inline asm" if was_placed => "\t// end asm",
            other => other,
        };
        text.extend([line, "\n"]);
    }
    text
}

pub fn for_author(ptx: &str, files: &Files) -> String {
    let numbering: Numbering<'_> = ptx.lines().filter_map(file_directive).collect();
    let mut columns = HashMap::new();
    // `FILE LINE COLUMN`
    let mut moved = |point: &str| {
        let [number, line, column] = point.split(' ').collect::<Vec<_>>()[..] else { return None };
        let (file, line) = (*numbering.get(number)?, line.parse().ok()?);
        let of_line =
            columns.entry((file, line)).or_insert_with(|| files.columns(file, line, None));
        let column = of_line.get(column.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(format!("{number} {line} {column}"))
    };
    let mut text = String::with_capacity(ptx.len());
    for line in without_library_kernels(ptx, &numbering, files).lines() {
        if let Some(loc) = line.strip_prefix("\t.loc\t") {
            let parts = loc.split(", ").map(|part| {
                let point = part.strip_prefix("inlined_at ").unwrap_or(part);
                moved(point).map_or(part.into(), |to| part.replace(point, &to))
            });
            text += &format!("\t.loc\t{}", parts.collect::<Vec<_>>().join(", "));
        } else if let Some((number, file)) =
            file_directive(line).and_then(|(number, file)| Some((number, files.all().get(file)?)))
        {
            text += &format!("\t.file\t{number} {}", quoted(&file.name));
        } else {
            text += line;
        }
        text.push('\n');
    }
    with_asm_lines(&text, &numbering, files)
}
