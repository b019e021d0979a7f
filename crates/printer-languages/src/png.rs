use miniz_oxide::deflate::compress_to_vec_zlib;

use crate::{Raster, dots_per_mm};

/// A greyscale PNG that states its resolution, with a bit a dot or, for readers that need it, a byte.
pub fn encode_png(raster: &Raster, dpi: f64, byte_a_dot: bool) -> Vec<u8> {
    let mut rows = Vec::with_capacity(raster.bits().len() + raster.height() as usize);
    for row in raster.bits().chunks_exact(raster.stride()) {
        rows.push(0);
        if byte_a_dot {
            let is_black = |x: usize| row[x / 8] & (0x80 >> (x % 8)) != 0;
            rows.extend((0..raster.width() as usize).map(|x| if is_black(x) { 0 } else { 255 }));
        } else {
            rows.extend(row.iter().map(|byte| !byte));
        }
    }
    let per_metre = ((dots_per_mm(dpi) * 1000.0).round() as u32).to_be_bytes();
    let depth = if byte_a_dot { 8 } else { 1 };
    let mut out = b"\x89PNG\r\n\x1A\n".to_vec();
    chunk(&mut out, &[b"IHDR", &raster.width().to_be_bytes(), &raster.height().to_be_bytes(), &[depth, 0, 0, 0, 0]]);
    chunk(&mut out, &[b"pHYs", &per_metre, &per_metre, &[1]]);
    chunk(&mut out, &[b"IDAT", &compress_to_vec_zlib(&rows, 3)]);
    chunk(&mut out, &[b"IEND"]);
    out
}

/// The first part is the chunk's name.
fn chunk(out: &mut Vec<u8>, parts: &[&[u8]]) {
    let body = parts.concat();
    out.extend((body.len() as u32 - 4).to_be_bytes());
    out.extend_from_slice(&body);
    out.extend(crc32fast::hash(&body).to_be_bytes());
}
