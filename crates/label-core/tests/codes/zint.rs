use std::process::Command;

use label_core::codes::{MatrixKind, Modules, Room, encode_matrix};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// Rows of `0` and `1`, without the light modules that end them.
pub type Picture = Vec<String>;

pub const ROOM: Room = Room { width: 400, height: 400, zone: 0 };

/// What zint draws, or `None` where it refuses.
pub fn zint(symbology: &str, content: &str, flags: &[String]) -> Option<Picture> {
    let escaped: String = content
        .chars()
        .map(|c| if c.is_ascii_control() || c == '\\' { format!("\\x{:02X}", c as u8) } else { c.into() })
        .collect();
    let mut command = Command::new("zint");
    command.args(["-b", symbology, "--dump", "--esc", &format!("--data={escaped}")]).args(flags);
    let dump = String::from_utf8(command.output().expect("zint is installed").stdout).unwrap();
    let row = |line: &str| {
        let bits: String = line.chars().filter_map(|c| c.to_digit(16)).map(|digit| format!("{digit:04b}")).collect();
        bits.trim_end_matches('0').to_owned()
    };
    (!dump.is_empty()).then(|| dump.lines().map(row).collect())
}

pub fn picture(modules: &Modules) -> Picture {
    let row = |y| (0..modules.width()).map(|x| if modules.get(x, y) { '1' } else { '0' }).collect::<String>();
    (0..modules.height()).map(|y| row(y).trim_end_matches('0').to_owned()).collect()
}

pub fn ours(content: &str, kind: MatrixKind) -> Option<Picture> {
    encode_matrix(content, kind, ROOM).ok().map(|code| picture(&code.modules))
}

/// Runs `check` on the same `cases` values every time.
pub fn for_all<S: Strategy>(cases: u32, values: S, check: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 300, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&values, |value| {
        check(value);
        Ok(())
    });
    outcome.unwrap();
}
