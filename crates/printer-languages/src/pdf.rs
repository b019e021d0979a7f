//! A PDF written as it goes: of finished pages only their offsets stay in memory.

use std::fmt::{self, Arguments, Display};

use serde::Deserialize;

use crate::deflate::compress_rows;
use crate::{Invalid, LabelSettings, Raster, decimal, dots_per_mm, put};

const POINTS_PER_MM: f64 = 72.0 / 25.4;
/// The page tree's object number. Pages name it before it is written.
const PAGE_TREE: usize = 1;
/// Room for what a page holds besides its image's data.
const PAGE_BYTES: usize = 512;
/// Makers state their sheets to a tenth of a mm, and a label is rounded to whole dots.
const SLACK_MM: f64 = 0.2;

/// A grid of labels on a sheet, filled row by row.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SheetLayout {
    page_width_mm: f64,
    page_height_mm: f64,
    columns: u16,
    rows: u16,
    left_mm: f64,
    top_mm: f64,
    pitch_x_mm: f64,
    pitch_y_mm: f64,
}

impl SheetLayout {
    fn cells(&self) -> u32 {
        u32::from(self.columns) * u32::from(self.rows)
    }

    fn check(&self, (width, height): (f64, f64)) -> Result<(), Invalid> {
        let fits = |size: f64, count: u16, start: f64, pitch: f64, page: f64| {
            (count == 1 || size <= pitch + SLACK_MM)
                && start >= 0.0
                && start + (f64::from(count) - 1.0) * pitch + size <= page + SLACK_MM
        };
        if self.cells() > 0
            && fits(width, self.columns, self.left_mm, self.pitch_x_mm, self.page_width_mm)
            && fits(height, self.rows, self.top_mm, self.pitch_y_mm, self.page_height_mm)
        {
            return Ok(());
        }
        let width = decimal(width);
        let height = decimal(height);
        let Self { columns, rows, .. } = self;
        Err(Invalid(format!("{columns} × {rows} labels of {width} × {height} mm overlap or run off this sheet")))
    }
}

/// A raster as a PDF holds it: 1-bit DeviceGray, deflated.
#[derive(Debug)]
pub struct PdfImage {
    /// In dots.
    pub width: u32,
    /// In dots.
    pub height: u32,
    /// The zlib stream.
    pub data: Vec<u8>,
}

impl From<&Raster> for PdfImage {
    fn from(raster: &Raster) -> Self {
        let grey: Vec<u8> = raster.bits().iter().map(|byte| !byte).collect();
        Self { width: raster.width(), height: raster.height(), data: compress_rows(&grey, raster.stride()) }
    }
}

/// A length in points, to a thousandth. It is written as whole numbers, which is several times as fast.
struct Points(f64);

impl Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let thousandths = (self.0 * 1000.0).round() as i64;
        let sign = if thousandths < 0 { "-" } else { "" };
        write!(f, "{sign}{}.{:03}", thousandths.abs() / 1000, thousandths.abs() % 1000)
    }
}

/// Labels at their exact size, one a page or on sheets.
#[derive(Debug)]
pub struct PdfWriter {
    settings: LabelSettings,
    sheet: Option<SheetLayout>,
    pending: Vec<u8>,
    taken: u64,
    offsets: Vec<u64>,
    pages: Vec<usize>,
    cell: u32,
    drawing: Vec<u8>,
    images: Vec<usize>,
}

impl PdfWriter {
    /// One label a page.
    pub fn new(settings: LabelSettings) -> Self {
        Self {
            settings,
            sheet: None,
            pending: b"%PDF-1.6\n%\xE2\xE3\xCF\xD3\n".to_vec(),
            taken: 0,
            offsets: vec![0],
            pages: Vec::new(),
            cell: 0,
            drawing: Vec::new(),
            images: Vec::new(),
        }
    }

    /// `first_cell` counts from 0, and skips the used part of the first sheet.
    pub fn on_sheets(settings: LabelSettings, sheet: SheetLayout, first_cell: u32) -> Result<Self, Invalid> {
        sheet.check((settings.width_mm, settings.height_mm))?;
        if first_cell >= sheet.cells() {
            return Err(Invalid(format!(
                "The sheet has {} cells, so none is number {first_cell} from 0",
                sheet.cells()
            )));
        }
        Ok(Self { sheet: Some(sheet), cell: first_cell, ..Self::new(settings) })
    }

