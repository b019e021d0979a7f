//! One-bit rasters as printer bytes.
