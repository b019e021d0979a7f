//! `printer-languages` as a wasm module, which loads only when labels become a file or go to a printer.
//! Structures cross the boundary as JSON.

use printer_languages::{Across, LabelSettings, Raster, Step, Stock};
use wasm_bindgen::prelude::*;

/// Turns labels into consecutive pieces of one file.
#[wasm_bindgen]
pub struct FileEncoder(printer_languages::FileEncoder);

#[wasm_bindgen]
impl FileEncoder {
    /// Takes `ExportOptions`.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<FileEncoder, JsError> {
        Ok(Self(printer_languages::FileEncoder::new(serde_json::from_str(options)?)?))
    }

    /// A label's dots, compressed as this file holds them.
    pub fn pack(&self, width: u32, height: u32, bits: Vec<u8>) -> Result<Vec<u8>, JsError> {
        Ok(self.0.pack(&Raster::new(width, height, bits)?)?)
    }

    /// The piece for one packed label.
    pub fn label(
        &mut self,
        width: u32,
        height: u32,
        packed: Vec<u8>,
        copies: u32,
        epc: Option<String>,
    ) -> Result<Vec<u8>, JsError> {
        let epc = epc.map(|text| text.parse()).transpose()?;
        Ok(self.0.label((width, height), packed, copies, epc)?)
    }

    /// Both in one step: the piece for a label's dots.
    pub fn add(
        &mut self,
        width: u32,
        height: u32,
        bits: Vec<u8>,
        copies: u32,
        epc: Option<String>,
    ) -> Result<Vec<u8>, JsError> {
        let packed = self.pack(width, height, bits)?;
        self.label(width, height, packed, copies, epc)
    }

    /// The id of the roll that the labels so far are placed on.
    pub fn roll(&self) -> Option<String> {
        self.0.roll().map(String::from)
    }

    /// The last piece. It frees the encoder.
    pub fn finish(self) -> Result<Vec<u8>, JsError> {
        Ok(self.0.finish()?)
    }
}

/// One label as a black and white PNG.
#[wasm_bindgen(js_name = encodePng)]
pub fn encode_png(width: u32, height: u32, bits: Vec<u8>, dpi: f64, byte_a_dot: bool) -> Result<Vec<u8>, JsError> {
    Ok(printer_languages::encode_png(&Raster::new(width, height, bits)?, dpi, byte_a_dot))
}

/// Joins labels into rows.
#[wasm_bindgen]
pub struct RowJoiner {
    across: Across,
    settings: LabelSettings,
    labels: Vec<Raster>,
    /// The width of the latest row, in dots.
    #[wasm_bindgen(readonly)]
    pub width: u32,
    /// Its height.
    #[wasm_bindgen(readonly)]
    pub height: u32,
}

#[wasm_bindgen]
impl RowJoiner {
    /// Takes `{ across, gutterMm }` and one label's settings.
    #[wasm_bindgen(constructor)]
    pub fn new(across: &str, settings: &str) -> Result<RowJoiner, JsError> {
        let across: Across = serde_json::from_str(across)?;
        let settings: LabelSettings = serde_json::from_str(settings)?;
        across.check()?;
        settings.check()?;
        Ok(Self { across, settings, labels: Vec::new(), width: 0, height: 0 })
    }

    /// Adds a label at the right of the row, and gives how many that now has.
    pub fn add(&mut self, width: u32, height: u32, bits: Vec<u8>) -> Result<usize, JsError> {
        self.labels.push(Raster::new(width, height, bits)?);
        Ok(self.labels.len())
    }

    /// The row's dots. The next label begins a new one.
    pub fn take(&mut self) -> Result<Vec<u8>, JsError> {
        let labels = std::mem::take(&mut self.labels);
        let row = self.across.join(&self.settings, &labels.iter().collect::<Vec<_>>())?;
        self.width = row.width();
        self.height = row.height();
        Ok(row.bits().into())
    }
}

fn stock(profile: &str, settings: &str) -> Result<Stock, JsError> {
    Ok(Stock::new(&serde_json::from_str(profile)?, &serde_json::from_str(settings)?)?)
}

/// The part of a label that a printer can print.
#[wasm_bindgen(js_name = printableArea)]
pub fn printable_area(profile: &str, settings: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&stock(profile, settings)?.printable_area())?)
}

/// One connection to a printer that answers each step.
#[wasm_bindgen]
pub struct Dialogue {
    stock: Stock,
    dialogue: printer_languages::Dialogue,
    outgoing: Vec<u8>,
}

#[wasm_bindgen]
impl Dialogue {
    /// Takes a printer's profile and the labels' settings.
    #[wasm_bindgen(constructor)]
    pub fn new(profile: &str, settings: &str) -> Result<Dialogue, JsError> {
        let stock = stock(profile, settings)?;
        Ok(Self { dialogue: printer_languages::Dialogue::new(&stock)?, stock, outgoing: Vec::new() })
    }

    /// Why a label cannot be printed, if it has ink where the printer does not reach.
    pub fn misfit(&self, width: u32, height: u32, bits: Vec<u8>) -> Result<Option<String>, JsError> {
        Ok(self.stock.fit(&Raster::new(width, height, bits)?).err().map(|cause| cause.0))
    }

    /// Begins to ask how the printer is.
    pub fn check(&mut self) {
        self.dialogue.check();
    }

    /// Begins what comes before each label.
    pub fn prepare(&mut self) {
        self.dialogue.prepare();
    }

    /// Begins to print one label.
    pub fn print(&mut self, width: u32, height: u32, bits: Vec<u8>) -> Result<(), JsError> {
        Ok(self.dialogue.print(&self.stock.fit(&Raster::new(width, height, bits)?)?, true)?)
    }

    /// What to do next: to send what `outgoing` gives, to listen or to pause. Or how the task has ended.
    #[wasm_bindgen(
        unchecked_return_type = "'send' | 'listen' | 'pause' | 'done' | import('../plugin/protocol.ts').FaultCode"
    )]
    pub fn step(&mut self, received: &[u8]) -> Result<String, JsError> {
        Ok(match self.dialogue.step(received)? {
            Step::Send(bytes) => {
                self.outgoing = bytes;
                "send".into()
            }
            Step::Listen => "listen".into(),
            Step::Pause => "pause".into(),
            Step::Done => "done".into(),
            Step::Fault(condition) => serde_json::to_string(&condition)?.trim_matches('"').into(),
        })
    }

    /// The bytes that the last step asked to have sent.
    pub fn outgoing(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.outgoing)
    }

    /// What to send before the connection is closed. It frees the dialogue.
    pub fn parting(self) -> Vec<u8> {
        self.dialogue.parting()
    }
}
