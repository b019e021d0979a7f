use std::rc::Rc;

use super::{Pen, aligned};
use crate::document::{ColorMode, Image};
use crate::image;
use crate::pictures::{Fault, Tone, Toned};
use crate::raster::Shape;
use crate::report::{Pending, Severity, Warning, WarningCode};

/// The work of scaling and toning, for each dot and for each pixel of the file.
pub(super) const DOT_WORK: u64 = 12;
pub(super) const PIXEL_WORK: u64 = 8;

impl Fault {
    pub(super) fn warning(&self, content: &str) -> Warning {
        let name = if self.0 == "missing" { content.trim() } else { "" };
        let message = format!("The picture cannot be drawn: {}", self.1);
        Warning { message, ..Warning::new(Severity::Warning, WarningCode::Picture, self.0, name) }
    }
}

impl Pen<'_, '_> {
    pub(super) fn picture(&mut self, content: &str, image: &Image) -> Pending<()> {
        let (width, height) = self.part.size;
        let room = self.padded(&image.align, (width / 2, height / 2));
        if content.trim().is_empty() || room.is_empty() || !self.afford(room.area() * DOT_WORK) {
            return Ok(());
        }
        let found = self.tools.pictures.find(content)?;
        if !self.afford(found.size.map_or(2_000_000, |(w, h)| u64::from(w) * u64::from(h) * PIXEL_WORK)) {
            // Decoding is done by now, and the pictures after this one must not each cost as much.
            self.out.work = self.tools.work_left;
            return Ok(());
        }
        let mode = match image.color_mode {
            _ if image.svg_mode && found.size.is_none() => image::ColorMode::Original,
            ColorMode::Original => image::ColorMode::Original,
            ColorMode::Gray => image::ColorMode::Gray,
            ColorMode::BlackWhite => image::ColorMode::BlackWhite,
            ColorMode::Halftone => image::ColorMode::Halftone,
        };
        let threshold = image.threshold.clamp(0, 255) as u8;
        let tone = Tone { width: room.w, height: room.h, stretch: image.tile, mode, threshold };
        let toned: Result<Rc<Toned>, Fault> = self.tools.pictures.toned(found.key, tone)?;
        match toned {
            Ok(toned) => {
                self.mark(aligned(&image.align, room, toned.stamp.width, toned.stamp.height), Shape::Picture(toned))
            }
            Err(fault) => {
                let (element, cell) = (Some(self.part.index), self.part.cell);
                self.out.warnings.push(Warning { element, cell, ..fault.warning(content) });
            }
        }
        Ok(())
    }
}
