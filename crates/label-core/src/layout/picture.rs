use std::rc::Rc;

use super::{Pen, aligned};
use crate::document::{ColorMode, Image};
use crate::image;
use crate::pictures::{Fault, SOLID_THRESHOLD, Tone, Toned};
use crate::raster::Shape;
use crate::report::{Pending, Severity, Warning, WarningCode};

/// The work of scaling and toning, for each dot.
pub(super) const DOT_WORK: u64 = 12;

impl Fault {
    pub(crate) fn warning(&self, content: &str) -> Warning {
        let name = if self.0 == "missing" { content.trim() } else { "" };
        let message = format!("The picture cannot be drawn: {}", self.1);
        Warning { message, ..Warning::new(Severity::Warning, WarningCode::Picture, self.0, name) }
    }
}

impl Pen<'_, '_> {
    pub(super) fn picture(&mut self, content: &str, image: &Image) -> Pending<()> {
        let (width, height) = self.part.size;
        let room = self.padded(&image.align, (width / 2, height / 2));
        if content.trim().is_empty() || room.is_empty() || !self.reserve_work(room.area() * DOT_WORK) {
            return Ok(());
        }
        let found = self.context.pictures.find(content)?;
        if !self.reserve_work(found.work) {
            return Ok(());
        }
        let mode = match image.color_mode {
            _ if image.svg_mode && found.is_svg => image::ColorMode::Original,
            ColorMode::Original => image::ColorMode::Original,
            ColorMode::Gray => image::ColorMode::Gray,
            ColorMode::BlackWhite => image::ColorMode::BlackWhite,
            ColorMode::Halftone => image::ColorMode::Halftone,
        };
        let threshold = image.threshold.clamp(0, 255) as u8;
        let tone = Tone { width: room.w, height: room.h, stretch: image.tile, mode, threshold };
        let toned: Result<Rc<Toned>, Fault> = self.context.pictures.toned(found.key, tone)?;
        let drawing = self.context.pictures.drawing_work(found.key, tone);
        self.out.work = self.context.work_left.min(self.out.work + drawing);
        match toned {
            Ok(toned) => {
                if let Some(reason) = toned.no_ink {
                    self.report(Severity::Warning, WarningCode::Picture, reason, &SOLID_THRESHOLD.to_string());
                }
                self.mark(aligned(&image.align, room, toned.stamp.width, toned.stamp.height), Shape::Picture(toned))
            }
            Err(fault) => {
                let element = Some(self.part.index);
                let cell = self.part.cell;
                self.out.warnings.push(Warning { element, cell, ..fault.warning(content) });
            }
        }
        Ok(())
    }
}
