//! Tests of the core, and of what is written, against the data of the shipped releases.

mod answers;
mod data;
mod written;
