//! Tests of the core, and of what is written, against the data of the shipped releases.

mod answers;
mod contracts;
mod cuda;
mod data;
mod grammar;
mod links;
mod operations;
mod pasted;
mod picked;
mod review;
mod versions;
mod written;
