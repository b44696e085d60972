//! The designers that the Lab shows in place of a kernel.

use super::{Link, key::Field};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    TensorMap,
    /// For the descriptors of `wgmma` and `tcgen05`.
    Descriptor,
}

impl Tool {
    pub fn word(self) -> &'static str {
        match self {
            Self::TensorMap => "designer",
            Self::Descriptor => "descriptor",
        }
    }
}

impl Link {
    pub fn tool(&self) -> Option<Tool> {
        let word = self.fields.get(Field::Tool)?;
        [Tool::TensorMap, Tool::Descriptor].into_iter().find(|tool| tool.word() == word)
    }

    /// `None` goes back to the kernel.
    pub fn set_tool(&mut self, tool: Option<Tool>) {
        self.fields.set(Field::Tool, tool.map(|tool| tool.word().into()));
    }

    /// Whether the Lab shows a designer of either kind.
    pub fn is_designer(&self) -> bool {
        self.tool().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_designer_has_its_word_its_title_and_its_files() {
        let mut link = Link::parse("v=1&view=lab&lab.tool=designer&lab.map=1").0;
        assert_eq!((link.tool(), link.files()), (Some(Tool::TensorMap), vec![("map.json", "1")]));

        link.set_tool(Some(Tool::Descriptor));
        assert_eq!(link.to_string(), "#v=1&view=lab&lab.map=1&lab.tool=descriptor");
        assert_eq!(link.title(), "A matrix descriptor in the designer");
        assert_eq!((link.files(), link.command()), (Vec::new(), None));

        assert!(!Link::parse("v=1&view=lab&lab.tool=later").0.is_designer());
    }
}
