//! The label engine: document, binding, layout and 1-bit painting.

pub mod codes;
pub mod document;
mod export;
pub mod image;
pub mod report;
mod wasm;
pub mod wdfx;
