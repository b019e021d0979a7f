//! The label engine: document, binding, layout and 1-bit painting.

pub mod codes;
pub mod image;
