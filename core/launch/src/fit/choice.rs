//! A value that is known, or a guess with its reason.

#[derive(Debug, Clone)]
pub struct Choice<T> {
    pub value: T,
    /// Why it has this value, unless that is known to be right.
    pub guess: Option<String>,
}

impl<T> Choice<T> {
    pub fn known(value: T) -> Self {
        Self { value, guess: None }
    }

    pub fn guessed(value: T, why: impl Into<String>) -> Self {
        Self { value, guess: Some(why.into()) }
    }

    pub fn is_guess(&self) -> bool {
        self.guess.is_some()
    }
}
