//! Forms over typed values. A field is read as text and written from text, and says in its own
//! terms why it does not take one.

mod buffer;
mod launch;
mod map;
mod numbers;

pub use buffer::{BufferField, drop_file};
pub use launch::{Addition, ArgumentField, LaunchField, add, remove_argument, remove_buffer};
pub use map::MapField;
pub use numbers::{list, listed};

/// How a field is shown.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Control {
    /// What stands over it.
    pub label: String,
    /// Its whole name, which no other field of the form has.
    pub name: String,
    pub value: String,
    pub placeholder: &'static str,
    /// None for free text.
    pub options: Vec<String>,
    /// Why what is typed in it is not used.
    pub problem: Option<String>,
}

impl Control {
    pub fn text(label: &str, value: String, placeholder: &'static str) -> Self {
        Self { label: label.into(), name: label.into(), value, placeholder, ..Self::default() }
    }

    /// A value that is none of the options is offered too, so that the form shows what the file says.
    pub fn choice(label: &str, value: String, options: impl IntoIterator<Item = String>) -> Self {
        let mut options: Vec<_> = options.into_iter().collect();
        options.extend((!options.contains(&value)).then(|| value.clone()));
        Self { options, ..Self::text(label, value, "") }
    }
}

/// What was typed into a form's fields, where that is not how their values would be written.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Entries(Vec<Entry>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Entry {
    /// The field as it was after the text was offered to it.
    control: Control,
    text: String,
    problem: Option<String>,
}

impl Entries {
    /// `control` is the field after it has taken `text`, or refused it for `problem`.
    pub fn enter(&mut self, control: Control, text: String, problem: Option<String>) {
        self.0.retain(|old| old.problem.is_some() && old.control.name != control.name);
        self.0.push(Entry { control, text, problem });
    }

    /// With what was typed in it, unless its value has been changed since in another way.
    pub fn show(&self, control: Control) -> Control {
        let is_its = |entry: &&Entry| {
            entry.control.name == control.name && entry.control.value == control.value
        };
        match self.0.iter().find(is_its) {
            Some(Entry { text, problem, .. }) => {
                Control { value: text.clone(), problem: problem.clone(), ..control }
            }
            None => control,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_keeps_what_was_typed_until_its_value_changes() {
        let (field, mut entries) =
            (|name, value: &str| Control::text(name, value.into(), ""), Entries::default());
        entries.enter(field("box", "8"), "8, x".into(), Some("no".into()));
        entries.enter(field("dims", "4"), "4, ".into(), None);
        assert_eq!(entries.show(field("dims", "4")).value, "4, ");
        assert_eq!(entries.show(field("box", "8")).problem.as_deref(), Some("no"));
        assert_eq!(entries.show(field("box", "16")), field("box", "16"));
    }
}
