//! A printer serves one job at a time, in the order that they asked.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};

use super::job::Job;
use crate::store::{lock_mutex, unique_number};

struct Entry {
    /// That of its [`Place`].
    number: u64,
    /// A status check has no job.
    job: Option<Arc<Job>>,
}

#[derive(Default)]
struct Queue {
    places: VecDeque<Entry>,
    /// A connection broke off, perhaps in the middle of a command.
    broken: bool,
}

/// By address. A `HashMap` would link a source of random numbers that Wine 8 lacks.
#[derive(Default)]
pub struct Turns(Mutex<BTreeMap<String, Queue>>);

impl Turns {
    pub fn join(self: &Arc<Self>, address: String, job: Option<Arc<Job>>) -> Place {
        let place = Place { turns: self.clone(), address, number: unique_number() };
        place.with(|queue| queue.places.push_back(Entry { number: place.number, job }));
        place
    }

    pub fn holder(&self, address: &str) -> Option<Arc<Job>> {
        lock_mutex(&self.0).get(address)?.places.front()?.job.clone()
    }
}

/// A place in a printer's queue, given up when dropped.
pub struct Place {
    turns: Arc<Turns>,
    pub address: String,
    number: u64,
}

impl Place {
    pub fn is_first(&self) -> bool {
        self.with(|queue| queue.places.front().is_some_and(|first| first.number == self.number))
    }

    pub fn is_broken(&self) -> bool {
        self.with(|queue| queue.broken)
    }

    pub fn set_broken(&self, broken: bool) {
        self.with(|queue| queue.broken = broken);
    }

    fn with<T>(&self, work: impl FnOnce(&mut Queue) -> T) -> T {
        work(lock_mutex(&self.turns.0).entry(self.address.clone()).or_default())
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.with(|queue| queue.places.retain(|place| place.number != self.number));
    }
}
