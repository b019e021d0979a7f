//! The part of a label that a printer can reach.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use crate::Raster;
use crate::blocks::Blocks;
use crate::placing::{Placement, rows};
use crate::raster::is_white;

/// A rectangle of a raster, which holds all of its ink.
pub struct Part<'a> {
    raster: &'a Raster,
    /// The dots from the start of a row to the part.
    pub left: usize,
    top: usize,
    pub width: u32,
    pub height: u32,
    blocks: OnceCell<Blocks<'a>>,
}

impl<'a> Part<'a> {
    /// The middle of a raster, unless that has ink around it.
    pub fn middle(raster: &'a Raster, width: u32, height: u32) -> Option<Self> {
        let left = (raster.width() - width) as usize / 2;
        let top = (raster.height() - height) as usize / 2;
        let part = Self { raster, left, top, width, height, blocks: OnceCell::new() };
        let Range { start, end } = part.bytes();
        let sides = [0..left, part.columns().end..raster.width() as usize];
        let has_all_ink = is_white(&raster.bits()[..start])
            && is_white(&raster.bits()[end..])
            && (width == raster.width() || part.blocks().are_white_in(sides));
        has_all_ink.then_some(part)
    }

    /// For a language that takes a picture as it is.
    pub fn to_raster(&self) -> Cow<'a, Raster> {
        if (self.width, self.height) == (self.raster.width(), self.raster.height()) {
            return Cow::Borrowed(self.raster);
        }
        let mut bits = Vec::new();
        rows(self, Placement { step: self.width.div_ceil(8) as usize, left: 0 }, &mut bits);
        Cow::Owned(Raster::from_rows(self.width, bits))
    }

    pub fn columns(&self) -> Range<usize> {
        self.left..self.left + self.width as usize
    }

    /// The bytes from one row to the next.
    pub fn stride(&self) -> usize {
        self.raster.stride()
    }

    /// The place of the whole rows that the part lies in.
    fn bytes(&self) -> Range<usize> {
        self.top * self.stride()..(self.top + self.height as usize) * self.stride()
    }

    pub fn rows(&self) -> &'a [u8] {
        &self.raster.bits()[self.bytes()]
    }

    pub fn blocks(&self) -> &Blocks<'a> {
        self.blocks.get_or_init(|| Blocks::new(self.raster.bits(), self.bytes(), self.stride()))
    }
}
