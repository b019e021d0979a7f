//! The `wasm-bindgen` command, with only the options that wasm-pack passes in our build.
//! The makers' own command wraps the same library, but brings a test runner with TLS that takes minutes to compile.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut bindgen = Bindgen::new();
    let mut out_dir = None;
    let mut arguments = env::args().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
        match argument.as_str() {
            "--version" => {
                println!("wasm-bindgen {}", wasm_bindgen_shared::version());
                return Ok(());
            }
            "--out-dir" => out_dir = Some(value()?),
            "--out-name" => _ = bindgen.out_name(&value()?),
            "--typescript" => _ = bindgen.typescript(true),
            "--target" if value()? == "bundler" => _ = bindgen.bundler(true)?,
            option if option.starts_with('-') => return Err(format!("{option} is not supported").into()),
            input => _ = bindgen.input_path(input),
        }
    }
    Ok(bindgen.generate(out_dir.ok_or("--out-dir is missing")?)?)
}
