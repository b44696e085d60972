//! Makes a launch fit a kernel, as a start for someone who has only the module.

mod ir;
mod ptx;
mod start;
mod uses;

use crate::{Launch, names::Names};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fitted {
    /// Short, and no other kernel's.
    pub name: String,
    /// Whether the launch that was fitted means this kernel.
    pub is_chosen: bool,
    /// Each ends with the parameter's name.
    pub parameters: Vec<String>,
    pub launch: Launch,
}

impl Launch {
    /// For each kernel of a module of IR or PTX: this launch, with whatever does not fit it replaced.
    pub fn fitted(&self, module: &str) -> Vec<Fitted> {
        let is_ptx = ptx_explorer_ptx::is_ptx(module);
        let starts = if is_ptx { ptx::starts(self, module) } else { ir::starts(self, module) };
        let names = Names::new(starts.iter().map(|start| start.symbol.as_str()));
        let chosen = names.find(self.kernel.as_deref()).ok();
        let fitted = starts.into_iter().enumerate().map(|(at, start)| {
            let is_chosen = chosen == Some(at);
            let kernel = self.kernel.clone().filter(|_| is_chosen);
            let (parameters, mut launch) = start.finish();
            launch.kernel = kernel.or_else(|| Some(names.spelling(at).into()));
            Fitted { name: names.title(at), is_chosen, parameters, launch }
        });
        fitted.collect()
    }
}
