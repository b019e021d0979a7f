use label_core::codes::*;

use crate::zint::{ROOM, for_all, ours, zint};

const LEVELS: [EccLevel; 4] = [EccLevel::Low, EccLevel::Medium, EccLevel::Quartile, EccLevel::High];

fn qr(options: QrOptions) -> MatrixKind {
    MatrixKind::Qr(options)
}

#[test]
fn qr_equals_zints_in_every_version_and_level() {
    for version in 1..=40 {
        for (level, ecc) in (1..).zip(LEVELS) {
            let content = &"the quick brown fox jumps over a lazy dog".repeat(20)[..usize::from(version) * 6];
            let content = content.replace(' ', "_");
            let flags = [format!("--vers={version}"), format!("--secure={level}")];
            let options = QrOptions { ecc, version: Some(version), ..QrOptions::default() };
            assert!(ours(&content, qr(options)) == zint("QRCODE", &content, &flags), "version {version}, {ecc:?}");
        }
    }
}

#[test]
fn qr_takes_the_mask_that_zint_takes() {
    for_all(
        250,
        ("[0-9]{1,200}|[A-Z $%*+./:-]{1,120}|[a-z]{1,120}|https://a\\.cn/a/ZC[A-Z]{12}", 0..4_usize),
        |(content, level)| {
            let options = QrOptions { ecc: LEVELS[level], ..QrOptions::default() };
            assert_eq!(ours(&content, qr(options)), zint("QRCODE", &content, &[format!("--secure={}", level + 1)]));
        },
    );
    for mask in 0..8 {
        let theirs = zint("QRCODE", "tagstock", &["--secure=1".into(), format!("--mask={mask}")]);
        assert_eq!(ours("tagstock", qr(QrOptions { mask: Some(mask), ..QrOptions::default() })), theirs);
    }
}

#[test]
fn qr_mixes_modes_as_tightly_as_zint() {
    for_all(150, "([0-9]{1,14}|[A-Z-]{1,12}|[a-z]{1,4}){1,14}", |content| {
        let theirs = zint("QRCODE", &content, &["--secure=4".into()]).unwrap();
        assert_eq!(
            ours(&content, qr(QrOptions { ecc: EccLevel::High, ..QrOptions::default() })).unwrap().len(),
            theirs.len()
        );
    });
}

#[test]
fn a_forced_qr_mode_refuses_other_characters() {
    let numeric = qr(QrOptions { mode: QrMode::Numeric, ..QrOptions::default() });
    assert_eq!(encode_matrix("12A", numeric, ROOM), Err(CodeError::Character('A')));
    assert_eq!(ours("123", numeric), ours("123", qr(QrOptions::default())));
}

#[test]
fn pdf417_equals_zints() {
    for_all(100, ("[A-Z ]{6,150}|[0-9]{13,200}", 0..=7_u8, 5..=12_u8), |(content, level, columns)| {
        let options = Pdf417Options { level: Some(level), columns: Some(columns), ..Pdf417Options::default() };
        let flags = [format!("--secure={level}"), format!("--cols={columns}")];
        assert_eq!(ours(&content, MatrixKind::Pdf417(options)), zint("PDF417", &content, &flags));
    });
}

#[test]
fn the_room_picks_the_shape() {
    let size = |kind, width, height| {
        let modules = encode_matrix("BOX-0148", kind, Room { width, height, zone: 0 }).unwrap().modules;
        (modules.width(), modules.height())
    };
    let data_matrix = MatrixKind::DataMatrix;
    assert_eq!(size(data_matrix(DataMatrixShape::Auto), 80, 80), (14, 14));
    assert_eq!(size(data_matrix(DataMatrixShape::Auto), 160, 40), (32, 8));
    assert_eq!(size(data_matrix(DataMatrixShape::Square), 160, 40), (14, 14));
    assert_eq!(size(data_matrix(DataMatrixShape::Rectangle), 80, 80), (26, 12));
    let pdf417 = MatrixKind::Pdf417(Pdf417Options::default());
    assert_eq!(size(pdf417, 180, 180), (86, 14));
    assert_eq!(size(pdf417, 300, 24), (137, 4));
}

#[test]
fn each_holds_its_standards_most_digits_and_no_more() {
    for (kind, most) in [
        (qr(QrOptions::default()), 7089),
        (MatrixKind::Pdf417(Pdf417Options { level: Some(0), ..Pdf417Options::default() }), 2710),
        (MatrixKind::DataMatrix(DataMatrixShape::Auto), 3116),
        (MatrixKind::GridMatrix(GridMatrixOptions::default()), 2751),
    ] {
        assert!(encode_matrix(&"7".repeat(most), kind, ROOM).is_ok(), "{kind:?}");
        assert_eq!(encode_matrix(&"7".repeat(most + 1), kind, ROOM), Err(CodeError::TooLong));
        assert_eq!(encode_matrix(&"a".repeat(most), kind, ROOM), Err(CodeError::TooLong));
    }
}
