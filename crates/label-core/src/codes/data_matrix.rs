//! Data Matrix ECC 200 (ISO/IEC 16022): the choice of a size. The `datamatrix` crate encodes.

use std::cmp::Reverse;

use datamatrix::{DataMatrixBuilder, SymbolList, SymbolSize};

use super::{CodeError, DataMatrixShape, Modules, Room, UTF8_ECI};

/// The digits that the largest symbol holds.
const MAX_LENGTH: usize = 3116;
/// With their columns and rows. Older scanners do not read the further rectangles of ISO/IEC 21471.
const RECTANGLES: [(SymbolSize, usize, usize); 6] = [
    (SymbolSize::Rect8x18, 18, 8),
    (SymbolSize::Rect8x32, 32, 8),
    (SymbolSize::Rect12x26, 26, 12),
    (SymbolSize::Rect12x36, 36, 12),
    (SymbolSize::Rect16x36, 36, 16),
    (SymbolSize::Rect16x48, 48, 16),
];

pub(super) fn encode(content: &str, shape: DataMatrixShape, room: Room) -> Result<Modules, CodeError> {
    if content.len() > MAX_LENGTH {
        return Err(CodeError::TooLong);
    }
    let square = match shape {
        DataMatrixShape::Rectangle => None,
        // Offered several sizes, the crate gives up on long content that the largest one holds.
        _ => smallest(content, SymbolList::default().enforce_square())
            .or_else(|| smallest(content, SymbolSize::Square144.into())),
    };
    let to_beat = square.as_ref().map(|square| room.merit(square.width(), square.height()));
    let mut rectangles = RECTANGLES.map(|(size, width, height)| (size, room.merit(width, height)));
    rectangles.sort_by_key(|&(_, merit)| Reverse(merit));
    rectangles
        .into_iter()
        .take_while(|&(_, merit)| shape != DataMatrixShape::Square && Some(merit) > to_beat)
        .find_map(|(size, _)| smallest(content, size.into()))
        .or(square)
        .ok_or(CodeError::TooLong)
}

fn smallest(content: &str, sizes: SymbolList) -> Option<Modules> {
    let eci = (!content.is_ascii()).then_some(UTF8_ECI);
    let builder = DataMatrixBuilder::new().with_macros(false).with_symbol_list(sizes);
    let bitmap = builder.encode_eci(content.as_bytes(), eci).ok()?.bitmap();
    let mut modules = Modules::new(bitmap.width(), bitmap.height());
    bitmap.pixels().for_each(|(x, y)| modules.put(x, y, 1, 1));
    Some(modules)
}
