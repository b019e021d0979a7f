//! 2D codes.

use super::{Pen, aligned};
use crate::codes::{
    self, GridMatrixOptions, MatrixCode, MatrixKind, Pdf417Options, QrMode, QrOptions, Room, encode_matrix,
};
use crate::document::{DataMatrixShape, EccLevel, MatrixType, Qrcode};

/// No symbology holds this many bytes.
const MAX_CONTENT: usize = 8000;

pub(crate) fn ecc_level(code: &Qrcode) -> codes::EccLevel {
    match code.ecc_level {
        EccLevel::Low => codes::EccLevel::Low,
        EccLevel::Medium => codes::EccLevel::Medium,
        EccLevel::Quartile => codes::EccLevel::Quartile,
        EccLevel::High => codes::EccLevel::High,
    }
}

fn kind(code: &Qrcode) -> MatrixKind {
    let within = |number: i32, low: i32, high: i32| (low..=high).contains(&number).then_some(number as u8);
    let ecc = ecc_level(code);
    match code.symbology {
        MatrixType::Qr => {
            let mode = match code.mode {
                1 => QrMode::Numeric,
                2 => QrMode::Alphanumeric,
                4 => QrMode::Byte,
                _ => QrMode::Auto,
            };
            MatrixKind::Qr(QrOptions { ecc, version: within(code.version, 1, 40), mode, mask: within(code.mask, 0, 7) })
        }
        MatrixType::Pdf417 => MatrixKind::Pdf417(Pdf417Options {
            level: within(code.pdf417_ecc_level, 0, 8),
            ecc,
            columns: within(code.pdf417_cols, 1, 30).filter(|_| !code.pdf417_auto_cols),
        }),
        MatrixType::DataMatrix => MatrixKind::DataMatrix(match code.dm_code_shape {
            DataMatrixShape::Auto => codes::DataMatrixShape::Auto,
            DataMatrixShape::Square => codes::DataMatrixShape::Square,
            DataMatrixShape::Rectangle => codes::DataMatrixShape::Rectangle,
        }),
        MatrixType::GridMatrix => MatrixKind::GridMatrix(GridMatrixOptions {
            version: within(code.gm_version, 1, 13),
            level: within(code.gm_ecc_level, 1, 5),
        }),
    }
}

impl Pen<'_, '_> {
    pub(super) fn matrix(&mut self, content: &str, code: &Qrcode) {
        if content.len() > MAX_CONTENT {
            return self.refuse_content(&codes::CodeError::TooLong);
        }
        let forced = code.version.clamp(0, 40).max(3 * code.gm_version.clamp(0, 13)) as u64;
        // Each level of PDF417 doubles its check words.
        let checks = if code.symbology == MatrixType::Pdf417 { 8000 << code.pdf417_ecc_level.clamp(5, 8) } else { 0 };
        if !self.reserve_work(100_000 + checks + 12_000 * (content.len() as u64 + forced * forced)) {
            return;
        }
        let area = self.part.area();
        let zone = code.zone_size.clamp(0, 20);
        let room = Room { width: area.w as u32, height: area.h as u32, zone: zone as u32 };
        let mut symbol = match encode_matrix(content, kind(code), room) {
            Ok(symbol) => symbol,
            Err(error) => return self.refuse_content(&error),
        };
        let size = |symbol: &MatrixCode| {
            (symbol.modules.width() as i32, symbol.modules.height() as i32 * symbol.row_height as i32)
        };
        let module = |(across, down): (i32, i32)| (area.w / (across + 2 * zone)).min(area.h / (down + 2 * zone));
        // PDF417 in a low box: rows of 2 modules at 2 dots are wider and higher than rows of 3 at 1 dot.
        if symbol.row_height == 3
            && module(size(&symbol)) < 2
            && let Ok(taller) = encode_matrix(content, kind(code), Room { height: room.height * 3 / 2, ..room })
        {
            let flat = MatrixCode { row_height: 2, ..taller };
            if module(size(&flat)) >= 2 {
                symbol = flat;
            }
        }
        let (across, down) = size(&symbol);
        let w = across + 2 * zone;
        let h = down + 2 * zone;
        self.out.least = (w, h);
        let room = self.padded(&code.align, (2 * w, 2 * h));
        let mut dots = (room.w / w).min(room.h / h);
        if self.part.cell.is_some() {
            // A cell's rules are ink, so its quiet zone has to be inside it.
            let quiet = 2 * symbol.quiet_zone as i32;
            dots = self.module_with_quiet_zone(dots, (area.w / (across + quiet)).min(area.h / (down + quiet)));
        }
        if self.accept_module(dots) {
            let rect = aligned(&code.align, room, w * dots, h * dots).inset(zone * dots, zone * dots);
            self.symbol(rect, symbol.modules, [symbol.quiet_zone; 3]);
        }
    }
}
