use std::path::PathBuf;
use std::time::Duration;

use crate::{desktop, server, sites};

const USAGE: &str = "Usage: tagstock-plugin [OPTIONS]

Prints labels for the Tagstock sites that you allow. With no options it also opens its page in the browser.

  --port N                 The port on 127.0.0.1 (default 19216; 0 takes a free one)
  --data-dir DIR           Where allowed sites, printers and the job journal are kept
  --allow ORIGIN           Allow a site for this run, such as http://192.168.1.5:8080; may be repeated
  --status-timeout MS      How long a printer may take to answer a status query (default 3000)
  --no-discovery           List only saved printers, not those found on this computer
  --exit-with-stdin        Stop when standard input closes, that is, with the program that started it
  --start-at-login on|off  Set whether it starts at login, with this port and folder, and exit
  --typescript             Print the types of its calls and answers, and exit
  --version, --help";

pub struct Options {
    pub port: u16,
    pub data_dir: PathBuf,
    pub allow: Vec<String>,
    pub status_timeout: Duration,
    pub discovery: bool,
    pub exit_with_stdin: bool,
    pub open_page: bool,
}

impl Options {
    /// The arguments that start this same plugin at login.
    pub fn at_login(&self) -> Vec<String> {
        let dir = std::path::absolute(&self.data_dir).unwrap_or_else(|_| self.data_dir.clone());
        // Collecting drops a trailing backslash, which on Windows would escape the closing quote.
        let dir: PathBuf = dir.components().collect();
        vec!["--port".into(), self.port.to_string(), "--data-dir".into(), dir.display().to_string()]
    }
}

pub enum Command {
    Serve(Options),
    StartAtLogin(bool, Options),
    Print(String),
}

pub fn parse(mut args: impl Iterator<Item = String>) -> Result<Command, String> {
    let mut options = Options {
        port: 19216,
        data_dir: desktop::default_data_dir(),
        allow: Vec::new(),
        status_timeout: Duration::from_secs(3),
        discovery: true,
        exit_with_stdin: false,
        open_page: true,
    };
    let mut start_at_login = None;
    while let Some(arg) = args.next() {
        options.open_page = false;
        let (flag, attached) = arg.split_once('=').map_or((&*arg, None), |(flag, value)| (flag, Some(value)));
        let mut value = || attached.map(String::from).or_else(|| args.next()).ok_or(format!("{flag} needs a value"));
        let takes = |what: &str| format!("{flag} takes {what}");
        match flag {
            "--port" => options.port = value()?.parse().map_err(|_| takes("a number from 0 to 65535"))?,
            "--data-dir" => options.data_dir = value()?.into(),
            "--allow" => options.allow.push(sites::origin(&value()?).map_err(|error| error.message)?),
            "--status-timeout" => {
                let millis = value()?.parse().ok().filter(|millis| (50..=600_000).contains(millis));
                options.status_timeout = Duration::from_millis(millis.ok_or(takes("50 to 600000 milliseconds"))?);
            }
            "--no-discovery" => options.discovery = false,
            "--exit-with-stdin" => options.exit_with_stdin = true,
            "--start-at-login" => match &*value()? {
                "on" => start_at_login = Some(true),
                "off" => start_at_login = Some(false),
                _ => return Err(takes("on or off")),
            },
            "--typescript" => return Ok(Command::Print(server::typescript::declarations())),
            "--version" => return Ok(Command::Print(env!("CARGO_PKG_VERSION").into())),
            "--help" | "-h" => return Ok(Command::Print(USAGE.into())),
            _ => return Err(format!("there is no option {flag}; see --help")),
        }
    }
    Ok(match start_at_login {
        Some(on) => Command::StartAtLogin(on, options),
        None => Command::Serve(options),
    })
}
