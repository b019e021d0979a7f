#![allow(unsafe_code)]

use std::path::PathBuf;
use std::ptr::{null, null_mut};
use std::{env, io};

use windows_sys::Win32::Foundation::{ERROR_FILE_NOT_FOUND, ERROR_SUCCESS};
use windows_sys::Win32::System::Registry::{
    HKEY_CURRENT_USER, REG_SZ, RRF_RT_REG_SZ, RegDeleteKeyValueW, RegGetValueW, RegSetKeyValueW,
};
use windows_sys::Win32::UI::Shell::ShellExecuteW;
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW, SW_SHOWNORMAL};

const RUN_KEY: &str = r"Software\Microsoft\Windows\CurrentVersion\Run";
const NAME: &str = "Tagstock print plugin";

/// UTF-16 with a closing zero.
pub fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

pub fn default_data_dir() -> PathBuf {
    env::var_os("LOCALAPPDATA").map(PathBuf::from).or_else(env::home_dir).unwrap_or_default().join("tagstock-plugin")
}

pub fn open_in_browser(url: &str) {
    // SAFETY: both strings end in a zero and outlive the call.
    unsafe { ShellExecuteW(null_mut(), wide("open").as_ptr(), wide(url).as_ptr(), null(), null(), SW_SHOWNORMAL) };
}

/// After a double-click there is no console to read an error in.
pub fn alert(message: &str) {
    // SAFETY: both strings end in a zero and outlive the call.
    unsafe { MessageBoxW(null_mut(), wide(message).as_ptr(), wide(NAME).as_ptr(), MB_ICONERROR) };
}

pub fn starts_at_login() -> bool {
    let key = wide(RUN_KEY);
    let name = wide(NAME);
    // SAFETY: both strings end in a zero, and nothing is asked back.
    let result = unsafe {
        RegGetValueW(HKEY_CURRENT_USER, key.as_ptr(), name.as_ptr(), RRF_RT_REG_SZ, null_mut(), null_mut(), null_mut())
    };
    result == ERROR_SUCCESS
}

/// With arguments it starts at login; without, it does not.
pub fn set_start_at_login(args: Option<&[String]>) -> io::Result<()> {
    let key = wide(RUN_KEY);
    let name = wide(NAME);
    let result = match args {
        Some(args) => {
            let line = wide(&format!("\"{}\"", super::command_line(args)?.join("\" \"")));
            let size = line.len() as u32 * 2;
            // SAFETY: all strings end in a zero, and the value has `size` bytes.
            unsafe {
                RegSetKeyValueW(HKEY_CURRENT_USER, key.as_ptr(), name.as_ptr(), REG_SZ, line.as_ptr().cast(), size)
            }
        }
        // SAFETY: both strings end in a zero.
        None => unsafe { RegDeleteKeyValueW(HKEY_CURRENT_USER, key.as_ptr(), name.as_ptr()) },
    };
    match result {
        ERROR_SUCCESS | ERROR_FILE_NOT_FOUND => Ok(()),
        code => Err(io::Error::from_raw_os_error(code as i32)),
    }
}
