//! A large bundled face comes in slices. Its first file is a font with every table and glyph number of the whole, but
//! with only the commonest outlines. A slice adds more outlines to that font, so it shapes and draws as the whole does.
//! `scripts/lib/fonts/slices.mjs` writes both kinds of file.

use skrifa::{FontRef, Tag};

/// The length of all outlines as a 32-bit number, then a byte for each glyph: its slice, or 0 if it is in the first file.
const SLICE_TABLE: Tag = Tag::new(b"slic");
const DIRECTORY_START: usize = 12;
const RECORD_BYTES: usize = 16;

/// Which outlines a font still lacks, and where they go.
pub(super) struct Slices {
    /// By glyph: the slice that has its outline, or 0 once that is in the font.
    missing: Vec<u8>,
    /// Where the table `loca` starts, which has the offset of each outline.
    offsets_at: usize,
    /// Where the table `glyf` starts. It is the last in the file, so it can grow.
    outlines_at: usize,
    /// Where the directory has that table's length.
    length_at: usize,
    /// The length of the file with all slices in it.
    pub whole_length: usize,
}

fn read_number(bytes: &[u8], at: usize) -> usize {
    u32::from_be_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]) as usize
}

fn write_number(bytes: &mut [u8], at: usize, number: usize) {
    bytes[at..at + 4].copy_from_slice(&(number as u32).to_be_bytes());
}

impl Slices {
    /// None for a font that is whole.
    pub fn of(font: &FontRef) -> Option<Self> {
        let (length, missing) = font.table_data(SLICE_TABLE)?.as_bytes().split_first_chunk()?;
        let records = font.table_directory.table_records();
        let find = |name| records.iter().position(|record| record.tag() == Tag::new(name));
        let outlines = find(b"glyf")?;
        let outlines_at = records[outlines].offset() as usize;
        Some(Self {
            missing: missing.into(),
            offsets_at: records[find(b"loca")?].offset() as usize,
            outlines_at,
            length_at: DIRECTORY_START + (outlines + 1) * RECORD_BYTES - 4,
            whole_length: outlines_at + u32::from_be_bytes(*length) as usize,
        })
    }

    /// The slice that must be added before this glyph is used.
    pub fn needed_for(&self, glyph: u32) -> Option<u8> {
        self.missing.get(glyph as usize).copied().filter(|&slice| slice != 0)
    }

    /// A slice's file has the outlines of its glyphs in their order, each after its length as a 16-bit number.
    fn read<'a>(&self, number: u8, mut file: &'a [u8]) -> Option<Vec<&'a [u8]>> {
        let mut outlines = Vec::new();
        for _ in self.missing.iter().filter(|&&slice| slice == number) {
            let (length, rest) = file.split_first_chunk()?;
            let (outline, rest) = rest.split_at_checked(u16::from_be_bytes(*length).into())?;
            outlines.push(outline);
            file = rest;
        }
        file.is_empty().then_some(outlines)
    }

    /// Puts a slice's outlines into the font. None, and no change, if the file is not that slice.
    pub fn add(&mut self, font: &mut Vec<u8>, number: u8, file: &[u8]) -> Option<()> {
        if !self.missing.contains(&number) {
            return Some(());
        }
        let mut outlines = self.read(number, file)?;
        let added: usize = outlines.iter().map(|outline| outline.len()).sum();
        let mut old_end = font.len();
        let mut new_end = old_end + added;
        font.resize(new_end, 0);
        write_number(font, self.length_at, new_end - self.outlines_at);
        // From the last glyph to the first, so that no outline is overwritten before it has moved.
        for (glyph, slice) in self.missing.iter_mut().enumerate().rev() {
            let offset_at = self.offsets_at + 4 * glyph;
            let old = self.outlines_at + read_number(font, offset_at)..old_end;
            old_end = old.start;
            write_number(font, offset_at + 4, new_end - self.outlines_at);
            if *slice == number {
                let outline = outlines.pop()?;
                new_end -= outline.len();
                font[new_end..][..outline.len()].copy_from_slice(outline);
                *slice = 0;
            } else if !old.is_empty() {
                new_end -= old.len();
                font.copy_within(old, new_end);
            }
        }
        Some(())
    }
}
