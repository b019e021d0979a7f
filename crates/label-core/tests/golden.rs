//! The native build gives the dots of the golden pictures, which tests/labels/golden.test.ts holds the wasm build to.

use std::fs;
use std::path::Path;

use label_core::report::Need;
use label_core::{Designer, Fonts, Options, Pictures, View, wdfx};
use serde_json::{Map, Value};

/// 2028-02-28T09:05:07
const NOW: f64 = 1_835_341_507.0;

#[test]
fn native_dots_are_the_golden_ones() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut fonts = Fonts::default();
    let mut checked = 0;
    let mut differing = Vec::new();
    for entry in fs::read_dir(root.join("tests/fixtures/golden")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        // The host draws SVG, and this test is no such host.
        if !name.ends_with(".wdfx") || name.starts_with("svg") {
            continue;
        }
        let document = wdfx::read(&fs::read_to_string(&path).unwrap()).unwrap();
        let index = document.curr_page_no as u32 - 1;
        let rows: Vec<Map<String, Value>> = serde_json::from_str(&document.data_file).unwrap_or_default();
        let mut designer = Designer::new(document, &Options { now: NOW, ..Options::default() }, &mut fonts).unwrap();
        let summary = designer.label().summary().clone();
        let row: Option<Vec<Option<&str>>> = rows.get(index as usize).map(|row| {
            let named =
                |name: &String| row.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value);
            let by_position = summary.column_positions.iter().map(|&at| row.values().nth(at as usize - 1));
            let values = summary.columns.iter().chain(&summary.optional_columns).map(named).chain(by_position);
            values.map(|value| value.and_then(Value::as_str)).collect()
        });
        let view =
            View {
                pixels_per_mm: Some(12.0), highlight: true, placeholder: "双击输入内容".into(), ..View::default()
            };
        let mut pictures = Pictures::default();
        let (width, rgba) = loop {
            let mut rgba = Vec::new();
            let drawn = if name.starts_with("color") {
                designer.draw(None, &view, &mut fonts, &mut pictures, &mut rgba).map(|(_, width, _)| width)
            } else {
                designer.label().render(row.as_deref(), index, &mut fonts, &mut pictures).map(|page| {
                    for line in page.bits.chunks(page.width.div_ceil(8) as usize) {
                        let grey = |x: usize| if line[x / 8] << (x % 8) >> 7 == 1 { 0 } else { 255 };
                        rgba.extend((0..page.width as usize).flat_map(|x| [grey(x), grey(x), grey(x), 255]));
                    }
                    page.width
                })
            };
            match drawn {
                Ok(width) => break (width, rgba),
                Err(Need::Font { id }) => {
                    let extension = if id.contains('.') { "slice" } else { "ttf" };
                    let file = fs::read(root.join(format!("web/common/generated/fonts/{id}.{extension}")));
                    fonts.add(&id, file.expect("run `npm run build` first")).unwrap();
                }
                Err(need) => panic!("{name} needs {need:?}"),
            }
        };
        let expected = image::open(path.with_extension("png")).unwrap().into_rgba8();
        if expected.width() != width || *expected != rgba {
            let actual = root.join(format!("test-results/golden/{name}.native.png"));
            let height = rgba.len() as u32 / 4 / width;
            fs::create_dir_all(actual.parent().unwrap()).unwrap();
            image::save_buffer(actual, &rgba, width, height, image::ColorType::Rgba8).unwrap();
            differing.push(name.to_owned());
        }
        checked += 1;
    }
    assert!(differing.is_empty(), "{differing:?} differ from their pictures: see test-results/golden");
    assert!(checked >= 40);
}
