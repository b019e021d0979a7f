//! Status replies as the makers' manuals describe them.

use printer_languages::Backlog::{Busy, Idle, Labels};
use printer_languages::Condition::{CoverOpen, Error, Jam, PaperOut, Paused, RibbonOut, Temperature};
use printer_languages::Language::{Cpcl, Escpos, Tspl, Zpl};
use printer_languages::{Reading, StatusReader};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const IDLE: [&str; 2] = ["030,0,0,1245,000,0,0,0,000,0,0,0", "000,0,0,0,0,2,4,0,00000000,1,000"];

fn host_status([first, second]: [&str; 2]) -> Vec<u8> {
    format!("\x02{first}\x03\r\n\x02{second}\x03\r\n\x021234,0\x03\r\n").into_bytes()
}

#[test]
fn zpl_names_its_condition_and_counts_formats_and_the_running_batch() {
    for (lines, condition, count) in [
        (IDLE, None, 0),
        (["030,1,1,1245,003,0,0,0,000,0,0,0", "000,0,0,0,0,2,4,0,00000001,1,000"], Some(PaperOut), 4),
        (["030,0,1,1245,000,0,0,0,000,0,0,0", IDLE[1]], Some(Paused), 0),
        (["030,0,0,1245,000,0,0,0,000,0,0,1", IDLE[1]], Some(Temperature), 0),
        ([IDLE[0], "000,0,1,0,0,2,4,0,00000000,1,000"], Some(CoverOpen), 0),
        ([IDLE[0], "001,0,0,1,1,2,4,0,00000000,1,000"], Some(RibbonOut), 0),
        ([IDLE[0], "000,0,0,1,0,2,4,0,00000000,1,000"], None, 0),
        (["030,0,0,1245,???,0,0,0,000,0,0,0", IDLE[1]], None, u32::MAX),
    ] {
        let reading = StatusReader::new(Zpl).feed(&host_status(lines));
        assert_eq!(reading, Some(Reading { condition, backlog: Labels(count) }), "{lines:?}");
    }
}

#[test]
fn zpl_names_the_fault_that_keeps_it_silent() {
    for (errors, condition) in [
        ("0 00000000 00000000", None),
        ("1 00000000 00000001", Some(PaperOut)),
        ("1 00000000 00000005", Some(CoverOpen)),
        ("1 00000000 00000008", Some(Error)),
    ] {
        let answer = format!("\x02\r\n PRINTER STATUS\r\n ERRORS:  {errors}\r\n WARNINGS: 1 00000000 00000002\r\n\x03");
        assert_eq!(StatusReader::fault_in(answer.as_bytes()), condition, "{errors}");
    }
    assert_eq!(StatusReader::fault_in(b"ERRORS: 1 00000000 0000"), None);
}

#[test]
fn one_byte_replies() {
    for (language, byte, condition, backlog) in [
        (Tspl, 0x00, None, Idle),
        (Tspl, 0x20, None, Busy),
        (Tspl, 0x05, Some(CoverOpen), Idle),
        (Tspl, 0x02, Some(Jam), Idle),
        (Tspl, 0x14, Some(PaperOut), Idle),
        (Tspl, 0x08, Some(RibbonOut), Idle),
        (Tspl, 0x10, Some(Paused), Idle),
        (Tspl, 0x80, Some(Error), Idle),
        (Cpcl, 0x19, None, Busy),
        (Cpcl, 0x02, Some(PaperOut), Idle),
        (Escpos, 0x12, None, Labels(0)),
        (Escpos, 0x32, Some(PaperOut), Labels(0)),
        (Escpos, 0x16, Some(CoverOpen), Labels(0)),
    ] {
        assert_eq!(StatusReader::new(language).feed(&[byte]), Some(Reading { condition, backlog }), "{byte:#x}");
    }
}

#[test]
fn escpos_counts_the_marks_that_are_not_yet_answered() {
    let mut reader = StatusReader::new(Escpos);
    (0..3).for_each(|_| reader.mark(&mut Vec::new()));
    assert_eq!(reader.feed(&[0x12]).unwrap().backlog, Labels(3));
    assert!(!reader.can_count());
    // The second says that the paper is near its end; XON and XOFF are no answers.
    assert_eq!(reader.feed(&[0x00, 0x03, 0x11, 0x13, 0x12]).unwrap().backlog, Labels(1));
    assert!(reader.can_count());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_zpl_reply_is_read_after_noise_and_in_any_pieces(noise: Vec<u8>, piece in 1..40_usize) {
        let mut reader = StatusReader::new(Zpl);
        reader.feed(&noise);
        let readings: Vec<_> = host_status(IDLE).chunks(piece).filter_map(|bytes| reader.feed(bytes)).collect();
        prop_assert_eq!(readings, [Reading { condition: None, backlog: Labels(0) }]);
    }
}

#[test]
fn only_a_tag_that_holds_the_epc_and_has_a_tid_is_good() {
    const EPC: &str = "3414257BF40000000000162E";
    let report = |tid: &str, epc: &str| format!("TID[{tid}]\r\nEPC[{epc}]\r\n").into_bytes();
    let bytes = [
        report("e2801160", &EPC.to_lowercase()),
        host_status(IDLE),
        report("", EPC),
        report("00000000", EPC),
        report("E2801160", "3414257BF40000000000162F"),
        report("E2801160", ""),
        format!("EPC[{EPC}]\r\n").into_bytes(),
    ];
    let mut reader = StatusReader::new(Zpl);
    assert_eq!(bytes.concat().chunks(5).filter_map(|piece| reader.feed(piece)).count(), 1);
    let tids: Vec<_> = reader.take_tags().iter().map(|tag| tag.tid_if_holding(EPC.parse().unwrap())).collect();
    assert_eq!(tids, [Some("E2801160".into()), None, None, None, None, None]);
}
