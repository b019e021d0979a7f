use label_core::codes::{GridMatrixOptions, MatrixKind};

use crate::grid_matrix_reader::read;
use crate::zint::{for_all, ours, zint};

const AUTO: MatrixKind = MatrixKind::GridMatrix(GridMatrixOptions { version: None, level: None });

#[test]
fn equals_zints_in_every_version_and_level() {
    for (version, level) in (1..=13).flat_map(|version| (1..=5).map(move |level| (version, level))) {
        let content = "GRID".repeat(usize::from(version).pow(2));
        let kind = MatrixKind::GridMatrix(GridMatrixOptions { version: Some(version), level: Some(level) });
        let flags = [format!("--vers={version}"), format!("--secure={level}")];
        assert!(ours(&content, kind) == zint("GRIDMATRIX", &content, &flags), "version {version}, level {level}");
    }
}

#[test]
fn equals_zints_in_every_mode() {
    for contents in [
        "[0-9]{1,40}",
        "[A-Z]{1,40}",
        "[a-z ]{1,30}",
        "[资产编码笔记本电脑，Ω啊齄]{1,30}",
        "[!-/]{1,20}",
        "[A-Za-z0-9]{1,20}",
        "[ -~]{1,30}",
        "[A-Z]{2}20[0-9]{2}-[0-9]{3,7}",
        "[!#]{520,600}",
    ] {
        for_all(20, contents, |content| assert_eq!(ours(&content, AUTO), zint("GRIDMATRIX", &content, &[])));
    }
    for_all(20, "[한喆€ⅰ][a-z0-9资]{0,10}", |content| {
        assert_eq!(ours(&content, AUTO), zint("GRIDMATRIX", &content, &["--eci=26".into()]));
    });
}

/// Mixed content has several encodings, so both symbols are read, and zint's vouches for the reader.
#[test]
fn mixed_content_reads_back_and_is_never_longer_than_zints() {
    for_all(300, "([资产编码]{1,4}|[0-9]{1,7}|[A-Z]{1,6}|[a-z]{1,6}|[-+., :/]|\r\n){1,12}", |content| {
        let (text, bits) = read(&ours(&content, AUTO).unwrap());
        let (their_text, their_bits) = read(&zint("GRIDMATRIX", &content, &[]).unwrap());
        assert_eq!((&text, &their_text), (&content, &content));
        assert!(bits <= their_bits);
    });
}
