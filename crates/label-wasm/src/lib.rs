//! `label-core` as a wasm module. Cargo optimizes across crates only for a crate that is nothing
//! else, and that takes a tenth off the download.

pub use label_core::*;
