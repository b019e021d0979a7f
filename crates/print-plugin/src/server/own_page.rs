//! The plugin's own page, and the calls that only it may make.

use std::io::Read;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::http::Response;
use super::{Plugin, read_json, success};
use crate::desktop;
use crate::error::{Answer, ErrorCode};

#[derive(Deserialize)]
struct Permission {
    origin: String,
    allowed: bool,
}

pub fn file(path: &str) -> Answer<Response> {
    let (kind, text) = match path {
        "/" | "/allow" | "/bridge" => ("text/html", include_str!("../../pages/index.html")),
        "/page.js" => ("text/javascript", include_str!("../../pages/page.js")),
        "/page.css" => ("text/css", include_str!("../../pages/page.css")),
        _ => return Err(ErrorCode::UnknownCall.because("There is no such page; calls are made with POST")),
    };
    let mut response = Response::new(200, &format!("{kind}; charset=utf-8"), text);
    // In a frame, a site could lure a click onto Allow.
    response.headers.push(("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'".into()));
    Ok(response)
}

pub fn call(plugin: &Plugin, path: &str, body: &mut dyn Read) -> Answer<Response> {
    match path {
        "/own/state" => {}
        "/own/site" => {
            let Permission { origin, allowed } = read_json(body)?;
            plugin.sites.set(&origin, allowed)?;
        }
        "/own/start-at-login" => desktop::set_start_at_login(read_json::<bool>(body)?.then_some(&plugin.at_login))?,
        "/own/quit" => {
            // Exit once the answer has been sent. The journal is on disk at all times, so nothing needs saving.
            std::thread::spawn(|| {
                std::thread::sleep(Duration::from_millis(200));
                std::process::exit(0);
            });
        }
        _ => return Err(ErrorCode::UnknownCall.because(format!("This plugin has no call {path}"))),
    }
    success(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "sites": plugin.sites.saved(),
        "sitesForThisRun": plugin.sites.for_this_run(),
        "startsAtLogin": desktop::starts_at_login(),
    }))
}
