//! The command line that answers what a link shows.

use super::Link;

/// One word of a POSIX shell.
fn shell_word(text: &str) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "._-=:,+/".contains(c);
    if !text.is_empty() && text.chars().all(is_safe) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

impl Link {
    /// `None` for a link that names no intrinsic.
    pub fn show_command(&self) -> Option<String> {
        let mut command = format!("ptx-explorer show {}", shell_word(self.name.as_ref()?));
        let target = [
            ("llvm", self.llvm.map(|llvm| llvm.to_string())),
            ("sm", self.sm.map(|sm| sm.to_string())),
            ("ptx", self.ptx.map(|ptx| ptx.to_string())),
        ];
        let target = target.into_iter().filter_map(|(option, value)| Some((option, value?)));
        let overloads = self.overloads.iter().map(|ty| ("overload", ty.clone()));
        let args = self.args.iter().map(|(name, value)| ("arg", format!("{name}={value}")));
        for (option, value) in target.chain(overloads).chain(args) {
            command += &format!(" --{option} {}", shell_word(&value));
        }
        if self.short_ptr {
            command += " --short-ptr";
        }
        Some(command)
    }
}
