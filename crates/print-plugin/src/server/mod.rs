//! Decides who is calling, and what they may call.

mod calls;
mod http;
mod own_page;
pub mod typescript;

use std::io::Read;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use ts_rs::TS;

use crate::error::{Answer, ErrorCode, Refusal};
use crate::jobs::Jobs;
use crate::printers::Printers;
use crate::sites::Sites;
use http::{Request, Response};

const PROTOCOL: u32 = 3;
const MAX_CONNECTIONS: usize = 256;
const MAX_JSON: u64 = 64 * 1024;

/// The answer to a call that worked. Its `statusCode` is 0.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Success<T> {
    status_code: u8,
    result_info: T,
}

/// The answer to a call that was refused.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Failure {
    status_code: u8,
    error: ErrorCode,
    message: String,
}

#[derive(Serialize, TS)]
struct PluginInfo {
    version: &'static str,
    protocol: u32,
    /// Such as `windows-amd64`, `linux-amd64` or `linux-arm64`.
    platform: String,
    /// Whether the user has allowed the site that asks.
    allowed: bool,
}

pub struct Plugin {
    pub port: u16,
    /// The arguments that start this plugin at login.
    pub at_login: Vec<String>,
    pub sites: Sites,
    pub printers: Arc<Printers>,
    pub jobs: Jobs,
}

pub fn run(listener: &TcpListener, plugin: &Plugin) {
    let open = &AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for stream in listener.incoming().flatten().filter(|_| open.load(Ordering::Relaxed) < MAX_CONNECTIONS) {
            open.fetch_add(1, Ordering::Relaxed);
            scope.spawn(move || {
                // A broken connection needs no handling here, because the caller repeats its call.
                let _ = http::serve(&stream, |request, body| plugin.answer(request, body));
                open.fetch_sub(1, Ordering::Relaxed);
            });
        }
    });
}

impl Plugin {
    fn answer(&self, request: &Request, body: &mut dyn Read) -> Response {
        let mut response = self.route(request, body).unwrap_or_else(|Refusal { code, message }| {
            let failure = Failure { status_code: code as u8, error: code, message };
            Response::new(code.http_status(), "application/json", json!(failure).to_string())
        });
        // Any site may read that it is not allowed, so that it can show the way to allow it.
        let for_sites = request.path == "/check" || request.path.starts_with("/v1/");
        if let Some(origin) = request.header("origin").filter(|_| for_sites) {
            response.headers.push(("Access-Control-Allow-Origin", origin.into()));
            if request.method == "OPTIONS" {
                response.headers.push(("Access-Control-Allow-Headers", "content-type".into()));
                response.headers.push(("Access-Control-Allow-Private-Network", "true".into()));
            }
        }
        response
    }

    fn route(&self, request: &Request, body: &mut dyn Read) -> Answer<Response> {
        // A site that points its own name at 127.0.0.1 would otherwise count as the plugin's own page.
        let host = request.header("host").unwrap_or("");
        if !["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port)) {
            return Err(ErrorCode::NotAllowed.because(format!("Call the plugin at http://127.0.0.1:{}", self.port)));
        }
        let origin = request.header("origin");
        let from_own_page = origin == Some(&format!("http://{host}"));
        // The bridge page carries a site's calls, and says whose they are.
        let site = if from_own_page { request.header("x-tagstock-site") } else { origin };
        let allowed = site.filter(|site| self.sites.allows(site));
        match (&*request.method, &*request.path) {
            ("OPTIONS", _) => Ok(Response::new(200, "text/plain", "")),
            ("GET" | "POST", "/check") => success(PluginInfo {
                version: env!("CARGO_PKG_VERSION"),
                protocol: PROTOCOL,
                platform: platform(),
                allowed: allowed.is_some(),
            }),
            ("GET", path) => own_page::file(path),
            ("POST", path) if path.starts_with("/own/") && from_own_page && site.is_none() => {
                own_page::call(self, path, body)
            }
            ("POST", _) => match allowed {
                Some(site) => calls::call(self, site, request, body),
                None => Err(ErrorCode::NotAllowed.because("This site has not been allowed to use the print plugin")),
            },
            (method, _) => Err(ErrorCode::UnknownCall.because(format!("The plugin takes no {method}"))),
        }
    }
}

fn platform() -> String {
    let processor = match std::env::consts::ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        other => other,
    };
    format!("{}-{processor}", std::env::consts::OS)
}

fn success(result: impl Serialize) -> Answer<Response> {
    Ok(Response::new(200, "application/json", json!(Success { status_code: 0, result_info: result }).to_string()))
}

fn read_json<T: DeserializeOwned>(body: &mut dyn Read) -> Answer<T> {
    serde_json::from_reader(body.take(MAX_JSON)).map_err(|error| ErrorCode::BadRequest.because(error))
}
