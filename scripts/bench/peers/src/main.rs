//! `label-peers pdf|png TEMPLATE ROWS OUT` draws a ZPL template for each row, and prints the microseconds a label.
//!
//! ROWS has a header and tab-separated values, which fill the template's `{{name}}`s. OUT gets the whole PDF, or the
//! last PNG. Reading and writing files is not timed.

use std::collections::HashMap;
use std::error::Error;
use std::time::Instant;
use std::{env, fs};

use labelize::{Language, RenderOptions};
use zpl_forge::forge::pdf_native::PdfNativeBackend;
use zpl_forge::{Resolution, Unit, ZplEngine};

type Row = HashMap<String, String>;
type Outcome<T> = Result<T, Box<dyn Error>>;

/// Its fastest way: the template is parsed once, and all pages share their fonts.
fn zpl_forge_pdf(template: &str, rows: &[Row]) -> Outcome<Vec<u8>> {
    let engine = ZplEngine::new(template, Unit::Dots(400), Unit::Dots(240), Resolution::Dpi203)?;
    Ok(engine.render_pages(PdfNativeBackend::new(), rows)?)
}

/// It has no variables, so each label is a ZPL text of its own.
fn labelize_pngs(labels: &[String]) -> Outcome<Vec<u8>> {
    let options = RenderOptions {
        language: Some(Language::Zpl),
        width_mm: Some(50.0),
        height_mm: Some(30.0),
        ..RenderOptions::default()
    };
    let mut last = Vec::new();
    for label in labels {
        last = labelize::render_png(label.as_bytes(), options.clone())?.bytes;
    }
    Ok(last)
}

fn filled(template: &str, row: &Row) -> String {
    row.iter().fold(template.into(), |text, (name, value)| text.replace(&format!("{{{{{name}}}}}"), value))
}

fn read_rows(text: &str) -> Vec<Row> {
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let names: Vec<String> = lines.next().into_iter().flatten().collect();
    lines.map(|values| names.iter().cloned().zip(values).collect()).collect()
}

fn main() -> Outcome<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [format, template, rows, out] = &arguments[..] else {
        return Err("Give pdf or png, a template, the rows and a file to write.".into());
    };
    let template = fs::read_to_string(template)?;
    let rows = read_rows(&fs::read_to_string(rows)?);
    let labels: Vec<String> = rows.iter().map(|row| filled(&template, row)).collect();
    let draw = |count: usize| match format.as_str() {
        "pdf" => zpl_forge_pdf(&template, &rows[..count]),
        _ => labelize_pngs(&labels[..count]),
    };
    // What a process does only once is left out, as it is for the engine.
    draw(1)?;
    let start = Instant::now();
    let bytes = draw(rows.len())?;
    println!("{}", start.elapsed().as_secs_f64() * 1e6 / rows.len() as f64);
    Ok(fs::write(out, bytes)?)
}
