//! QR Code model 2 (ISO/IEC 18004). What a version and level fix is worked out once, in tables.

mod blocks;
mod damage;
mod frame;
mod masking;
mod segments;

use std::sync::OnceLock;

use super::{CodeError, Modules, QrOptions};
use blocks::Blocks;
pub use damage::qr_survives;
use frame::Frame;
use masking::Masker;

type Tables = OnceLock<Box<(Blocks, Masker)>>;
static TABLES: [[Tables; 4]; 40] = [const { [const { OnceLock::new() }; 4] }; 40];

pub(super) fn encode(content: &str, options: QrOptions) -> Result<Modules, CodeError> {
    let (version, data) = segments::encode(content, options)?;
    let (blocks, masker) = &**TABLES[version - 1][options.ecc as usize]
        .get_or_init(|| Box::new((Blocks::new(version, options.ecc), Masker::new(&Frame::new(version, options.ecc)))));
    Ok(masker.symbol(&blocks.protect(&data), options.mask.filter(|&mask| mask < 8).map(usize::from)))
}
