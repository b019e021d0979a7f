//! The label engine: document, binding, layout and 1-bit painting.
