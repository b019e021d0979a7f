//! Small files in the data folder, each with a format version, replaced whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

/// One line of JSON.
pub fn encode(data: &impl Serialize) -> io::Result<Vec<u8>> {
    Ok(serde_json::to_vec(&Versioned { version: VERSION, data })?)
}

/// The error's kind is `Unsupported` for a newer format.
pub fn decode<T: DeserializeOwned>(path: &Path, bytes: &[u8]) -> io::Result<T> {
    let damaged = |error| io::Error::new(io::ErrorKind::InvalidData, format!("{} is damaged: {error}", path.display()));
    let file: Versioned<serde_json::Value> = serde_json::from_slice(bytes).map_err(damaged)?;
    if file.version > VERSION {
        let message = format!("{} was written by a newer plugin; update this one", path.display());
        return Err(io::Error::new(io::ErrorKind::Unsupported, message));
    }
    serde_json::from_value(file.data).map_err(damaged)
}

/// A value and its file. It changes only when the file has.
pub struct Saved<T> {
    path: PathBuf,
    value: Mutex<T>,
}

impl<T: Serialize + DeserializeOwned + Default + Clone> Saved<T> {
    pub fn load(path: PathBuf) -> io::Result<Self> {
        let value = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => T::default(),
            bytes => decode(&path, &bytes?)?,
        };
        Ok(Self { path, value: Mutex::new(value) })
    }

    pub fn get(&self) -> T {
        lock_mutex(&self.value).clone()
    }

    pub fn change(&self, edit: impl FnOnce(&mut T)) -> io::Result<()> {
        let mut value = lock_mutex(&self.value);
        let mut changed = value.clone();
        edit(&mut changed);
        replace(&self.path, &encode(&changed)?)?;
        *value = changed;
        Ok(())
    }
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_extension("draft");
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    drop(file);
    fs::rename(draft, path)?;
    // The new name must outlive a power cut too. Windows cannot open a folder, and has no need to.
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
    Ok(())
}

/// Claims the folder for this process: two plugins with one journal would both resume its jobs.
pub fn lock(dir: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(dir)?;
    let file = File::options().create(true).write(true).truncate(false).open(dir.join("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// A panic in one call must not stop the others.
pub fn lock_mutex<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A number that no earlier call, in this run or a former one, has returned.
pub fn unique_number() -> u64 {
    static LAST: Mutex<u64> = Mutex::new(0);
    let micros = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
    let mut last = lock_mutex(&LAST);
    *last = micros.max(*last + 1);
    *last
}
