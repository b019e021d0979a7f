//! The sites that may use this plugin.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::error::{Answer, Code};
use crate::store::{self, hold};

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
            Err(Code::BadRequest.because(format!("\"{address}\" is no site address, such as http://192.168.1.5:8080")))
        }
    }
}

pub struct Sites {
    path: PathBuf,
    for_this_run: Vec<String>,
    saved: Mutex<BTreeSet<String>>,
}

impl Sites {
    pub fn load(dir: &Path, for_this_run: Vec<String>) -> io::Result<Self> {
        let path = dir.join("sites.json");
        Ok(Self { saved: Mutex::new(store::load(&path)?), path, for_this_run })
    }

    pub fn allows(&self, site: &str) -> bool {
        self.for_this_run.iter().any(|allowed| allowed == site) || hold(&self.saved).contains(site)
    }

    pub fn for_this_run(&self) -> &[String] {
        &self.for_this_run
    }

    pub fn saved(&self) -> BTreeSet<String> {
        hold(&self.saved).clone()
    }

    pub fn set(&self, address: &str, allowed: bool) -> Answer<()> {
        let site = origin(address)?;
        let mut saved = hold(&self.saved);
        let mut changed = saved.clone();
        if allowed {
            changed.insert(site);
        } else {
            changed.remove(&site);
        }
        store::replace(&self.path, &store::encode(&changed)?)?;
        *saved = changed;
        Ok(())
    }
}
