//! The user's work, in tabs of a model of a browser.

mod browser;
mod cases;
mod random;
