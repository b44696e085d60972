//! The memory that a declaration asks for: sizes, alignments and initial values.
//!
//! Only a run needs these, so they are read from the declaration's text on demand.

use crate::{
    Constant, Declaration, ScalarType, Token, code_tokens,
    expression::{constant, is_variable, offset},
    literal,
    token::{comma_separated, text_of},
};

/// Of an array, with one for the lanes of a vector.
const MAX_DIMENSIONS: usize = 16;

/// One variable or parameter.
#[derive(Debug, Clone, PartialEq)]
pub struct Storage<'a> {
    pub name: &'a str,
    /// 4 for `v<4>`, which stands for `v0` to `v3`.
    pub count: Option<u64>,
    pub ty: ScalarType,
    /// The bytes of one element, which may be a vector.
    pub stride: u64,
    /// `None` for an array whose length is left out, and has no initialiser to give it.
    pub bytes: Option<u64>,
    pub alignment: u64,
    pub is_extern: bool,
    /// Its first scalars; the rest are zero. ptxas leaves no gap after a row that is too short.
    pub initial: Vec<Initial<'a>>,
}

/// The value that one scalar starts with.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Initial<'a> {
    Constant(Constant),
    /// Of a variable or a function, as in `0xFF00(generic(name) + 4)`.
    Address {
        name: &'a str,
        /// As against an address in the variable's own state space.
        is_generic: bool,
        offset: u64,
        /// The bits that are kept, and moved to the low end.
        mask: u64,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StorageError<'a> {
    #[error("this declaration needs a type, and then a name")]
    Incomplete,
    #[error("an alignment must be a power of two")]
    Alignment,
    #[error("the size of `{0}` cannot be read")]
    Size(&'a str),
    #[error("the initialiser does not have the shape of `{0}`")]
    Shape(&'a str),
    #[error("`{0}` is not a constant or the address of a variable")]
    Value(&'a str),
}

impl<'a> Initial<'a> {
    fn parse(tokens: &[Token<'a>]) -> Option<Self> {
        let (mask, tokens) = match tokens {
            [mask, open, inner @ .., close] if (open.text, close.text) == ("(", ")") => {
                literal::integer(mask.text).map_or((u64::MAX, tokens), |mask| (mask, inner))
            }
            _ => (u64::MAX, tokens),
        };
        let (name, is_generic, rest) = match tokens {
            [generic, open, name, close, rest @ ..]
                if (generic.text, open.text, close.text) == ("generic", "(", ")") =>
            {
                (name.text, true, rest)
            }
            [name, rest @ ..] if is_variable(name) => (name.text, false, rest),
            _ if mask == u64::MAX => return constant(tokens).map(Self::Constant),
            _ => {
                let kept = Self::masked(constant(tokens)?.integer()?, mask);
                return Some(Self::Constant(Constant::Unsigned(kept)));
            }
        };
        Some(Self::Address { name, is_generic, offset: offset(rest)?, mask })
    }

    /// What a mask leaves of a value.
    pub fn masked(value: u64, mask: u64) -> u64 {
        (value & mask).unbounded_shr(mask.trailing_zeros())
    }
}

/// Takes each `[length]` off the front. Only the first length may be left out.
fn lengths(tokens: &mut &[Token<'_>]) -> Option<Vec<Option<u64>>> {
    let mut all = Vec::new();
    while tokens.first().is_some_and(|open| open.text == "[") {
        let close = tokens.iter().position(|token| token.text == "]")?;
        all.push(match &tokens.split_off(..=close)?[1..close] {
            [] if all.is_empty() => None,
            length => Some(constant(length)?.integer()?),
        });
    }
    (all.len() < MAX_DIMENSIONS).then_some(all)
}

impl<'a> Storage<'a> {
    fn bytes_of(&self, lengths: &[Option<u64>]) -> Option<u64> {
        let scalar = u64::from(self.ty.bits().div_ceil(8));
        lengths.iter().try_fold(scalar, |bytes, &length| Some(bytes.saturating_mul(length?)))
    }

    /// Reads the values for an array with these `lengths`, and gives how many its first dimension has.
    fn initialise(
        &mut self,
        source: &'a str,
        tokens: &[Token<'a>],
        lengths: &[Option<u64>],
    ) -> Result<u64, StorageError<'a>> {
        let misshapen = StorageError::Shape(self.name);
        match (lengths, tokens) {
            ([], [open, ..]) if open.text == "{" => Err(misshapen),
            ([], _) => {
                let unread = || StorageError::Value(text_of(source, tokens));
                self.initial.push(Initial::parse(tokens).ok_or_else(unread)?);
                Ok(1)
            }
            ([length, inner @ ..], [open, items @ .., close])
                if (open.text, close.text) == ("{", "}") =>
            {
                let mut count = 0;
                for item in comma_separated(items) {
                    self.initialise(source, item, inner)?;
                    count += 1;
                }
                if length.is_some_and(|length| count > length) { Err(misshapen) } else { Ok(count) }
            }
            _ => Err(misshapen),
        }
    }

    /// Reads what follows the name.
    fn finish(
        mut self,
        declaration: &Declaration<'a>,
        mut rest: &[Token<'a>],
    ) -> Result<Self, StorageError<'a>> {
        let unread = StorageError::Size(self.name);
        if let [open, count, close, after @ ..] = rest
            && (open.text, close.text) == ("<", ">")
        {
            (self.count, rest) = (Some(literal::integer(count.text).ok_or(unread.clone())?), after);
        }
        let mut lengths = lengths(&mut rest).ok_or(unread.clone())?;
        lengths.extend(declaration.vector_length.map(|lanes| Some(lanes as u64)));
        match rest {
            [] => {}
            [equals, values @ ..] if equals.text == "=" => {
                let count = self.initialise(declaration.text, values, &lengths)?;
                if let Some(first) = lengths.first_mut() {
                    first.get_or_insert(count);
                }
            }
            _ => return Err(unread),
        }
        self.bytes = self.bytes_of(&lengths);
        Ok(self)
    }
}

impl<'a> Declaration<'a> {
    /// One for each of its variables.
    pub fn storage(&self) -> Result<Vec<Storage<'a>>, StorageError<'a>> {
        let tokens: Vec<_> = code_tokens(self.text).collect();
        let first_name = tokens.iter().position(Token::is_name);
        let (ty, first_name) = self.ty.zip(first_name).ok_or(StorageError::Incomplete)?;
        let (qualifiers, variables) = tokens.split_at(first_name);
        let lanes = self.vector_length.unwrap_or(1) as u64;
        let stride = u64::from(ty.bits().div_ceil(8)).saturating_mul(lanes);
        let alignment = self.alignment.unwrap_or(stride);
        if !alignment.is_power_of_two() {
            return Err(StorageError::Alignment);
        }
        let is_extern = qualifiers.iter().any(|it| it.text.split('.').any(|word| word == "extern"));
        let variable = |tokens: &[Token<'a>]| {
            let name = Some(tokens[0]).filter(Token::is_name).ok_or(StorageError::Incomplete)?.text;
            let (count, bytes, initial) = (None, None, Vec::new());
            Storage { name, count, ty, stride, bytes, alignment, is_extern, initial }
                .finish(self, &tokens[1..])
        };
        comma_separated(variables).map(variable).collect()
    }
}
