//! The HTTP routes, the page's files and the database of short links.

mod access;
mod api;
mod devices;
mod files;
mod gpu;
pub mod limits;
mod links;
mod listen;
mod log;
mod openapi;
mod refusal;
mod routes;
mod server;
pub mod short_links;
pub mod site;
mod work;

pub use access::Access;
pub use routes::serve;
pub use server::{Server, Settings};
