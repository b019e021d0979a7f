//! Whatever is read must not panic, and must come back unchanged from both forms.
#![no_main]

use label_core::wdfx::{read, to_json, to_xml};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(document) = read(&String::from_utf8_lossy(bytes)) else { return };
    let reread = |saved: String| read(&saved).unwrap_or_else(|refusal| panic!("{refusal}\n{saved}"));
    // The first save may add an id, round a length or move what the other form cannot hold.
    let xml = reread(to_xml(&document));
    let json = reread(to_json(&document));
    assert_eq!(xml.elements.len(), document.elements.len());
    assert_eq!(json.elements.len(), document.elements.len());
    assert_eq!(reread(to_xml(&xml)), xml);
    assert_eq!(reread(to_json(&json)), json);
});
