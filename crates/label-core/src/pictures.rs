//! The pictures of one label: decoded once, and kept at the sizes in use within a budget.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::image::{self, ColorMode, ImageError, Ink, Picture};
use crate::raster::Stamp;
use crate::report::{Need, Pending};

/// Above this many bytes, pictures that the last page did not use are dropped.
const MAX_CACHE_BYTES: usize = 48 << 20;
/// The sizes kept of each picture.
const MAX_CACHED_SIZES: usize = 8;
/// The work of starting to draw an SVG, before what the host reports.
const SVG_WORK: u64 = 15_000_000;
/// Starts the name under which the wrapper sends a long embedded picture once.
const EMBEDDED_NAME_PREFIX: char = '\u{e000}';

/// Why there is no picture: a stable reason, and a sentence.
#[derive(Debug, Clone)]
pub(crate) struct Fault(pub &'static str, pub String);

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        Self(error.code(), error.to_string())
    }
}

/// How a picture is to be drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tone {
    pub width: i32,
    pub height: i32,
    /// Fills the size, instead of fitting in it.
    pub stretch: bool,
    pub mode: ColorMode,
    pub threshold: u8,
}

/// At this threshold every colour but white gives ink.
pub(crate) const SOLID_THRESHOLD: u8 = 240;
/// A picture counts as lost when fewer than one in so many of its coloured dots are printed.
const LOST_PICTURE_RATIO: u64 = 50;

fn why_no_ink(picture: &Picture, ink: &Ink) -> Option<&'static str> {
    let dots = |ink: &Ink| ink.bits.iter().map(|byte| u64::from(byte.count_ones())).sum::<u64>();
    let printed = dots(ink);
    if printed * LOST_PICTURE_RATIO >= u64::from(ink.width) * u64::from(ink.height) {
        return None;
    }
    let coloured = dots(&picture.to_ink(ink.width, ink.height, ColorMode::BlackWhite, SOLID_THRESHOLD));
    if printed * LOST_PICTURE_RATIO < coloured { Some("pale") } else { (printed == 0).then_some("blank") }
}

/// A picture as dots.
pub(crate) struct Toned {
    pub stamp: Stamp,
    /// Why it gives next to no ink: `pale` or `blank`.
    pub no_ink: Option<&'static str>,
    tone: Tone,
    key: u32,
}

impl Toned {
    /// Its dots as black pixels. Each is sampled nine times, or a dither would show stripes.
    fn enlarged(&self, width: i32, height: i32) -> Rc<Vec<u8>> {
        let samples = |pixels: i32, dots: i32| -> Vec<[usize; 3]> {
            let dot = |at: i32, third: i64| {
                ((6 * i64::from(at) + 2 * third + 1) * i64::from(dots) / (6 * i64::from(pixels))) as usize
            };
            (0..pixels).map(|at| [0, 1, 2].map(|third| dot(at, third))).collect()
        };
        let columns = samples(width, self.stamp.width);
        let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
        for rows in samples(height, self.stamp.height) {
            let dark = |x: usize| rows.iter().filter(|&&y| self.stamp.get(x, y)).count();
            let counts: Vec<usize> = (0..self.stamp.width as usize).map(dark).collect();
            rgba.extend(
                columns.iter().flat_map(|xs| [0, 0, 0, (xs.iter().map(|&x| counts[x]).sum::<usize>() * 255 / 9) as u8]),
            );
        }
        rgba.into()
    }
}

/// The tone of the dots that a colour picture shows, if it shows dots, and its own.
type ColorKey = (Option<Tone>, Tone);

/// An SVG at one size. It may be too much work at one size and not at another.
struct Drawing {
    /// The width, height and stretch asked for.
    size: (i32, i32, bool),
    picture: Result<Picture, Fault>,
    /// What it took either way, which is known only afterwards.
    work: u64,
}

impl Drawing {
    fn is_for(&self, tone: Tone) -> bool {
        self.size == (tone.width, tone.height, tone.stretch)
    }
}

/// The last of the drawings that succeeded.
fn last_drawn(drawings: &[Drawing]) -> Option<&Picture> {
    drawings.iter().rev().find_map(|drawing| drawing.picture.as_ref().ok())
}

enum File {
    /// Not decoded before a page can afford it.
    Packed(Vec<u8>),
    Raster(Picture),
    /// The markup, and the host's answers for it.
    Svg(Vec<u8>, Vec<Drawing>),
    Broken(Fault),
}

struct Entry {
    file: File,
    /// That of decoding it, as its header says.
    work: u64,
    /// The length of its key in `keys`.
    name_length: usize,
    toned: Vec<Rc<Toned>>,
    colors: Vec<(ColorKey, Rc<Vec<u8>>)>,
    /// The page that last used it.
    used: u64,
}

impl Entry {
    fn memory(&self) -> usize {
        let file = match &self.file {
            File::Packed(bytes) => bytes.len(),
            File::Raster(picture) => picture.memory(),
            File::Svg(markup, drawn) => {
                markup.len() + drawn.iter().flat_map(|drawing| &drawing.picture).map(Picture::memory).sum::<usize>()
            }
            File::Broken(_) => 0,
        };
        let toned: usize = self.toned.iter().map(|toned| toned.stamp.memory()).sum();
        4096 + self.name_length + file + toned + self.colors.iter().map(|(_, rgba)| rgba.len()).sum::<usize>()
    }

