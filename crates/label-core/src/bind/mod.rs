//! What each element says on a page: typed text, a serial number, the time, or a row's values.

mod clock;
mod figures;
mod serial;

use rustc_hash::FxHashMap;

use crate::document::{Content, ContentType, Document, Element, Kind};
pub(crate) use figures::{figure_places, has_lost_digits, splits_number};
use serial::Serial;

/// How far `id=` references may lead through one another.
const MAX_REFERENCES: usize = 8;
/// The most keys in all of a label's patterns.
const MAX_KEYS: usize = 10_000;
/// Longer text is not taken for a column's name.
const MAX_NAME: usize = 80;
/// A page's content stops growing here.
const MAX_CONTENT: usize = 24 << 20;

/// The values that a label reads from each row. A row lists them in this order: columns, optional, positions.
#[derive(Debug, Default)]
pub(crate) struct Keys {
    pub columns: Vec<String>,
    pub optional: Vec<String>,
    pub positions: Vec<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Column(usize),
    Optional(usize),
    Position(usize),
}

/// One row's values; none for a column that it lacks.
pub type Row<'a> = &'a [Option<&'a str>];

impl Keys {
    pub fn len(&self) -> usize {
        self.columns.len() + self.optional.len() + self.positions.len()
    }

    #[inline]
    pub fn value<'a>(&self, key: Key, row: Row<'a>) -> Option<&'a str> {
        *row.get(match key {
            Key::Column(index) => index,
            Key::Optional(index) => self.columns.len() + index,
            Key::Position(index) => self.columns.len() + self.optional.len() + index,
        })?
    }

    pub fn name(&self, key: Key) -> String {
        match key {
            Key::Column(index) => self.columns[index].clone(),
            Key::Optional(index) => self.optional[index].clone(),
            Key::Position(index) => format!("#{}", self.positions[index]),
        }
    }
}

#[derive(Debug, Clone)]
enum Piece {
    Text(String),
    Serial(Serial),
    Value(Key),
    /// A reference that leads nowhere.
    Unresolved(String),
    /// The value, if the row has it; else the pieces.
    Either(Key, Vec<Piece>),
    /// Pieces that need a row, and the sample to show without one.
    Bound(Vec<Piece>, String),
}

/// An element's content, ready for any page.
#[derive(Debug, Clone, Default)]
pub(crate) struct Source {
    pieces: Vec<Piece>,
}

/// What went wrong with content.
pub(crate) enum Problem {
    Unmatched(String),
    SerialRange,
}

impl Source {
    fn walk<'a>(pieces: &'a [Piece], visit: &mut impl FnMut(&'a Piece)) {
        for piece in pieces {
            visit(piece);
            if let Piece::Either(_, inner) | Piece::Bound(inner, _) = piece {
                Self::walk(inner, visit);
            }
        }
    }

    /// Whether it can differ from page to page.
    pub fn varies(&self) -> bool {
        self.pieces.iter().any(|piece| !matches!(piece, Piece::Text(_)))
    }

    /// The columns that it reads.
    pub fn keys(&self) -> Vec<Key> {
        let mut keys = Vec::new();
        Self::walk(&self.pieces, &mut |piece| {
            keys.extend(if let Piece::Value(key) = piece { Some(*key) } else { None })
        });
        keys
    }

    /// The columns that it shows of this row.
    pub fn keys_shown(&self, keys: &Keys, row: Option<Row>) -> Vec<Key> {
        fn collect(pieces: &[Piece], has: &dyn Fn(Key) -> bool, shown: &mut Vec<Key>) {
            for piece in pieces {
                match piece {
                    Piece::Value(key) => shown.push(*key),
                    Piece::Either(key, _) if has(*key) => shown.push(*key),
                    Piece::Either(_, inner) | Piece::Bound(inner, _) => collect(inner, has, shown),
                    _ => {}
                }
            }
        }
        let mut shown = Vec::new();
        collect(&self.pieces, &|key| row.is_some_and(|row| keys.value(key, row).is_some()), &mut shown);
        shown
    }

    /// How many pages its serial numbers last for.
    pub fn serial_limit(&self) -> Option<u32> {
        let mut limits = Vec::new();
        Self::walk(&self.pieces, &mut |piece| {
            limits.extend(if let Piece::Serial(serial) = piece { Some(serial.pages()) } else { None });
        });
        limits.into_iter().min()
    }

