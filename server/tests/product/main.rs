//! Tests of the binary as users run it. Those that lower install the LLVM that they need.

mod agreement;
mod api;
mod binary;
mod lower;
mod show;
mod survey;
mod toolchain;
mod workers;