    fn unpack(&mut self) -> &File {
        if let File::Packed(bytes) = &self.file {
            self.file = image::decode(bytes).map_or_else(|error| File::Broken(error.into()), File::Raster);
        }
        &self.file
    }

    fn picture(&mut self, key: u32, tone: Tone) -> Pending<Result<&Picture, Fault>> {
        let Tone { width, height, stretch, .. } = tone;
        match self.unpack() {
            File::Packed(_) => Ok(Err(ImageError::UnknownFormat.into())),
            File::Raster(picture) => Ok(Ok(picture)),
            File::Broken(fault) => Ok(Err(fault.clone())),
            File::Svg(_, drawn) => match drawn.iter().find(|drawing| drawing.is_for(tone)) {
                Some(drawing) => Ok(drawing.picture.as_ref().map_err(Fault::clone)),
                None => Err(Need::Svg { key, width: width as u32, height: height as u32, stretch }),
            },
        }
    }
}

/// What a picture is, before it has a size.
pub(crate) struct Found {
    pub key: u32,
    pub is_svg: bool,
    /// That of decoding and scaling it.
    pub work: u64,
}

/// The pictures that a label has embedded or that its host has supplied.
#[derive(Default)]
pub struct Pictures {
    keys: FxHashMap<String, u32>,
    entries: FxHashMap<u32, Entry>,
    next_key: u32,
    page: u64,
    added: bool,
}

impl Pictures {
    /// Supplies the file of a picture that the engine asked for by name, or says that there is none.
    pub fn add(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        let shown = if name.starts_with(EMBEDDED_NAME_PREFIX) { "" } else { name };
        let missing = || Fault("missing", format!("the picture {:.80} was not found", shown));
        self.insert(name, bytes.ok_or_else(missing));
    }

    /// The same, for a picture in the form in which a template embeds it.
    pub fn add_embedded(&mut self, name: &str, text: &str) {
        let bytes = image::embedded_bytes(text).unwrap_or(Err(ImageError::UnknownFormat));
        self.insert(name, bytes.map_err(Fault::from));
    }

    /// The markup of an SVG that the engine asked to have drawn.
    pub fn svg_source(&self, key: u32) -> &[u8] {
        match self.entries.get(&key) {
            Some(Entry { file: File::Svg(markup, _), .. }) => markup,
            _ => &[],
        }
    }

    /// Supplies that drawing for the width, height and stretch asked for, or says why there is none.
    /// `work` is what it took either way.
    pub fn add_svg(
        &mut self,
        key: u32,
        (width, height, stretch): (u32, u32, bool),
        drawn: Result<Picture, ImageError>,
        work: u64,
    ) {
        if let Some(Entry { file: File::Svg(_, drawings), .. }) = self.entries.get_mut(&key) {
            drawings.push(Drawing {
                size: (width as i32, height as i32, stretch),
                picture: drawn.map_err(Fault::from),
                work,
            });
            self.added = true;
        }
    }

    fn insert(&mut self, name: &str, bytes: Result<Vec<u8>, Fault>) -> u32 {
        let (file, work) = match bytes {
            Ok(bytes) if image::is_svg(&bytes) => (File::Svg(bytes, Vec::new()), SVG_WORK),
            Ok(bytes) => image::work(&bytes)
                .map_or_else(|error| (File::Broken(error.into()), 0), |work| (File::Packed(bytes), work)),
            Err(fault) => (File::Broken(fault), 0),
        };
        self.next_key += 1;
        if let Some(old) = self.keys.insert(name.into(), self.next_key) {
            self.entries.remove(&old);
        }
        let entry =
            Entry { file, work, name_length: name.len(), toned: Vec::new(), colors: Vec::new(), used: self.page };
        self.entries.insert(self.next_key, entry);
        self.added = true;
        self.next_key
    }

    /// Called when a page is finished. Nothing is dropped before that, so that a page which needs
    /// several things from the host gets them all in the end.
    pub(crate) fn end_page(&mut self) {
        if std::mem::take(&mut self.added) {
            for entry in self.entries.values_mut() {
                entry.toned.drain(..entry.toned.len().saturating_sub(MAX_CACHED_SIZES));
                entry.colors.drain(..entry.colors.len().saturating_sub(MAX_CACHED_SIZES / 2));
                if let File::Svg(_, drawn) = &mut entry.file {
                    // A drawing is kept as long as the dots made from it, because it records the work that they took.
                    let mut spare = drawn.len().saturating_sub(MAX_CACHED_SIZES * 2);
                    drawn.retain(|drawing| {
                        let goes = spare > 0 && !entry.toned.iter().any(|toned| drawing.is_for(toned.tone));
                        spare -= usize::from(goes);
                        !goes
                    });
                }
            }
            if self.entries.values().map(Entry::memory).sum::<usize>() > MAX_CACHE_BYTES {
                self.entries.retain(|_, entry| entry.used == self.page);
                self.keys.retain(|_, key| self.entries.contains_key(key));
            }
        }
        self.page += 1;
    }

