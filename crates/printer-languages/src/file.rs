use serde::Deserialize;

use crate::{Encoder, Invalid, LabelSettings, Language, PdfImage, PdfWriter, Raster, SheetLayout, put, zpl};

const MAX_COPIES: u32 = 1_000_000;

/// A format that holds many labels in one file.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FileFormat {
    /// Binary PBM images, one after another.
    Pbm,
    /// A PDF.
    Pdf,
    /// What the plugin would send to a printer.
    #[serde(untagged)]
    Printer(Language),
}

/// What to write.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FileOptions {
    format: FileFormat,
    settings: LabelSettings,
    #[serde(default)]
    title: String,
    #[serde(default)]
    sheet: Option<SheetLayout>,
    #[serde(default)]
    first_cell: u32,
    #[serde(default)]
    invert: bool,
}

#[derive(Debug)]
enum Writer {
    Pbm,
    Pdf(Box<PdfWriter>, String),
    Zpl { settings: LabelSettings, is_set_up: bool },
    Printer(Encoder),
}

/// Turns labels into consecutive pieces of one file.
#[derive(Debug)]
pub struct FileEncoder(Writer);

impl FileEncoder {
    /// Refuses settings that are out of range, and a sheet that the labels do not fit.
    pub fn new(options: FileOptions) -> Result<Self, Invalid> {
        let FileOptions { format, settings, title, sheet, first_cell, invert } = options;
        settings.check()?;
        Ok(Self(match (format, sheet) {
            (FileFormat::Pdf, None) => Writer::Pdf(PdfWriter::new(settings).into(), title),
            (FileFormat::Pdf, Some(sheet)) => {
                Writer::Pdf(PdfWriter::on_sheets(settings, sheet, first_cell)?.into(), title)
            }
            (_, Some(_)) => return Err(Invalid("Only a PDF can be laid out on sheets".into())),
            (FileFormat::Pbm, None) => Writer::Pbm,
            (FileFormat::Printer(Language::Zpl), None) => Writer::Zpl { settings, is_set_up: false },
            (FileFormat::Printer(language), None) => Writer::Printer(Encoder::new(language, settings, invert)),
        }))
    }

    /// Compresses a label as this file holds it. That is the slow part, and it depends on no other label,
    /// so other threads may do it with encoders of their own.
    pub fn pack(&self, raster: &Raster) -> Vec<u8> {
        match self.0 {
            Writer::Pdf(..) => PdfImage::from(raster).data,
            Writer::Zpl { .. } => zpl::fields(raster),
            Writer::Pbm | Writer::Printer(_) => raster.bits().into(),
        }
    }

    /// The piece for one label that [`Self::pack`] has packed.
    pub fn label(&mut self, width: u32, height: u32, packed: Vec<u8>, copies: u32) -> Result<Vec<u8>, Invalid> {
        if !(1..=MAX_COPIES).contains(&copies) {
            return Err(Invalid(format!("A label has 1 to {MAX_COPIES} copies, not {copies}")));
        }
        let mut out = Vec::new();
        match &mut self.0 {
            Writer::Pbm => (0..copies).for_each(|_| {
                put!(out, "P4\n{width} {height}\n");
                out.extend_from_slice(&packed);
            }),
            Writer::Pdf(pdf, _) => {
                pdf.add(&PdfImage { width, height, data: packed }, copies)?;
                out = pdf.take();
            }
            Writer::Zpl { settings, is_set_up } => {
                if !std::mem::replace(is_set_up, true) {
                    out.extend_from_slice(zpl::SET_UP);
                }
                zpl::label(settings, (width, height), &packed, copies, &mut out);
            }
            Writer::Printer(encoder) => encoder.label(&Raster::new(width, height, packed)?, copies, &mut out),
        }
        Ok(out)
    }

    /// The last piece, which may be empty.
    pub fn finish(self) -> Result<Vec<u8>, Invalid> {
        match self.0 {
            Writer::Pdf(pdf, title) => pdf.finish(&title),
            Writer::Printer(encoder) => Ok(encoder.finish().into()),
            Writer::Pbm | Writer::Zpl { .. } => Ok(Vec::new()),
        }
    }
}
