//! The command line that answers what a link shows.

use super::{
    Link, View,
    key::Field,
    module::{as_on_the_page, switches},
    tool::Tool,
};
use crate::compile::{SOURCE_NAME, reads_as_cuda};
use ptx_explorer_catalog::asm::is_offered;
use ptx_explorer_lowering::{LowerRequest, USUAL_LEVEL};
use ptx_explorer_ptx::is_ptx;

/// One word of a POSIX shell.
fn shell_word(text: &str) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "._-=:,+/".contains(c);
    if !text.is_empty() && text.chars().all(is_safe) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

fn option(name: &str, value: Option<impl ToString>) -> String {
    value.map(|value| format!(" --{name} {}", shell_word(&value.to_string()))).unwrap_or_default()
}

fn flag(name: &str, is_on: bool) -> String {
    if is_on { format!(" --{name}") } else { String::new() }
}

fn target(LowerRequest { llvm, sm, ptx, .. }: &LowerRequest) -> String {
    option("llvm", *llvm) + &option("sm", *sm) + &option("ptx", *ptx)
}

fn lowering(request: &LowerRequest) -> String {
    let level = Some(request.options.opt_level).filter(|&level| level != USUAL_LEVEL);
    let fma = request.options.fma.map(|is_on| if is_on { "on" } else { "off" });
    let flags = switches(&mut request.clone()).map(|(_, name, is_on)| flag(name, *is_on)).concat();
    [
        target(request),
        flag("short-ptr", request.short_ptr),
        option("opt-level", level),
        option("fma", fma),
        flags,
    ]
    .concat()
}

impl Link {
    /// Whether a field holds PTX, which has its own target.
    pub(super) fn has_ptx(&self, field: Field) -> bool {
        self.fields.get(field).is_some_and(is_ptx)
    }

    pub(super) fn has_cuda(&self, field: Field) -> bool {
        self.fields.get(field).is_some_and(reads_as_cuda)
    }

    /// Of the names for IR, PTX and CUDA C++, the one for what a field holds.
    fn file_name(&self, field: Field, [ir, ptx, cuda]: [&'static str; 3]) -> &'static str {
        match self.has_ptx(field.clone()) {
            true => ptx,
            false if self.has_cuda(field) => cuda,
            false => ir,
        }
    }

    fn module_file(&self) -> &'static str {
        self.file_name(Field::Ir, ["module.ll", "module.ptx", SOURCE_NAME])
    }

    fn baseline_file(&self) -> &'static str {
        self.file_name(Field::BaselineIr, ["baseline.ll", "baseline.ptx", "baseline.cu"])
    }