    /// The picture that `content` embeds or names.
    pub(crate) fn find(&mut self, content: &str) -> Pending<Found> {
        let key = match self.keys.get(content) {
            Some(&key) => key,
            None => match image::embedded_bytes(content) {
                Some(bytes) => self.insert(content, bytes.map_err(Fault::from)),
                None => return Err(Need::Picture { name: content.into() }),
            },
        };
        let (is_svg, work) = self.entries.get_mut(&key).map_or((false, 0), |entry| {
            entry.used = self.page;
            (matches!(entry.file, File::Svg(..)), entry.work)
        });
        Ok(Found { key, is_svg, work })
    }

    /// Decodes a picture that was just found, and gives its pixels across and down; none for an SVG.
    /// An SVG is at fault when it has been refused and never drawn.
    pub(crate) fn size(&mut self, key: u32) -> Result<Option<(u32, u32)>, Fault> {
        match self.entries.get_mut(&key).map(Entry::unpack) {
            Some(File::Raster(picture)) => Ok(Some((picture.width(), picture.height()))),
            Some(File::Broken(fault)) => Err(fault.clone()),
            Some(File::Svg(_, drawn))
                if last_drawn(drawn).is_none()
                    && let [Drawing { picture: Err(fault), .. }, ..] = &drawn[..] =>
            {
                Err(fault.clone())
            }
            _ => Ok(None),
        }
    }

    /// What drawing an SVG in this tone has taken, or finding that it cannot be drawn.
    pub(crate) fn drawing_work(&self, key: u32, tone: Tone) -> u64 {
        let Some(Entry { file: File::Svg(_, drawn), .. }) = self.entries.get(&key) else { return 0 };
        drawn.iter().find(|drawing| drawing.is_for(tone)).map_or(0, |drawing| drawing.work)
    }

    /// A picture that was just found, as dots.
    pub(crate) fn toned(&mut self, key: u32, tone: Tone) -> Pending<Result<Rc<Toned>, Fault>> {
        let Some(entry) = self.entries.get_mut(&key) else { return Ok(Err(ImageError::UnknownFormat.into())) };
        if let Some(toned) = entry.toned.iter().find(|toned| toned.tone == tone) {
            return Ok(Ok(toned.clone()));
        }
        let picture = match entry.picture(key, tone)? {
            Ok(picture) => picture,
            Err(fault) => return Ok(Err(fault)),
        };
        let size = (tone.width as u32, tone.height as u32);
        let (width, height) = if tone.stretch { size } else { picture.fit(size.0, size.1) };
        let ink = picture.to_ink(width, height, tone.mode, tone.threshold);
        let no_ink = why_no_ink(picture, &ink);
        let stamp = Stamp::from_rows(width as i32, height as i32, &ink.bits);
        let toned = Rc::new(Toned { stamp, no_ink, tone, key });
        entry.toned.push(toned.clone());
        self.added = true;
        Ok(Ok(toned))
    }

    /// The same picture as RGBA pixels of exactly this size.
    pub(crate) fn colors(&mut self, picture: &Toned, width: i32, height: i32) -> Pending<Option<Rc<Vec<u8>>>> {
        if matches!(picture.tone.mode, ColorMode::Original | ColorMode::Gray) {
            return self.stretched(picture.key, width, height, picture.tone.mode);
        }
        let wanted = (Some(picture.tone), Tone { width, height, ..picture.tone });
        let Some(Entry { colors, .. }) = self.entries.get_mut(&picture.key) else { return Ok(None) };
        if colors.iter().all(|(kept, _)| *kept != wanted) {
            colors.push((wanted, picture.enlarged(width, height)));
            self.added = true;
        }
        Ok(colors.iter().find(|(kept, _)| *kept == wanted).map(|(_, rgba)| rgba.clone()))
    }

    pub(crate) fn stretched(
        &mut self,
        key: u32,
        width: i32,
        height: i32,
        mode: ColorMode,
    ) -> Pending<Option<Rc<Vec<u8>>>> {
        let tone = Tone { width, height, stretch: true, mode, threshold: 128 };
        let Some(entry) = self.entries.get_mut(&key) else { return Ok(None) };
        if let Some((_, rgba)) = entry.colors.iter().find(|(kept, _)| *kept == (None, tone)) {
            return Ok(Some(rgba.clone()));
        }
        let scaled = |picture: &Picture| Rc::new(picture.to_rgba(width as u32, height as u32, mode));
        let rgba = match entry.picture(key, tone)?.map(scaled) {
            Ok(rgba) => rgba,
            // An SVG that is too much work at this zoom shows as it was drawn before.
            Err(_)
                if let File::Svg(_, drawn) = &entry.file
                    && let Some(picture) = last_drawn(drawn) =>
            {
                scaled(picture)
            }
            Err(_) => return Ok(None),
        };
        entry.colors.push(((None, tone), rgba.clone()));
        self.added = true;
        Ok(Some(rgba))
    }
}
