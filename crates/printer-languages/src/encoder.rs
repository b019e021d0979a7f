use serde::{Deserialize, Serialize};

use crate::{GapType, LabelSettings, Raster, cpcl, escpos, tspl, zpl};

/// The most binary data in one command, and so the most that a printer can still be waiting for.
pub(crate) const BAND_BYTES: usize = 16 * 1024;

/// A printer's command language.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "PrinterLanguage"))]
pub enum Language {
    /// TSC and most low-cost label printers.
    Tspl,
    /// Zebra.
    Zpl,
    /// Receipt printers.
    Escpos,
    /// Mobile printers.
    Cpcl,
}

impl Language {
    /// Ends whatever command a broken connection left unfinished, so that what follows is read as commands.
    pub fn resynchronize(self) -> Vec<u8> {
        match self {
            // A word comes first, or the line break would complete a PRINT that was cut just before its own.
            Self::Tspl => [&b"REM"[..], &b"\r\n".repeat(BAND_BYTES / 2 + 1)].concat(),
            Self::Zpl => b"~JX".to_vec(),
            Self::Escpos => vec![0; BAND_BYTES + 8],
            Self::Cpcl => b"ABORT\r\nABORT\r\n".to_vec(),
        }
    }

    /// Drops the labels in the printer's buffer. CPCL has no such command.
    pub fn purge(self) -> &'static [u8] {
        match self {
            Self::Tspl => b"\x1B!.",
            Self::Zpl => b"~JA",
            Self::Escpos => b"\x10\x14\x08\x01\x03\x14\x01\x06\x02\x08",
            Self::Cpcl => b"",
        }
    }

    /// Brings the last label out to where it can be seen and torn off. Only a receipt printer needs telling: it feeds
    /// to its cutter, and cuts if it has one.
    pub fn feed_out(self) -> &'static [u8] {
        match self {
            Self::Escpos => b"\x1DVB\0",
            Self::Tspl | Self::Zpl | Self::Cpcl => b"",
        }
    }

    /// Feeds a few labels to measure the stock. Only TSPL and ZPL can be told to.
    pub fn calibrate(self, gap_type: GapType) -> &'static [u8] {
        match (self, gap_type) {
            (_, GapType::Continuous) | (Self::Escpos | Self::Cpcl, _) => b"",
            (Self::Tspl, GapType::Gap) => b"GAPDETECT\r\n",
            (Self::Tspl, GapType::Mark) => b"BLINEDETECT\r\n",
            (Self::Tspl, GapType::Printer) => b"AUTODETECT\r\n",
            (Self::Zpl, GapType::Gap) => b"^XA^MNY^XZ~JC",
            (Self::Zpl, GapType::Mark) => b"^XA^MNM^XZ~JC",
            (Self::Zpl, GapType::Printer) => b"~JC",
        }
    }
}

/// Writes labels for one file or one connection; the set-up goes before the first.
#[derive(Debug)]
pub struct Encoder {
    language: Language,
    settings: LabelSettings,
    invert: bool,
    last_size: Option<(u32, u32)>,
}

impl Encoder {
    /// `invert` is for TSPL clones that print black as white; the other languages ignore it.
    pub fn new(language: Language, settings: LabelSettings, invert: bool) -> Self {
        Self { language, settings, invert, last_size: None }
    }

    /// Appends the commands that print `raster` `copies` times.
    pub fn label(&mut self, raster: &Raster, copies: u32, out: &mut Vec<u8>) {
        let size = (raster.width(), raster.height());
        let last_size = self.last_size.replace(size);
        let settings = &self.settings;
        match self.language {
            Language::Tspl => {
                if last_size != Some(size) {
                    tspl::set_up(settings, raster, out);
                }
                tspl::label(raster, copies, self.invert, out);
            }
            Language::Zpl => {
                if last_size.is_none() {
                    out.extend_from_slice(zpl::SET_UP);
                }
                zpl::label(settings, size, &zpl::fields(raster), copies, out);
            }
            Language::Escpos => {
                if last_size.is_none() {
                    escpos::set_up(settings, out);
                }
                (0..copies).for_each(|_| escpos::label(settings, raster, out));
            }
            Language::Cpcl => cpcl::label(settings, raster, copies, out),
        }
    }

    /// The commands that follow the last label; none if there was no label.
    pub fn finish(&self) -> &'static [u8] {
        if self.last_size.is_some() { self.language.feed_out() } else { b"" }
    }
}

/// Splits a count of copies into counts that one command can hold.
pub(crate) fn runs(copies: u32, most: u32) -> impl Iterator<Item = u32> {
    (0..copies).step_by(most as usize).map(move |done| most.min(copies - done))
}
