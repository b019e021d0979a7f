//! Data Matrix ECC 200 (ISO/IEC 16022): the choice of a size. The `datamatrix` crate adds the check words and places the modules.

mod encodation;

use std::cmp::Reverse;

use datamatrix::placement::MatrixMap;
use datamatrix::{SymbolList, SymbolSize, errorcode};

use super::{CodeError, DataMatrixShape, Modules, Room};

/// The digits that the largest symbol holds.
const MAX_LENGTH: usize = 3116;
/// The data codewords of each square, smallest first.
const SQUARES: [usize; 24] =
    [3, 5, 8, 12, 18, 22, 30, 36, 44, 62, 86, 114, 144, 174, 204, 280, 368, 456, 576, 696, 816, 1050, 1304, 1558];
/// With their columns, rows and data codewords. Older scanners do not read the further rectangles of ISO/IEC 21471.
const RECTANGLES: [(SymbolSize, usize, usize, usize); 6] = [
    (SymbolSize::Rect8x18, 18, 8, 5),
    (SymbolSize::Rect8x32, 32, 8, 10),
    (SymbolSize::Rect12x26, 26, 12, 16),
    (SymbolSize::Rect12x36, 36, 12, 22),
    (SymbolSize::Rect16x36, 36, 16, 32),
    (SymbolSize::Rect16x48, 48, 16, 49),
];

pub(super) fn encode(content: &str, shape: DataMatrixShape, room: Room) -> Result<Modules, CodeError> {
    if content.len() > MAX_LENGTH {
        return Err(CodeError::TooLong);
    }
    let plan = encodation::Content::new(content);
    let symbol = |(size, capacity)| plan.codewords(capacity).map(|data| place(data, size));
    let squares = SymbolList::default().enforce_square();
    let square = squares.iter().zip(SQUARES).filter(|_| shape != DataMatrixShape::Rectangle).find_map(symbol);
    let to_beat = square.as_ref().map(|square| room.rank(square.width(), square.height()));
    let mut rectangles = RECTANGLES.map(|(size, width, height, capacity)| ((size, capacity), room.rank(width, height)));
    rectangles.sort_by_key(|&(_, rank)| Reverse(rank));
    rectangles
        .into_iter()
        .take_while(|&(_, rank)| shape != DataMatrixShape::Square && Some(rank) > to_beat)
        .find_map(|(size, _)| symbol(size))
        .or(square)
        .ok_or(CodeError::TooLong)
}

fn place(mut codewords: Vec<u8>, size: SymbolSize) -> Modules {
    codewords.extend(errorcode::encode_error(&codewords, size));
    let bitmap = MatrixMap::new_with_codewords(&codewords, size).bitmap();
    let mut modules = Modules::new(bitmap.width(), bitmap.height());
    bitmap.pixels().for_each(|(x, y)| modules.put(x, y, 1, 1));
    modules
}
