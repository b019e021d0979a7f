//! The encoders, module for module against Debian's `zint`.

mod grid_matrix;
mod linear;
mod matrix;
mod zint;
