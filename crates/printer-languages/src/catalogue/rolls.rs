//! Each series has its commonest roll first. Saved printers name these ids, so none may change or go.

use super::{Band, Roll};

pub const DK: &[Roll] = &[
    strip("DK-22205", 62.0, 12, 696),
    die_cut("DK-11209", (62.0, 29.0), 12, (696, 271)),
    die_cut("DK-11201", (29.0, 90.0), 6, (306, 991)),
    die_cut("DK-11208", (38.0, 90.0), 12, (413, 991)),
    die_cut("DK-11204", (17.0, 54.0), 0, (165, 566)),
    die_cut("DK-11203", (17.0, 87.0), 0, (165, 956)),
    die_cut("DK-11221", (23.0, 23.0), 42, (202, 202)),
    die_cut("DK-11202", (62.0, 100.0), 12, (696, 1109)),
    die_cut("DK-11240", (102.0, 51.0), 12, (1164, 526)),
    strip("DK-22210", 29.0, 6, 306),
    strip("DK-22225", 38.0, 12, 413),
    strip("DK-22223", 50.0, 12, 554),
    strip("DK-22214", 12.0, 29, 106),
    strip("DK-22243", 102.0, 12, 1164),
    Roll { band: Some(Band { lead: 12, dots: 696, rows: None, has_red: true }), ..strip("DK-22251", 62.0, 12, 696) },
];

pub const TZE_ON_128_DOTS: &[Roll] = &[
    strip("TZe-24", 24.0, 0, 128),
    strip("TZe-18", 18.0, 8, 112),
    strip("TZe-12", 12.0, 29, 70),
    strip("TZe-9", 9.0, 39, 50),
    strip("TZe-6", 6.0, 48, 32),
];

pub const TZE_ON_560_DOTS: &[Roll] = &[
    strip("TZe-24", 24.0, 112, 320),
    strip("TZe-36", 36.0, 45, 454),
    strip("TZe-18", 18.0, 155, 234),
    strip("TZe-12", 12.0, 197, 150),
    strip("TZe-9", 9.0, 219, 106),
    strip("TZe-6", 6.0, 240, 64),
];

/// DYMO numbers the same size differently in Europe and in America.
pub const LABEL_WRITER: &[Roll] = &[
    labels("99010", 28.0, 89.0),
    labels("30252", 28.0, 89.0),
    labels("99012", 36.0, 89.0),
    labels("30321", 36.0, 89.0),
    labels("11354", 57.0, 32.0),
    labels("30334", 57.0, 32.0),
    labels("11352", 25.0, 54.0),
    labels("30336", 25.0, 54.0),
    labels("11355", 19.0, 51.0),
    labels("99014", 54.0, 101.0),
    labels("1744907", 104.0, 159.0),
];

pub const NIIMBOT_WIDE: &[Roll] = &[
    labels("50x30", 50.0, 30.0),
    labels("40x30", 40.0, 30.0),
    labels("40x20", 40.0, 20.0),
    labels("30x20", 30.0, 20.0),
    labels("50x20", 50.0, 20.0),
    labels("50x50", 50.0, 50.0),
    labels("40x60", 40.0, 60.0),
    labels("50x80", 50.0, 80.0),
];

pub const NIIMBOT_NARROW: &[Roll] = &[
    labels("15x30", 15.0, 30.0),
    labels("12x40", 12.0, 40.0),
    labels("15x50", 15.0, 50.0),
    labels("12x30", 12.0, 30.0),
    labels("12x22", 12.0, 22.0),
    labels("25x50", 25.0, 50.0),
];

pub const GENERAL: &[Roll] = &[
    labels("50x30", 50.0, 30.0),
    labels("60x40", 60.0, 40.0),
    labels("40x30", 40.0, 30.0),
    labels("40x20", 40.0, 20.0),
    labels("30x20", 30.0, 20.0),
    labels("50x25", 50.0, 25.0),
    labels("70x40", 70.0, 40.0),
    labels("70x50", 70.0, 50.0),
    labels("80x50", 80.0, 50.0),
    labels("80x60", 80.0, 60.0),
    labels("100x50", 100.0, 50.0),
    labels("100x150", 100.0, 150.0),
    labels("2x1in", 50.8, 25.4),
    labels("2.25x1.25in", 57.15, 31.75),
    labels("3x1in", 76.2, 25.4),
    labels("3x2in", 76.2, 50.8),
    labels("4x2in", 101.6, 50.8),
    labels("4x6in", 101.6, 152.4),
];

const fn labels(id: &'static str, width_mm: f64, length_mm: f64) -> Roll {
    Roll { id, width_mm, length_mm: Some(length_mm), band: None }
}

const fn strip(id: &'static str, width_mm: f64, lead: u32, dots: u32) -> Roll {
    Roll { id, width_mm, length_mm: None, band: Some(Band { lead, dots, rows: None, has_red: false }) }
}

const fn die_cut(id: &'static str, size_mm: (f64, f64), lead: u32, (dots, rows): (u32, u32)) -> Roll {
    Roll { band: Some(Band { lead, dots, rows: Some(rows), has_red: false }), ..labels(id, size_mm.0, size_mm.1) }
}
