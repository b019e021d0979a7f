use serde::{Deserialize, Serialize};

use crate::{Finishing, GapType};

/// A printer's command language.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    /// Brother QL and P-touch.
    BrotherQl,
    /// DYMO LabelWriter.
    Dymo,
    /// NIIMBOT.
    Niimbot,
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 7] =
        [Self::Tspl, Self::Zpl, Self::Escpos, Self::Cpcl, Self::BrotherQl, Self::Dymo, Self::Niimbot];

    /// Its bytes differ from model to model, and its status comes from a [`crate::Dialogue`].
    pub fn needs_model(self) -> bool {
        matches!(self, Self::BrotherQl | Self::Dymo | Self::Niimbot)
    }

    /// What it can say about a printed label.
    pub fn finishings(self) -> &'static [Finishing] {
        use Finishing::{Cut, CutLast, Peel, Printer, Tear};
        match self {
            Self::Tspl | Self::Zpl => &[Printer, Tear, Peel, Cut, CutLast],
            Self::BrotherQl => &[Printer, Tear, Cut, CutLast],
            Self::Escpos => &[Printer, Cut, CutLast],
            Self::Cpcl | Self::Dymo | Self::Niimbot => &[Printer],
        }
    }

    /// Drops the labels in the printer's buffer. Only TSPL, ZPL and ESC/POS have such a command.
    pub fn purge(self) -> &'static [u8] {
        match self {
            Self::Tspl => b"\x1B!.",
            Self::Zpl => b"~JA",
            Self::Escpos => b"\x10\x14\x08\x01\x03\x14\x01\x06\x02\x08",
            Self::Cpcl | Self::BrotherQl | Self::Dymo | Self::Niimbot => b"",
        }
    }

    /// Feeds a few labels to measure the stock. Only TSPL and ZPL can be told to.
    pub fn calibrate(self, gap_type: GapType) -> &'static [u8] {
        match (self, gap_type) {
            (Self::Tspl, GapType::Gap) => b"GAPDETECT\r\n",
            (Self::Tspl, GapType::Mark) => b"BLINEDETECT\r\n",
            (Self::Tspl, GapType::Printer) => b"AUTODETECT\r\n",
            (Self::Zpl, GapType::Gap) => b"^XA^MNY^XZ~JC",
            (Self::Zpl, GapType::Mark) => b"^XA^MNM^XZ~JC",
            (Self::Zpl, GapType::Printer) => b"~JC",
            _ => b"",
        }
    }
}
