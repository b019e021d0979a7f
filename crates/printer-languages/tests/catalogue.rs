//! Finding a model by the name that a system gives its printer.

use printer_languages::Model;

#[test]
fn a_drivers_name_tells_the_model() {
    for (name, id) in [
        ("Brother QL-820NWB", Some("QL-820NWB")),
        ("Brother_PT_P900W", Some("PT-P900W")),
        ("DYMO LabelWriter 550 Turbo (Copy 1)", Some("LabelWriter 550 Turbo")),
        ("ZDesigner ZD421-203dpi ZPL", Some("ZD421")),
        ("ZDesigner ZD621R-300dpi ZPL", Some("ZD621R-300")),
        ("NIIMBOT B21S", Some("B21S")),
        ("Office B1", None),
        ("/dev/usb/lp0", None),
    ] {
        assert_eq!(Model::mentioned_in(name).map(|model| model.id), id, "{name}");
    }
}