    fn kernel_file(&self) -> &'static str {
        self.file_name(Field::LabIr, ["kernel.ll", "kernel.ptx", SOURCE_NAME])
    }

    /// The files that [`Self::command`] names, with their texts.
    pub fn files(&self) -> Vec<(&'static str, &str)> {
        let file = |name, field| Some((name, self.fields.get(field)?));
        let files = match self.view {
            View::Workbench => {
                let ir = self.fields.get(Field::Ir);
                let baseline = file(self.baseline_file(), Field::BaselineIr);
                let baseline = baseline.filter(|&(_, text)| Some(text) != ir);
                vec![
                    file(self.module_file(), Field::Ir),
                    baseline,
                    file("launch.json", Field::Launch),
                ]
            }
            View::Lab if self.tool() == Some(Tool::Descriptor) => Vec::new(),
            View::Lab if self.is_designer() => vec![file("map.json", Field::Map)],
            View::Lab => {
                vec![file(self.kernel_file(), Field::LabIr), file("launch.json", Field::LabLaunch)]
            }
            View::Explore | View::Diff | View::Spell | View::Targets => Vec::new(),
        };
        files.into_iter().flatten().collect()
    }

    fn workbench_commands(&self) -> Vec<String> {
        let own = |request: LowerRequest| {
            let llvm = request.llvm.filter(|_| !is_ptx(&request.ir) && !reads_as_cuda(&request.ir));
            LowerRequest { llvm, ..as_on_the_page(request) }
        };
        let (module, base) = (own(self.module()), self.baseline().map(own));
        let file = self.module_file();
        let checked = flag("short-ptr", module.short_ptr) + &flag("in-memory", module.in_memory);
        let mut commands = vec![format!("check {file}{}{checked}", target(&module))];
        let is_other = base.as_ref().is_some_and(|base| base.ir != module.ir);
        let base_file = if is_other { self.baseline_file() } else { file };
        // The flags of `compare`'s second side can turn nothing off.
        let turns_off = |base: &LowerRequest| {
            let (mut old, mut new) = (base.clone(), module.clone());
            let mut pairs = switches(&mut old).into_iter().zip(switches(&mut new));
            pairs.any(|((.., old), (.., new))| *old && !*new)
                || base.short_ptr && !module.short_ptr
                || base.options.fma.is_some() && module.options.fma.is_none()
                || base.options.opt_level != USUAL_LEVEL && module.options.opt_level == USUAL_LEVEL
        };
        let emit = if self.has_ptx(Field::Ir) { " --emit sass" } else { "" };
        match base {
            Some(base) if !turns_off(&base) && (is_other || emit.is_empty()) => {
                commands.push(format!(
                    "compare {base_file}{}{} --{}",
                    if is_other { format!(" {file}") } else { String::new() },
                    lowering(&base),
                    lowering(&module)
                ))
            }
            base => {
                commands.extend(base.map(|base| format!("lower {base_file}{}", lowering(&base))));
                commands.push(format!("lower {file}{}{emit}", lowering(&module)));
            }
        }
        let run = format!("run {file} --launch launch.json{}", target(&module));
        commands.extend(self.fields.get(Field::Launch).map(|_| run));
        commands
    }

    /// One command to a line. `None` for a link that leaves open what the command must be told, or
    /// that shows what only the page can.
    pub fn command(&self) -> Option<String> {
        let names =
            self.names.iter().map(|name| format!(" {}", shell_word(name))).collect::<String>();
        let overloads = self.overloads.iter().map(|ty| option("overload", Some(ty)));
        let args =
            self.args.iter().map(|(name, value)| option("arg", Some(format!("{name}={value}"))));
        let pick = overloads.chain(args).collect::<String>() + &flag("short-ptr", self.short_ptr);
        let commands = match self.view {
            View::Diff => {
                let family = option("family", self.within.as_ref());
                vec![format!("diff {} {}{names}{family}", self.from?, self.to?)]
            }
            View::Spell => vec![format!("spell{names} --from {} --to {}", self.from?, self.to?)],
            View::Targets => {
                let side = |field| self.fields.get(field).map(shell_word);
                let (from, to) = (side(Field::FromTarget)?, side(Field::ToTarget)?);
                vec![format!("diff {from} {to}{}", option("family", self.within.as_ref()))]
            }
            View::Workbench => self.workbench_commands(),
            View::Lab if self.tool() == Some(Tool::Descriptor) => return None,
            View::Lab if self.is_designer() => vec!["tensor-map map.json".into()],
            View::Lab => {
                let target = match self.has_ptx(Field::LabIr) {
                    true => String::new(),
                    false if self.has_cuda(Field::LabIr) => option("sm", self.sm),
                    false => target(&self.module()),
                };
                let seed = option("seed", self.fields.get(Field::Seed));
                vec![format!("run {} --launch launch.json{target}{seed}", self.kernel_file())]
            }
            View::Explore if self.history && self.instruction().is_none() => {
                vec![format!(
                    "history {}{}{pick}",
                    shell_word(self.name.as_ref()?),
                    option("sm", self.sm)
                )]
            }
            View::Explore => {
                let name = self.name.as_ref()?;
                let is_asm = self.as_asm && self.instruction().is_none() || is_offered(name);
                let verb = if is_asm { "asm" } else { "show" };
                vec![format!("{verb} {}{}{pick}", shell_word(name), target(&self.module()))]
            }
        };
        let lines: Vec<_> = commands.iter().map(|rest| format!("ptx-explorer {rest}")).collect();
        Some(lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ptx_in_the_lab_is_run_on_its_own_target() {
        let mut link = Link { view: View::Lab, sm: "80".parse().ok(), ..Link::default() };
        link.fields.set(Field::LabIr, Some("// From nvcc\n.version 8.8".into()));
        assert_eq!(link.command().unwrap(), "ptx-explorer run kernel.ptx --launch launch.json");
        assert_eq!(link.files()[0].0, "kernel.ptx");
    }

    #[test]
    fn ptx_in_the_workbench_is_checked_on_its_own_target() {
        let mut link = Link::parse("v=1&view=workbench&llvm=22&sm=80&w.ftz=1").0;
        link.fields.set(Field::Ir, Some(".version 8.8".into()));
        let commands = "ptx-explorer check module.ptx\nptx-explorer lower module.ptx --emit sass";
        assert_eq!((link.command().unwrap().as_str(), link.files()[0].0), (commands, "module.ptx"));
    }
}
