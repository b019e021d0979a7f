use miniz_oxide::deflate::compress_to_vec_zlib;

use crate::deflate::compress_rows;
use crate::{Raster, dots_per_mm};

/// A greyscale PNG that states its resolution, with a bit a dot or, for readers that need it, a byte.
pub fn encode_png(raster: &Raster, dpi: f64, byte_a_dot: bool) -> Vec<u8> {
    let data = if byte_a_dot { with_a_byte_a_dot(raster) } else { with_a_bit_a_dot(raster) };
    let per_metre = ((dots_per_mm(dpi) * 1000.0).round() as u32).to_be_bytes();
    let depth = if byte_a_dot { 8 } else { 1 };
    let mut out = Vec::with_capacity(data.len() + 100);
    out.extend_from_slice(b"\x89PNG\r\n\x1A\n");
    chunk(&mut out, &[b"IHDR", &raster.width().to_be_bytes(), &raster.height().to_be_bytes(), &[depth, 0, 0, 0, 0]]);
    chunk(&mut out, &[b"pHYs", &per_metre, &per_metre, &[1]]);
    chunk(&mut out, &[b"IDAT", &data]);
    chunk(&mut out, &[b"IEND"]);
    out
}

/// The zlib stream of the rows. Each begins with a 0, which says that it is not filtered.
fn with_a_bit_a_dot(raster: &Raster) -> Vec<u8> {
    let stride = 1 + raster.stride();
    let mut rows = vec![0; stride * raster.height() as usize];
    for (greys, row) in rows.chunks_exact_mut(stride).zip(raster.rows()) {
        greys[1..].iter_mut().zip(row).for_each(|(grey, byte)| *grey = !byte);
    }
    compress_rows(&rows, stride)
}

fn with_a_byte_a_dot(raster: &Raster) -> Vec<u8> {
    let mut rows = Vec::new();
    for row in raster.rows() {
        let is_black = |x: usize| row[x / 8] & (0x80 >> (x % 8)) != 0;
        rows.push(0);
        rows.extend((0..raster.width() as usize).map(|x| if is_black(x) { 0 } else { 255 }));
    }
    compress_to_vec_zlib(&rows, 3)
}

/// The first part is the chunk's name.
fn chunk(out: &mut Vec<u8>, parts: &[&[u8]]) {
    let body = parts.concat();
    out.extend((body.len() as u32 - 4).to_be_bytes());
    out.extend_from_slice(&body);
    out.extend(crc32fast::hash(&body).to_be_bytes());
}