    /// Adds a label; its copies share one image.
    pub fn add(&mut self, image: &PdfImage, copies: u32) -> Result<(), Invalid> {
        let PdfImage { width, height, data } = image;
        let size = self.settings.size_mm(*width, *height);
        self.sheet.as_ref().map_or(Ok(()), |sheet| sheet.check(size))?;
        self.pending.reserve(data.len() + PAGE_BYTES);
        let kind = "/Subtype/Image/ColorSpace/DeviceGray/BitsPerComponent 1/Interpolate false/Filter/FlateDecode";
        let id = self.stream(format_args!("/Type/XObject{kind}/Width {width}/Height {height}"), data);
        let [width, height] = [width, height].map(|&dots| f64::from(dots) / dots_per_mm(self.settings.dpi));
        for _ in 0..copies {
            let (page, left, top, cells) = match &self.sheet {
                None => (size, 0.0, 0.0, 1),
                Some(sheet) => (
                    (sheet.page_width_mm, sheet.page_height_mm),
                    sheet.left_mm + f64::from(self.cell % u32::from(sheet.columns)) * sheet.pitch_x_mm,
                    sheet.top_mm + f64::from(self.cell / u32::from(sheet.columns)) * sheet.pitch_y_mm,
                    sheet.cells(),
                ),
            };
            // A thousandth of a point inside its box: renderers round an image outwards, and would add a row to it.
            let [x, y] = [left, page.1 - top - height].map(|mm| Points(mm * POINTS_PER_MM + 0.002));
            let [w, h] = [width, height].map(|mm| Points(mm * POINTS_PER_MM - 0.004));
            put!(self.drawing, "q {w} 0 0 {h} {x} {y} cm /L{id} Do Q\n");
            if self.images.last() != Some(&id) {
                self.images.push(id);
            }
            self.cell += 1;
            if self.cell == cells {
                self.end_page(page);
            }
        }
        Ok(())
    }

    /// The bytes written since the last call.
    pub fn take(&mut self) -> Vec<u8> {
        self.taken += self.pending.len() as u64;
        std::mem::take(&mut self.pending)
    }

    /// The rest of the file.
    pub fn finish(mut self, title: &str) -> Result<Vec<u8>, Invalid> {
        if let Some(sheet) = self.sheet.take().filter(|_| !self.images.is_empty()) {
            self.end_page((sheet.page_width_mm, sheet.page_height_mm));
        }
        if self.pages.is_empty() {
            return Err(Invalid("A PDF needs at least one label".into()));
        }
        let kids: String = self.pages.iter().map(|id| format!("{id} 0 R\n")).collect();
        self.offsets[PAGE_TREE - 1] = self.position();
        put!(self.pending, "{PAGE_TREE} 0 obj\n<</Type/Pages/Count {}/Kids[{kids}]>>\nendobj\n", self.pages.len());
        let root =
            self.object(format_args!("/Type/Catalog/Pages {PAGE_TREE} 0 R/ViewerPreferences<</PrintScaling/None>>"));
        let title: String = title.encode_utf16().map(|unit| format!("{unit:04X}")).collect();
        let info = self.object(format_args!("/Producer(Tagstock)/Title<FEFF{title}>"));
        let table = self.position();
        let size = self.offsets.len() + 1;
        put!(self.pending, "xref\n0 {size}\n0000000000 65535 f \n");
        self.offsets.iter().for_each(|offset| put!(self.pending, "{offset:010} 00000 n \n"));
        put!(self.pending, "trailer\n<</Size {size}/Root {root} 0 R/Info {info} 0 R>>\nstartxref\n{table}\n%%EOF\n");
        Ok(self.pending)
    }

    fn end_page(&mut self, (width, height): (f64, f64)) {
        let drawing = std::mem::replace(&mut self.drawing, Vec::with_capacity(PAGE_BYTES));
        let contents = self.stream(format_args!(""), &drawing);
        let images: String = self.images.drain(..).map(|id| format!("/L{id} {id} 0 R")).collect();
        let [width, height] = [width, height].map(|mm| Points(mm * POINTS_PER_MM));
        let page = self.object(format_args!(
            "/Type/Page/Parent {PAGE_TREE} 0 R/MediaBox[0 0 {width} {height}]\
             /Resources<</XObject<<{images}>>>>/Contents {contents} 0 R"
        ));
        self.pages.push(page);
        self.cell = 0;
    }

    fn position(&self) -> u64 {
        self.taken + self.pending.len() as u64
    }

    fn object(&mut self, entries: Arguments) -> usize {
        self.offsets.push(self.position());
        put!(self.pending, "{} 0 obj\n<<{entries}>>\nendobj\n", self.offsets.len());
        self.offsets.len()
    }

    fn stream(&mut self, entries: Arguments, data: &[u8]) -> usize {
        self.offsets.push(self.position());
        put!(self.pending, "{} 0 obj\n<<{entries}/Length {}>>\nstream\n", self.offsets.len(), data.len());
        self.pending.extend_from_slice(data);
        put!(self.pending, "\nendstream\nendobj\n");
        self.offsets.len()
    }
}
