//! The encoders, module for module against Debian's `zint`.

mod grid_matrix;
mod grid_matrix_reader;
mod linear;
mod matrix;
mod zint;