    /// The content on page `index`. `buffer` holds it if it has to be put together.
    #[inline]
    pub fn resolve<'a>(
        &'a self,
        keys: &Keys,
        row: Option<Row<'a>>,
        index: u32,
        buffer: &'a mut String,
        problems: &mut Vec<Problem>,
    ) -> &'a str {
        match (&self.pieces[..], row) {
            ([Piece::Text(text)], _) => return text,
            ([Piece::Bound(pieces, _)], Some(row))
                if let [Piece::Value(key)] = pieces[..]
                    && let Some(value) = keys.value(key, row) =>
            {
                return value;
            }
            _ => {}
        }
        buffer.clear();
        Self::write(&self.pieces, keys, row, index, buffer, problems);
        buffer
    }

    fn write(
        pieces: &[Piece],
        keys: &Keys,
        row: Option<Row>,
        index: u32,
        out: &mut String,
        problems: &mut Vec<Problem>,
    ) {
        let value = |key: &Key| row.and_then(|row| keys.value(*key, row));
        let report_unmatched = |name: String, out: &mut String, problems: &mut Vec<Problem>| {
            // A key that is the whole content shows nothing; among other text it shows as itself.
            if pieces.len() > 1 {
                out.extend(["[", &name, "]"]);
            }
            problems.push(Problem::Unmatched(name));
        };
        for piece in pieces {
            if out.len() > MAX_CONTENT {
                return;
            }
            match piece {
                Piece::Text(text) => out.push_str(text),
                Piece::Serial(serial) => {
                    let is_in_range = serial.write(index, out);
                    if !is_in_range {
                        problems.push(Problem::SerialRange);
                    }
                }
                Piece::Value(key) | Piece::Either(key, _) if let Some(value) = value(key) => out.push_str(value),
                Piece::Value(key) => report_unmatched(keys.name(*key), out, problems),
                Piece::Unresolved(name) => report_unmatched(name.clone(), out, problems),
                Piece::Bound(_, sample) if row.is_none() => out.push_str(sample),
                Piece::Either(_, inner) | Piece::Bound(inner, _) => Self::write(inner, keys, row, index, out, problems),
            }
        }
    }
}

/// The place of a pattern's first key, with its brackets, if its name has brackets too: `[Price [CNY]]`.
fn key_with_brackets(pattern: &str) -> Option<std::ops::Range<usize>> {
    let inner_end = pattern.find(']')?;
    let inner_start = pattern[..inner_end].rfind('[')?;
    let start = pattern[..inner_start].rfind('[')?;
    let end = inner_end + 1 + pattern[inner_end + 1..].find(['[', ']'])?;
    let has_own_text = start + 1 < inner_start || inner_end + 1 < end;
    let has_inner_name = !pattern[inner_start + 1..inner_end].trim().is_empty();
    (pattern[end..].starts_with(']') && has_own_text && has_inner_name && end - start <= MAX_NAME)
        .then_some(start..end + 1)
}

/// Turns a document's elements into sources, and collects the columns that they read.
pub(crate) struct Binder<'a> {
    pub keys: Keys,
    /// By folded name, and whether it is optional.
    known: FxHashMap<(String, bool), Key>,
    by_id: FxHashMap<&'a str, &'a Content>,
    now: i64,
    key_count: usize,
    /// Bytes copied through references, which a hostile file could multiply.
    copied: usize,
}

impl<'a> Binder<'a> {
    pub fn new(document: &'a Document, now: i64) -> Self {
        let named = document
            .all_elements()
            .rev()
            .filter_map(Element::source)
            .filter(|source| !source.content_id.trim().is_empty());
        let by_id = named.map(|source| (source.content_id.trim(), source)).collect();
        Self { keys: Keys::default(), known: FxHashMap::default(), by_id, now, key_count: 0, copied: 0 }
    }

    /// Whether the patterns were more than we follow.
    pub fn overflowed(&self) -> bool {
        self.key_count > MAX_KEYS || self.copied > MAX_CONTENT
    }

    pub fn source(&mut self, element: &Element) -> Source {
        let pieces = match (&element.kind, element.source()) {
            (Kind::Date(date), _) => vec![Piece::Text(clock::format(date, self.now))],
            (_, Some(content)) => vec![self.content(content, 0)],
            _ => Vec::new(),
        };
        Source { pieces }
    }

    /// Whether a serial step is beyond its limit, and so held to it.
    pub fn step_too_large(content: &Content) -> bool {
        content.content_type == ContentType::Serial && content.degree_offset.unsigned_abs() > serial::MAX_STEP as u32
    }

    /// Whether it is a serial number with no digits to count, and so the same on every page.
    pub fn is_serial_without_digits(content: &Content) -> bool {
        content.content_type == ContentType::Serial && !content.content.is_empty() && Serial::new(content).is_none()
    }

