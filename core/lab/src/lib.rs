//! The lessons, and the answers behind the tensor-map designer and Explore's Run button.
//!
//! Internal to PTX Explorer. Does no I/O. The lessons are model-written, and live in `lessons/`,
//! whose format `docs/maintainers/lessons.md` describes.

mod contents;
pub mod designer;
mod export;
mod handout;
mod lesson;
pub mod probe;
pub mod trial;

pub use contents::{CONTENTS, Heading, STARTER};
pub use handout::{Compiled, Form, Handout, Lowered};
pub use lesson::{Course, Grade, KeyLine, Lesson, Switch, Variant, course, lessons};
