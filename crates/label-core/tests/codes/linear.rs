use label_core::codes::Symbology::{self, *};
use label_core::codes::{Barcode, CodeError, encode_barcode};

use crate::zint::{for_all, picture, zint};

fn encode(content: &str, symbology: Symbology) -> Barcode {
    encode_barcode(content, symbology, false).unwrap()
}

#[test]
fn bars_equal_zints() {
    for (symbology, name, contents) in [
        (Ean13, "EANX", "[0-9]{12}"),
        (Ean8, "EANX", "[0-9]{7}"),
        (UpcA, "UPCA", "[0-9]{11}"),
        (UpcE, "UPCE", "[01][0-9]{2}[3-9][1-9]{2}[0-9]"),
        (Isbn, "EANX", "97[89][0-9]{9}"),
        (Code39, "CODE39", "[-0-9A-Z. $/+%]{1,40}"),
        (Code39Extended, "EXCODE39", "[\\x00-\\x7f]{1,40}"),
        (Code93, "CODE93", "[\\x00-\\x7f]{1,40}"),
        (Codabar, "CODABAR", "[A-D][-0-9$:/.+]{1,20}[A-D]"),
        (Itf, "C25INTER", "[0-9]{1,30}"),
        (Itf14, "ITF14", "[0-9]{1,13}"),
        (ChinaPost, "C25LOGIC", "[0-9]{1,20}"),
        (Matrix25, "C25STANDARD", "[0-9]{1,20}"),
        (Industrial25, "C25IND", "[0-9]{1,20}"),
        (Code128, "CODE128", "([0-9]{2}){2,12}|[a-z][A-Za-z -/]{1,20}"),
        (Gs1128, "GS1_128", "\\[17\\]2[0-9]0[1-9]1[0-9]\\[10\\]([0-9]{2}){1,5}\\[21\\]([0-9]{2}){1,5}"),
    ] {
        for_all(30, contents, |content| {
            assert_eq!(Some(picture(&encode(&content, symbology).modules)), zint(name, &content, &[]), "{symbology:?}");
        });
    }
}

#[test]
fn code_128_is_never_longer_than_zints() {
    for_all(150, "([0-9]{1,7}|[A-Z]{1,2}|[a-z]{1,2}|[\\x01-\\x1f]{1,2}){1,7}", |content| {
        assert!(encode(&content, Code128).modules.width() <= zint("CODE128", &content, &[]).unwrap()[0].len());
    });
}

#[test]
fn text_shows_what_a_scanner_will_read() {
    for (symbology, content, text) in [
        (Ean13, "690123456789", "6901234567892"),
        (Ean13, "6901234567892", "6901234567892"),
        (Ean13, "12345", "0000000123457"),
        (Ean8, "6901234", "69012341"),
        (UpcE, "123456", "01234565"),
        (Isbn, "0-8044-2957-x", "9780804429573"),
        (Itf, "123", "0123"),
        (Code39, "*AB-1*", "*AB-1*"),
        (Codabar, "123", "A123A"),
        (Codabar, "b123d", "B123D"),
        (Gs1128, "(10)012345678", "(10)012345678"),
    ] {
        assert_eq!(encode(content, symbology).text, text);
    }
    assert_eq!(encode("978012345678", Isbn).caption.unwrap(), "ISBN-978-0-123-45678-6");
    assert_eq!(encode_barcode("AB", Code39, true).unwrap().text, "AB");
    assert_eq!(encode_barcode("A12B", Codabar, true).unwrap().text, "12");
}

#[test]
fn what_a_symbology_cannot_hold_is_refused() {
    for (symbology, content, error) in [
        (Code128, "", CodeError::Empty),
        (Code128, "资产1", CodeError::Character('资')),
        (Code128, &"1".repeat(257), CodeError::TooLong),
        (Code39, "ab", CodeError::Character('a')),
        (Code39, "A*B", CodeError::Character('*')),
        (Codabar, "A12", CodeError::Character('A')),
        (Itf, "12 3", CodeError::Character(' ')),
        (Ean13, "6901234567891", CodeError::CheckDigit('2')),
        (Ean13, "69012345678920", CodeError::Length(13)),
        (Isbn, "0804429571", CodeError::CheckDigit('X')),
        (Gs1128, "(01)06901234567891", CodeError::CheckDigit('2')),
        (Gs1128, "(17) 26 01", CodeError::Format("(17) takes 6 digits".into())),
        (Gs1128, "(17)2601", CodeError::Format("(17) takes 6 digits".into())),
        (Gs1128, "(10)(21)1", CodeError::Format("(10) has no value".into())),
    ] {
        assert_eq!(encode_barcode(content, symbology, false), Err(error), "{content}");
    }
}

#[test]
fn no_content_panics() {
    for_all(2000, "[0-9]{0,15}|[-()\\[\\]0-9AX* ]{0,16}|(\\([0-9]{2,4}\\)[0-9]{0,7}){1,2}|.{0,8}", |content| {
        for symbology in (20..=35).filter_map(Symbology::from_number) {
            if let Ok(Barcode { modules, .. }) = encode_barcode(&content, symbology, false) {
                assert!(modules.get(0, 0) && modules.get(modules.width() - 1, 0));
            }
        }
    });
}
