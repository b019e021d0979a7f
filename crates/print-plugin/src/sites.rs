//! The sites that may use this plugin.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use crate::error::{Answer, ErrorCode};
use crate::store::Saved;

/// An address as a browser writes it in `Origin`.
pub fn origin(address: &str) -> Answer<String> {
    let lower = address.trim_end_matches('/').to_ascii_lowercase();
    let is_host =
        |host: &str| !host.is_empty() && host.bytes().all(|b| b.is_ascii_alphanumeric() || b".-_:[]".contains(&b));
    match lower.split_once("://") {
        Some((scheme @ ("http" | "https"), host)) if is_host(host) => {
            let default_port = if scheme == "http" { ":80" } else { ":443" };
            Ok(lower.strip_suffix(default_port).unwrap_or(&lower).into())
        }
        _ => {
            Err(ErrorCode::BadRequest
                .because(format!("\"{address}\" is no site address, such as http://192.168.1.5:8080")))
        }
    }
}

pub struct Sites {
    for_this_run: Vec<String>,
    saved: Saved<BTreeSet<String>>,
}

impl Sites {
    pub fn load(dir: &Path, for_this_run: Vec<String>) -> io::Result<Self> {
        Ok(Self { saved: Saved::load(dir.join("sites.json"))?, for_this_run })
    }

    pub fn allows(&self, site: &str) -> bool {
        self.for_this_run.iter().any(|allowed| allowed == site) || self.saved.get().contains(site)
    }

    pub fn for_this_run(&self) -> &[String] {
        &self.for_this_run
    }

    pub fn saved(&self) -> BTreeSet<String> {
        self.saved.get()
    }

    pub fn set(&self, address: &str, allowed: bool) -> Answer<()> {
        let site = origin(address)?;
        Ok(self.saved.change(|sites| {
            if allowed {
                sites.insert(site);
            } else {
                sites.remove(&site);
            }
        })?)
    }
}
