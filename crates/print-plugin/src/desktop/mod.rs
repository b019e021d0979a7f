//! What differs between desktops: where data lives, opening a page, and starting at login.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// This program's path, then its arguments.
fn command_line(args: &[String]) -> std::io::Result<Vec<String>> {
    Ok([&[std::env::current_exe()?.display().to_string()], args].concat())
}
