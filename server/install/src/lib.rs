//! Installs and finds the pinned toolchains: nine LLVM releases, ptxas, the compiler of CUDA C++,
//! the WebAssembly tools and Node.js. Internal to PTX Explorer.
//!
//! Every call blocks. From async code, install on a blocking thread.

mod bar;
mod client;
mod download;
mod error;
mod link;
mod lock;
pub mod pins;
mod progress;
mod store;
#[cfg(all(test, target_os = "linux", target_arch = "x86_64"))]
mod tests;
mod tool;
mod unpack;
mod wheels;

pub use bar::install_with_bar;
pub use client::{Client, RequestError};
pub use error::Error;
pub use progress::Progress;
pub use store::Store;
pub use tool::Tool;
