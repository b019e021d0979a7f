use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs, io};

const MAC: bool = cfg!(target_os = "macos");

fn folder(variable: &str, linux: &str, mac: &str) -> PathBuf {
    let chosen = env::var_os(variable).filter(|dir| !MAC && !dir.is_empty());
    chosen.map_or_else(|| env::home_dir().unwrap_or_default().join(if MAC { mac } else { linux }), PathBuf::from)
}

pub fn default_data_dir() -> PathBuf {
    folder("XDG_DATA_HOME", ".local/share", "Library/Application Support").join("tagstock-plugin")
}

pub fn open_in_browser(url: &str) {
    let mut opener = Command::new(if MAC { "open" } else { "xdg-open" });
    opener.arg(url).stdout(Stdio::null()).stderr(Stdio::null());
    // With no desktop there is no opener, and the address is on standard output.
    std::thread::spawn(move || opener.status());
}

/// Standard error is enough here.
pub fn alert(_message: &str) {}

fn login_file() -> PathBuf {
    let name = if MAC { "tagstock-plugin.plist" } else { "autostart/tagstock-plugin.desktop" };
    folder("XDG_CONFIG_HOME", ".config", "Library/LaunchAgents").join(name)
}

pub fn starts_at_login() -> bool {
    login_file().exists()
}

/// With arguments it starts at login; without, it does not.
pub fn set_start_at_login(args: Option<&[String]>) -> io::Result<()> {
    let path = login_file();
    let Some(args) = args else { return if path.exists() { fs::remove_file(path) } else { Ok(()) } };
    let words = super::command_line(args)?;
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, if MAC { launch_agent(&words) } else { desktop_entry(&words) })
}

fn desktop_entry(words: &[String]) -> String {
    // A word is unescaped twice: as a value of the file, then as a quoted argument.
    let escape = |c: char| match c {
        '\\' => r"\\\\".into(),
        '"' | '`' | '$' => format!(r"\\{c}"),
        '%' => "%%".into(),
        '\n' => r"\n".into(),
        _ => c.to_string(),
    };
    let quoted: Vec<String> =
        words.iter().map(|word| format!("\"{}\"", word.chars().map(escape).collect::<String>())).collect();
    format!(
        "[Desktop Entry]\nType=Application\nName=Tagstock print plugin\nExec={}\nTerminal=false\n",
        quoted.join(" ")
    )
}

fn launch_agent(words: &[String]) -> String {
    let element = |word: &String| format!("<string>{}</string>", word.replace('&', "&amp;").replace('<', "&lt;"));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n\
         <key>Label</key><string>tagstock-plugin</string>\n<key>RunAtLoad</key><true/>\n\
         <key>ProgramArguments</key><array>{}</array>\n</dict></plist>\n",
        words.iter().map(element).collect::<String>()
    )
}
