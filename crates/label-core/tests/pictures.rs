//! Decoding, scaling and the colour modes.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage};
use label_core::image::{ColorMode, ImageError, Ink, Picture, decode, embedded_bytes, is_svg};

/// White, with a dark red block in the top left corner.
fn corner() -> DynamicImage {
    RgbImage::from_fn(48, 32, |x, y| Rgb(if x < 16 && y < 16 { [160, 0, 0] } else { [255; 3] })).into()
}

fn file(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn cut(picture: &Picture) -> Ink {
    picture.to_ink(picture.width(), picture.height(), ColorMode::BlackWhite, 128)
}

fn flat(rgba: [u8; 4]) -> Picture {
    Picture::from_rgba(1, 1, rgba.into()).unwrap()
}

fn black_share(ink: &Ink) -> f64 {
    f64::from(ink.bits.iter().map(|byte| byte.count_ones()).sum::<u32>()) / f64::from(ink.width * ink.height)
}

const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::WebP];

#[test]
fn every_format_gives_the_same_dots_and_keeps_its_colours() {
    let expected = [[0xff, 0xff, 0, 0, 0, 0].repeat(16), vec![0; 6 * 16]].concat();
    let deep = file(&corner().into_rgb16().into(), ImageFormat::Png);
    for bytes in FORMATS.map(|format| file(&corner(), format)).into_iter().chain([deep]) {
        let picture = decode(&bytes).unwrap();
        assert_eq!(cut(&picture).bits, expected);
        let [colour, grey] = [ColorMode::Original, ColorMode::Gray].map(|mode| picture.to_rgba(48, 32, mode));
        assert!(colour[0].abs_diff(160) < 6 && colour[1] < 6 && colour[3] == 255, "{:?}", &colour[..4]);
        assert!(grey[0].abs_diff(48) < 4 && grey[0] == grey[1]);
    }
}

#[test]
fn exif_turns_a_photo_upright() {
    for code in 1..=8 {
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, 95);
        let exif = [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice(), &[code, 0, 0, 0, 0, 0, 0]].concat();
        encoder.set_exif_metadata(exif).unwrap();
        corner().write_with_encoder(encoder).unwrap();
        let mut upright = corner();
        upright.apply_orientation(Orientation::from_exif(code).unwrap());
        assert_eq!(cut(&decode(&jpeg).unwrap()), cut(&decode(&file(&upright, ImageFormat::Png)).unwrap()), "{code}");
    }
}

#[test]
fn halftone_keeps_the_tone_and_the_threshold_cuts() {
    for grey in [0, 32, 128, 200, 255] {
        let picture = flat([grey, grey, grey, 255]);
        let share = black_share(&picture.to_ink(101, 100, ColorMode::Halftone, 128));
        assert!((share - f64::from(255 - grey) / 255.0).abs() < 0.015, "{grey}: {share}");
        assert_eq!(black_share(&picture.to_ink(9, 9, ColorMode::BlackWhite, 128)), f64::from(grey <= 128));
    }
    let [light, dark] =
        [64, 192].map(|threshold| flat([128, 128, 128, 255]).to_ink(64, 64, ColorMode::Halftone, threshold));
    assert!(black_share(&light) < 0.4 && black_share(&dark) > 0.6);
}

#[test]
fn what_is_transparent_is_paper() {
    assert_eq!(black_share(&flat([0, 0, 0, 0]).to_ink(20, 20, ColorMode::Halftone, 255)), 0.0);
    assert!((black_share(&flat([0, 0, 0, 64]).to_ink(100, 100, ColorMode::Gray, 128)) - 0.25).abs() < 0.015);
}

#[test]
fn shrinking_averages_fine_lines_rather_than_dropping_them() {
    let stripes = (0..300).flat_map(|x| if x % 3 == 0 { [0, 0, 0, 255] } else { [255; 4] }).collect();
    let picture = Picture::from_rgba(300, 1, stripes).unwrap();
    assert!(picture.to_rgba(10, 2, ColorMode::Original).chunks(4).all(|pixel| pixel == [170, 170, 170, 255]));
    assert_eq!(picture.fit(60, 60), (60, 1));
}

#[test]
fn a_bomb_is_refused_by_its_header() {
    let mut bmp = file(&corner(), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice([16_000_u32.to_le_bytes(); 2].as_flattened());
    let mut gif = file(&corner(), ImageFormat::Gif);
    gif[6..10].fill(0x3f);
    let mut jpeg = file(&corner(), ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].fill(0x3f);
    for bytes in [bmp, gif, jpeg] {
        assert_eq!(decode(&bytes), Err(ImageError::TooLarge));
    }
    assert_eq!(decode(b"%PDF-1.7"), Err(ImageError::UnknownFormat));
}

#[test]
fn a_file_cut_short_is_an_error_and_a_damaged_one_never_panics() {
    for format in FORMATS {
        let bytes = file(&corner(), format);
        assert!(decode(&bytes[..bytes.len() - 30]).is_err(), "{format:?}");
        for at in (0..bytes.len().min(700)).step_by(3) {
            let mut damaged = bytes.clone();
            damaged[at] ^= 1 << (at % 5);
            if let Ok(picture) = decode(&damaged) {
                assert_eq!(picture.to_ink(8, 3, ColorMode::Halftone, 128).bits.len(), 3);
            }
        }
    }
}

#[test]
fn embedded_files_are_found_in_each_spelling() {
    for content in [".PNG*****aGk=", "png*****aG\n k", "data:image/png;base64,aGk=", "data:image/svg+xml,h%69"] {
        assert_eq!(embedded_bytes(content), Some(Ok(b"hi".to_vec())), "{content}");
    }
    assert!(matches!(embedded_bytes("png*****?"), Some(Err(ImageError::Damaged(_)))));
    assert_eq!(embedded_bytes("https://example.com/a.png"), None);
    assert!(is_svg(b"\xEF\xBB\xBF<?xml version='1.0'?>\n<svg/>") && !is_svg(b"<html/>"));
}
