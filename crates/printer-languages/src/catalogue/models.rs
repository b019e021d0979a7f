use super::{Family, Model, Niimbot, Ql, Sequence};
use crate::Language::{self, Cpcl, Escpos, Tspl, Zpl};

/// Every model, by maker. Saved printers name these ids, so none may change or go.
pub static MODELS: &[Model] = &[
    ql("QL-500", 720, Ql { has_cutter: false, ..QL_EARLY }),
    ql("QL-550", 720, QL_EARLY),
    ql("QL-560", 720, QL_EARLY),
    ql("QL-570", 720, Ql { has_modes: false, ..QL }),
    ql("QL-580N", 720, QL),
    ql("QL-600", 720, QL),
    ql("QL-650TD", 720, Ql { least_rows: 295, ..QL }),
    ql("QL-700", 720, Ql { has_modes: false, ..QL }),
    ql("QL-710W", 720, QL),
    ql("QL-720NW", 720, QL),
    ql("QL-800", 720, QL_800),
    ql("QL-810W", 720, QL_800),
    ql("QL-820NWB", 720, QL_800),
    ql("QL-1050", 1296, QL_WIDE),
    ql("QL-1060N", 1296, QL_WIDE),
    ql("QL-1100", 1296, QL_WIDE),
    ql("QL-1110NWB", 1296, QL_WIDE),
    ql("QL-1115NWB", 1296, QL_WIDE),
    ptouch("PT-P700", 180.0, 128),
    ptouch("PT-P710BT", 180.0, 128),
    ptouch("PT-P750W", 180.0, 128),
    ptouch("PT-E550W", 180.0, 128),
    ptouch("PT-P900", 360.0, 560),
    ptouch("PT-P900W", 360.0, 560),
    ptouch("PT-P910BT", 360.0, 560),
    ptouch("PT-P950NW", 360.0, 560),
    dymo("LabelWriter 450", 672, Family::LabelWriter450),
    dymo("LabelWriter 450 Turbo", 672, Family::LabelWriter450),
    dymo("LabelWriter 4XL", 1248, Family::LabelWriter450),
    dymo("LabelWriter 550", 672, Family::LabelWriter550),
    dymo("LabelWriter 550 Turbo", 672, Family::LabelWriter550),
    dymo("LabelWriter 5XL", 1248, Family::LabelWriter550),
    niimbot("B1", 384, &[4096], Sequence::B1, 5),
    niimbot("B21", 384, &[768], Sequence::B21, 5),
    niimbot("B21S", 384, &[776, 777], Sequence::D110, 5),
    niimbot("B21_C2B", 384, &[771, 775], Sequence::B1, 5),
    niimbot("D110", 96, &[2304, 2305], Sequence::D110, 3),
    niimbot("D110_M", 96, &[2320], Sequence::B1, 5),
    niimbot("D101", 192, &[2560], Sequence::B1, 3),
    general("Zebra", "ZD220", Zpl, 203.0, 832),
    general("Zebra", "ZD230", Zpl, 203.0, 832),
    general("Zebra", "ZD888", Zpl, 203.0, 832),
    general("Zebra", "ZD411", Zpl, 203.0, 448),
    general("Zebra", "ZD421", Zpl, 203.0, 832),
    general("Zebra", "ZD421-300", Zpl, 300.0, 1228),
    general("Zebra", "ZD621", Zpl, 203.0, 832),
    general("Zebra", "ZD621-300", Zpl, 300.0, 1228),
    general("Zebra", "GK420", Zpl, 203.0, 832),
    general("Zebra", "GX430", Zpl, 300.0, 1228),
    general("Zebra", "ZT231", Zpl, 203.0, 832),
    general("Zebra", "ZT411", Zpl, 203.0, 832),
    general("Zebra", "ZT411-300", Zpl, 300.0, 1228),
    zebra_rfid("ZD500R", 203.0, 832),
    zebra_rfid("ZD611R", 203.0, 448),
    zebra_rfid("ZD621R", 203.0, 832),
    zebra_rfid("ZD621R-300", 300.0, 1228),
    zebra_rfid("ZT411R", 203.0, 832),
    zebra_rfid("ZT411R-300", 300.0, 1228),
    general("Zebra", "ZQ320", Cpcl, 203.0, 576),
    general("Zebra", "ZQ520", Cpcl, 203.0, 832),
    general("TSC", "TE200", Tspl, 203.0, 864),
    general("TSC", "TE210", Tspl, 203.0, 864),
    general("TSC", "TE244", Tspl, 203.0, 864),
    general("TSC", "TE300", Tspl, 300.0, 1248),
    general("TSC", "TE344", Tspl, 300.0, 1248),
    general("TSC", "TTP-244 Pro", Tspl, 203.0, 864),
    general("TSC", "TTP-345", Tspl, 300.0, 1248),
    general("TSC", "DA210", Tspl, 203.0, 864),
    general("TSC", "TDP-225", Tspl, 203.0, 432),
    general("Xprinter", "XP-235B", Tspl, 203.0, 448),
    general("Xprinter", "XP-365B", Tspl, 203.0, 608),
    general("Xprinter", "XP-420B", Tspl, 203.0, 864),
    general("Xprinter", "XP-470B", Tspl, 203.0, 864),
    general("Gprinter", "GP-2120TU", Tspl, 203.0, 448),
    general("Gprinter", "GP-3120TU", Tspl, 203.0, 608),
    general("Gprinter", "GP-1324D", Tspl, 203.0, 832),
    general("HPRT", "HM-A300", Cpcl, 203.0, 576),
    general("Epson", "TM-T20", Escpos, 203.0, 576),
    general("Epson", "TM-T88", Escpos, 180.0, 512),
];

const QL: Ql = Ql { least_rows: 150, has_modes: true, has_cutter: true, has_red: false, extra_lead: 0 };
const QL_EARLY: Ql = Ql { least_rows: 295, has_modes: false, ..QL };
const QL_800: Ql = Ql { has_red: true, ..QL };
const QL_WIDE: Ql = Ql { least_rows: 301, extra_lead: 44, ..QL };

const fn ql(id: &'static str, head_dots: u32, traits: Ql) -> Model {
    Model { id, maker: "Brother", dpi: 300.0, head_dots, family: Family::Ql(traits) }
}

const fn ptouch(id: &'static str, dpi: f64, head_dots: u32) -> Model {
    Model { id, maker: "Brother", dpi, head_dots, family: Family::Ptouch }
}

const fn dymo(id: &'static str, head_dots: u32, family: Family) -> Model {
    Model { id, maker: "DYMO", dpi: 300.0, head_dots, family }
}

const fn niimbot(id: &'static str, head_dots: u32, ids: &'static [u16], sequence: Sequence, most_density: u8) -> Model {
    let traits = Niimbot { ids, sequence, usual_density: most_density.div_ceil(2), most_density };
    Model { id, maker: "NIIMBOT", dpi: 203.0, head_dots, family: Family::Niimbot(traits) }
}

const fn general(maker: &'static str, id: &'static str, language: Language, dpi: f64, head_dots: u32) -> Model {
    Model { id, maker, dpi, head_dots, family: Family::General { language, has_rfid: false } }
}

const fn zebra_rfid(id: &'static str, dpi: f64, head_dots: u32) -> Model {
    Model { id, maker: "Zebra", dpi, head_dots, family: Family::General { language: Zpl, has_rfid: true } }
}
