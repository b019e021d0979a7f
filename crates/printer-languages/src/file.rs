use serde::Deserialize;

use crate::{
    Across, Encoder, Epc, Finishing, Invalid, LabelSettings, Language, PdfImage, PdfWriter, PrinterProfile, Raster,
    SheetLayout, Stock, put, zpl,
};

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
    sheet: Option<SheetLayout>,
    #[serde(default)]
    first_cell: u32,
    #[serde(default)]
    invert: bool,
    model: Option<String>,
    roll: Option<String>,
    across: Option<u32>,
    gutter_mm: Option<f64>,
    #[serde(default)]
    finishing: Finishing,
    tid_bytes: Option<u32>,
}

#[derive(Debug)]
enum Writer {
    Pbm,
    Pdf(Box<PdfWriter>, String),
    /// No roll was named, so the first label chooses one.
    ChoosingRoll(PrinterProfile, LabelSettings),
    Printer(Encoder),
}

/// Turns labels into consecutive pieces of one file. With several labels across, it takes whole rows of them.
#[derive(Debug)]
pub struct FileEncoder(Writer);

impl FileEncoder {
    /// Refuses settings that are out of range, and a sheet that the labels do not fit.
    pub fn new(options: FileOptions) -> Result<Self, Invalid> {
        let usual = PrinterProfile::default();
        let row = Across {
            across: options.across.unwrap_or(usual.across),
            gutter_mm: options.gutter_mm.unwrap_or(usual.gutter_mm),
        };
        row.check()?;
        let settings = row.settings(&options.settings);
        settings.check()?;
        Ok(Self(match (options.format, options.sheet) {
            (FileFormat::Pdf, None) => Writer::Pdf(PdfWriter::new(settings).into(), options.title),
            (FileFormat::Pdf, Some(sheet)) => {
                Writer::Pdf(PdfWriter::on_sheets(settings, sheet, options.first_cell)?.into(), options.title)
            }
            (_, Some(_)) => return Err(Invalid("Only a PDF can be laid out on sheets".into())),
            (FileFormat::Pbm, None) => Writer::Pbm,
            (FileFormat::Printer(language), None) => {
                let profile = PrinterProfile {
                    language,
                    model: options.model,
                    roll: options.roll,
                    dpi: settings.dpi,
                    finishing: options.finishing,
                    tid_bytes: options.tid_bytes.unwrap_or(usual.tid_bytes),
                    invert: options.invert,
                    ..usual
                };
                if language.needs_model() && profile.model.is_some() && profile.roll.is_none() {
                    Writer::ChoosingRoll(profile, settings)
                } else {
                    Writer::Printer(Encoder::new(&Stock::new(&profile, &settings)?))
                }
            }
        }))
    }

    /// Compresses a label as this file holds it. That is the slow part, and it depends on no other label,
    /// so other threads may do it with encoders of their own.
    pub fn pack(&self, raster: &Raster) -> Result<Vec<u8>, Invalid> {
        Ok(match &self.0 {
            Writer::Pdf(..) => PdfImage::from(raster).data,
            Writer::Printer(Encoder { stock, .. }) if stock.profile.language == Language::Zpl => {
                zpl::fields(&stock.cropped(raster)?.to_raster())
            }
            _ => raster.bits().into(),
        })
    }

    /// The piece for one label that [`Self::pack`] has packed. `epc` is written to its RFID tag.
    pub fn label(
        &mut self,
        (width, height): (u32, u32),
        packed: Vec<u8>,
        copies: u32,
        epc: Option<Epc>,
    ) -> Result<Vec<u8>, Invalid> {
        if !(1..=MAX_COPIES).contains(&copies) {
            return Err(Invalid(format!("A label has 1 to {MAX_COPIES} copies, not {copies}")));
        }
        let mut out = Vec::new();
        match &mut self.0 {
            Writer::Printer(encoder) if encoder.stock.profile.language == Language::Zpl => {
                encoder.zpl_label(encoder.stock.printable_size(width, height), &packed, copies, epc, &mut out)?;
            }
            Writer::Printer(encoder) => encoder.label(&Raster::new(width, height, packed)?, copies, epc, &mut out)?,
            _ if epc.is_some() => return Err(Invalid("Only ZPL can write RFID tags".into())),
            Writer::ChoosingRoll(profile, settings) => {
                let stock = Stock::for_label(profile, settings, &Raster::new(width, height, packed.clone())?)?;
                self.0 = Writer::Printer(Encoder::new(&stock));
                return self.label((width, height), packed, copies, epc);
            }
            Writer::Pbm => (0..copies).for_each(|_| {
                put!(out, "P4\n{width} {height}\n");
                out.extend_from_slice(&packed);
            }),
            Writer::Pdf(pdf, _) => {
                pdf.add(&PdfImage { width, height, data: packed }, copies)?;
                out = pdf.take();
            }
        }
        Ok(out)
    }

    /// The id of the roll that the labels so far are placed on.
    pub fn roll(&self) -> Option<&'static str> {
        let Writer::Printer(encoder) = &self.0 else { return None };
        encoder.stock.roll.map(|roll| roll.id)
    }

    /// The last piece, which may be empty.
    pub fn finish(self) -> Result<Vec<u8>, Invalid> {
        let mut out = Vec::new();
        match self.0 {
            Writer::Pdf(pdf, title) => out = pdf.finish(&title)?,
            Writer::Printer(mut encoder) => encoder.finish(&mut out),
            Writer::Pbm | Writer::ChoosingRoll(..) => {}
        }
        Ok(out)
    }
}
