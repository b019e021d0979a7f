//! The print plugin.

fn main() {}
