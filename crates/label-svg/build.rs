//! Caps the module's memory, so that an SVG bomb stops the module and not its host.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg-cdylib=--max-memory={}", 96 << 20);
    }
}
