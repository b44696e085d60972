//! Tests of the binary as users run it. Those that lower install the LLVM that they need.

mod access;
mod agreement;
mod api;
mod binary;
mod cuda;
mod differential;
mod fixes;
mod gpu;
mod hosting;
mod http;
mod instructions;
mod lab;
mod links;
mod lower;
mod own;
mod reported;
mod review;
mod short_links;
mod show;
mod sources;
mod survey;
mod toolchain;
mod utf8;
mod versions;
mod workbench;
mod workers;
