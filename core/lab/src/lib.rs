//! The lessons, and the answers behind the tensor-map designer and Explore's Run button.
//!
//! Internal to PTX Explorer. Does no I/O. The lessons are model-written, and live in `lessons/`,
//! whose format `docs/maintainers/lessons.md` describes.

pub mod designer;
mod export;
mod lesson;
pub mod probe;

pub use lesson::{Course, Grade, KeyLine, Lesson, Switch, course, lessons};
