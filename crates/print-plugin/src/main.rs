//! The print plugin: it takes finished labels from an allowed site over loopback HTTP and gets each onto paper once.
//!
//! A label is in the journal before its first byte leaves, and is sent again only after the user has said that it
//! did not come out. docs/printers.md describes the protocol.

// Started by double-click or at login, it shows its page rather than a console.
#![cfg_attr(windows, windows_subsystem = "windows")]

mod desktop;
mod error;
mod jobs;
mod links;
mod options;
mod printers;
mod server;
mod sites;
mod store;
mod test_label;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::process::ExitCode;
use std::sync::Arc;

use options::{Command, Options};

fn main() -> ExitCode {
    let result = options::parse(std::env::args().skip(1)).and_then(|command| match command {
        Command::Print(text) => writeln!(io::stdout(), "{text}").map_err(|error| error.to_string()),
        Command::StartAtLogin(on, options) => {
            desktop::set_start_at_login(on.then(|| options.at_login()).as_deref()).map_err(|error| error.to_string())
        }
        Command::Serve(options) => serve(&options),
    });
    let Err(message) = result else { return ExitCode::SUCCESS };
    eprintln!("tagstock-plugin: {message}");
    if std::env::args().len() == 1 {
        desktop::alert(&message);
    }
    ExitCode::FAILURE
}

fn serve(options: &Options) -> Result<(), String> {
    let dir = &options.data_dir;
    let in_dir = |error: io::Error| format!("cannot use the folder {}: {error}", dir.display());
    let Some(_lock) = store::lock(dir).map_err(in_dir)? else {
        if options.open_page {
            desktop::open_in_browser(&format!("http://127.0.0.1:{}", options.port));
            return Ok(());
        }
        return Err(format!("another print plugin is already running with the folder {}", dir.display()));
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, options.port)).map_err(|error| {
        format!("cannot listen on port {}: {error}. Is a print plugin already running?", options.port)
    })?;
    let port = listener.local_addr().map_err(|error| error.to_string())?.port();
    let printers = Arc::new(printers::Printers::load(dir, options.discovery).map_err(in_dir)?);
    let plugin = server::Plugin {
        port,
        at_login: options.at_login(),
        sites: sites::Sites::load(dir, options.allow.clone()).map_err(in_dir)?,
        jobs: jobs::Jobs::load(dir, printers.clone(), options.status_timeout).map_err(in_dir)?,
        printers,
    };
    let address = format!("http://127.0.0.1:{port}");
    // Standard output may be closed, which is no reason to stop.
    let _ = writeln!(io::stdout(), "Tagstock print plugin listening on {address}");
    if options.open_page {
        desktop::open_in_browser(&address);
    }
    if options.exit_with_stdin {
        std::thread::spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            std::process::exit(0);
        });
    }
    server::run(&listener, &plugin);
    Ok(())
}
