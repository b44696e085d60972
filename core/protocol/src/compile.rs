//! CUDA C++ on its way to PTX: what the compiler is asked, what it answers, and how its source is
//! told from IR and PTX. Fields may be added; none may change or go.

use ptx_explorer_ptx::{PtxVersion, Sm};
use ptx_explorer_source::{Diagnostic, without_mark};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the PTX's `.file` calls a source that came as a text, with no name of its own.
pub const SOURCE_NAME: &str = "kernel.cu";
/// How the path of one of the compiler's own headers starts, in `.file` and in messages.
pub const TOOLCHAIN_PREFIX: &str = "<toolchain>/";

/// `POST /api/compile`
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CompileRequest {
    /// CUDA C++. It can include the compiler's own headers, and no other file.
    pub source: String,
    /// The default is sm_90a.
    pub sm: Option<Sm>,
    /// Macros, each `NAME` or `NAME=VALUE`, as after `-D`.
    #[serde(default)]
    pub defines: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CompileResponse {
    /// With line information. `None` where the compiler refused the source.
    pub ptx: Option<String>,
    /// On the source's lines.
    pub diagnostics: Vec<Diagnostic>,
    /// Its name and exact version, such as `nvcc 13.2.51`.
    pub compiler: String,
    pub sm: Sm,
    /// The `.version` of `ptx`.
    pub ptx_version: Option<PtxVersion>,
}

/// No line of IR or PTX starts with one of these.
const FIRST_WORDS: [&str; 13] = [
    "class",
    "const",
    "constexpr",
    "enum",
    "extern",
    "inline",
    "int",
    "namespace",
    "static",
    "struct",
    "template",
    "typedef",
    "using",
];
const DIRECTIVES: [&str; 7] = ["include", "define", "undef", "if", "pragma", "line", "error"];
const SPACES: [&str; 5] = ["__global__", "__device__", "__host__", "__shared__", "__constant__"];

fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return text,
        };
        text = text[2..].split_once(end).map_or("", |(_, rest)| rest);
    }
}

fn starts_with_directive(code: &str) -> bool {
    let name = code.strip_prefix('#').unwrap_or_default().trim_start();
    DIRECTIVES.iter().any(|directive| name.starts_with(directive))
}

/// Whether a line names an execution space or a memory space, before any comment or string.
fn names_a_space(line: &str) -> bool {
    let code = line.split([';', '"', '/']).next().unwrap_or_default();
    code.split_whitespace().any(|word| SPACES.contains(&word))
}

/// Whether a text is meant as CUDA C++, as against LLVM IR and PTX.
pub fn reads_as_cuda(text: &str) -> bool {
    let code = after_comments(without_mark(text));
    let word = code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
    match word.unwrap_or_default() {
        // PTX may go through the preprocessor too.
        "" => starts_with_directive(code) && !code.lines().any(|line| line.starts_with(".version")),
        word if code[word.len()..].starts_with(':') && !code[word.len()..].starts_with("::") => {
            false
        }
        word => FIRST_WORDS.contains(&word) || code.lines().any(names_a_space),
    }
}
