//! The label engine: a template and a row in, the printer's dots out.
//!
//! - The same input gives the same dots on every machine. There are no system fonts, no clock and no randomness.
//! - It does no I/O. A render may answer with a [`report::Need`]; the host supplies that and asks again.
//! - No input makes it panic or hang: it is refused, or reported as a warning on its element.
//! - A document keeps what it does not understand.
//!
//! [`wdfx`] reads a [`document::Document`], [`Label`] renders its pages, and [`Designer`] draws it for editing.

mod bind;
pub mod codes;
mod design;
pub mod document;
mod geometry;
pub mod image;
mod label;
mod layout;
mod page_setup;
mod pictures;
mod preflight;
mod raster;
pub mod report;
mod text;
mod wasm;
pub mod wdfx;

pub use bind::Row;
pub use design::{Designer, View, ViewKind};
pub use label::{Label, Options, Page};
pub use pictures::Pictures;
pub use text::{FontInfo, Fonts, HostFont, inspect_font};
