//! The format of the files under `data/`. The build script compiles these modules too; `source` and
//! `check` run only there, and are part of the crate for their tests.

#[cfg(test)]
mod check;
pub mod pattern;
pub mod schema;
#[cfg(test)]
mod source;
pub mod template;
#[cfg(test)]
mod tests;