    pub fn column(&mut self, name: &str, optional: bool) -> Key {
        *self.known.entry((name.trim().to_lowercase(), optional)).or_insert_with(|| {
            let list = if optional { &mut self.keys.optional } else { &mut self.keys.columns };
            list.push(name.trim().into());
            if optional { Key::Optional(list.len() - 1) } else { Key::Column(list.len() - 1) }
        })
    }

    fn content(&mut self, source: &Content, depth: usize) -> Piece {
        let name = &source.data_column_name;
        match source.content_type {
            ContentType::Serial if let Some(serial) = Serial::new(source) => Piece::Serial(serial),
            ContentType::Column if name.trim().is_empty() => {
                let position = source.data_column.max(1) as u32;
                if !self.keys.positions.contains(&position) {
                    self.keys.positions.push(position);
                }
                let index = self.keys.positions.iter().position(|&known| known == position).unwrap_or(0);
                Piece::Bound(vec![Piece::Value(Key::Position(index))], source.content.clone())
            }
            ContentType::Column => {
                let mut pieces = self.pattern(name, depth);
                // A header may itself have a comma or brackets, as in "Price [CNY]".
                if pieces.len() > 1 && name.len() <= MAX_NAME && !name.contains("://") {
                    pieces = vec![Piece::Either(self.column(name, true), pieces)];
                }
                let sample = if source.content.is_empty() { name.replace("\\n", "\n") } else { source.content.clone() };
                let mut reads_row = false;
                Source::walk(&pieces, &mut |piece| reads_row |= matches!(piece, Piece::Value(_)));
                match pieces.pop() {
                    // References alone resolve without a row too.
                    Some(piece) if pieces.is_empty() && !reads_row => piece,
                    last => Piece::Bound(pieces.into_iter().chain(last).collect(), sample),
                }
            }
            _ => Piece::Text(source.content.clone()),
        }
    }

    /// `[key]`s among literal text; or, without brackets, keys between commas and line breaks.
    fn pattern(&mut self, pattern: &str, depth: usize) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let literal = |text: &str| (!text.is_empty()).then(|| Piece::Text(text.replace("\\n", "\n")));
        let mut rest = pattern;
        while let Some((before, after)) = rest.split_once(']').filter(|_| !self.overflowed()) {
            if let Some(outer) = key_with_brackets(rest) {
                // Unless the row has such a column, the outer brackets are literal text around a key.
                let name = &rest[outer.start + 1..outer.end - 1];
                let mut otherwise = self.pattern(name, depth);
                otherwise.insert(0, Piece::Text("[".into()));
                otherwise.push(Piece::Text("]".into()));
                pieces.extend(literal(&rest[..outer.start]));
                pieces.push(Piece::Either(self.column(name, true), otherwise));
                rest = &rest[outer.end..];
                continue;
            }
            match before.rsplit_once('[').filter(|(_, key)| !key.trim().is_empty()) {
                Some((text, key)) => pieces.extend(literal(text).into_iter().chain([self.key(key, depth)])),
                None => pieces.extend(literal(&rest[..=before.len()])),
            }
            self.key_count += 1;
            rest = after;
        }
        if pieces.iter().any(|piece| !matches!(piece, Piece::Text(_))) || pattern.contains("[id=") {
            pieces.extend(literal(rest));
            return pieces;
        }
        pieces.clear();
        for segment in pattern.replace("\\n", "\n").split_inclusive([',', '\n']).take(MAX_KEYS + 1) {
            let key = segment.trim_end_matches([',', '\n']);
            if !key.trim().is_empty() {
                pieces.extend(literal(&key[..key.len() - key.trim_start().len()]));
                pieces.push(self.key(key, depth));
            }
            pieces.extend(literal(&segment[key.len()..]));
        }
        pieces
    }

    fn key(&mut self, key: &str, depth: usize) -> Piece {
        let key = key.trim();
        self.key_count += 1;
        let Some(id) = key.strip_prefix("id=") else { return Piece::Value(self.column(key, false)) };
        let target = self.by_id.get(id.trim()).copied().filter(|_| depth < MAX_REFERENCES && !self.overflowed());
        let Some(target) = target else { return Piece::Unresolved(key.into()) };
        self.copied += target.content.len() + target.data_column_name.len();
        match self.content(target, depth + 1) {
            Piece::Text(text) if !text.trim().is_empty() && text.len() <= MAX_NAME => {
                Piece::Either(self.column(&text, true), vec![Piece::Text(text)])
            }
            piece => piece,
        }
    }
}
