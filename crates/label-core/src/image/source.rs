//! The ways a template embeds a file in text.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::ImageError;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The file in `png*****BASE64`, in a data URL, or in bare SVG markup. `None` for any other text,
/// which names a picture that only the host can supply.
pub fn embedded_bytes(content: &str) -> Option<Result<Vec<u8>, ImageError>> {
    let content = content.trim();
    if content.starts_with('<') {
        return Some(Ok(content.into()));
    }
    if content.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
        let (head, data) = content.split_once(',')?;
        return Some(if head.ends_with(";base64") {
            from_base64(data)
        } else {
            Ok(percent_encoding::percent_decode_str(data).collect())
        });
    }
    content.split_once("*****").map(|(_, data)| from_base64(data))
}

fn from_base64(text: &str) -> Result<Vec<u8>, ImageError> {
    // An editor may have wrapped the line.
    BASE64
        .decode(text)
        .or_else(|_| BASE64.decode(text.split_ascii_whitespace().collect::<String>()))
        .map_err(|_| ImageError::Damaged("its text is not base64".into()))
}
