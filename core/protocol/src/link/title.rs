//! What a link shows, in one line.

use super::{Link, View, compilation::cuda_kernel, key::Field, quoted, tool::Tool};
use ptx_explorer_catalog::instruction::is_instruction;

impl Link {
    fn cuda_title(&self, field: Field, view: &str) -> String {
        let kernel = self.fields.get(field).and_then(cuda_kernel);
        let subject =
            kernel.map_or("CUDA C++".into(), |name| format!("{}, CUDA C++", quoted(name)));
        format!(
            "{subject} in the {view}{}",
            self.sm.map(|sm| format!(", {sm}")).unwrap_or_default()
        )
    }

    pub fn title(&self) -> String {
        let (from, to) = (self.from.unwrap_or_default(), self.to.unwrap_or_default());
        let range = if self.from.and(self.to).is_some() {
            format!("LLVM {from} to {to}")
        } else {
            "LLVM".into()
        };
        let about = match &self.names[..] {
            [] => self
                .within
                .as_ref()
                .map(|family| format!(": {}", quoted(family)))
                .unwrap_or_default(),
            names => format!(": {}", quoted(&names.join(", "))),
        };
        let kernel = |field| {
            let lines = self.fields.get(field).unwrap_or_default().lines();
            let defined = lines.filter(|line| line.trim_start().starts_with("define "));
            let function = defined.min_by_key(|line| !line.contains("ptx_kernel"));
            let function = function.and_then(|line| line[line.find('@')?..].split('(').next());
            function.map_or("A module".into(), quoted)
        };
        let subject = match self.view {
            View::Diff => return format!("What changed from {range}{about}"),
            View::Spell => return format!("What to write on {range}{about}"),
            View::Targets => {
                let side = |field| self.fields.get(field).map_or("a target".into(), quoted);
                let (from, to) = (side(Field::FromTarget), side(Field::ToTarget));
                return format!("What PTX has on {to} and lacks on {from}");
            }
            View::Explore => match &self.name {
                Some(name) if is_instruction(name) => quoted(name),
                Some(name) if self.history => return format!("The history of {}", quoted(name)),
                Some(name) => quoted(name),
                None => "NVVM intrinsics".into(),
            },
            View::Workbench if self.has_ptx(Field::Ir) => return "PTX in the Workbench".into(),
            View::Workbench if self.has_cuda(Field::Ir) => {
                return self.cuda_title(Field::Ir, "Workbench");
            }
            View::Workbench => kernel(Field::Ir) + " in the Workbench",
            View::Lab if self.tool() == Some(Tool::Descriptor) => {
                return "A matrix descriptor in the designer".into();
            }
            View::Lab if self.is_designer() => return "A tensor map in the designer".into(),
            View::Lab if self.has_ptx(Field::LabIr) => return "PTX in the Lab".into(),
            View::Lab if self.has_cuda(Field::LabIr) => {
                return self.cuda_title(Field::LabIr, "Lab");
            }
            View::Lab => {
                let lesson = self.fields.get(Field::Lesson).filter(|&lesson| lesson != "own");
                let lesson = lesson.map(|lesson| format!("The {} lesson", quoted(lesson)));
                let step =
                    self.fields.get(Field::Step).map(|step| format!(" at step {}", quoted(step)));
                lesson.unwrap_or_else(|| kernel(Field::LabIr) + " in the Lab")
                    + &step.unwrap_or_default()
            }
        };
        let llvm = self.llvm.map(|llvm| format!(", LLVM {llvm}")).unwrap_or_default();
        format!("{subject}{llvm}{}", self.sm.map(|sm| format!(", {sm}")).unwrap_or_default())
    }
}
