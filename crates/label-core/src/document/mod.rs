//! The label document: what a file says, with aliases resolved and defaults filled in.
//! Lengths are millimetres from the top left corner.

mod element;
mod label;
mod property;

pub use element::*;
pub use label::*;
pub(crate) use property::{Field, Value, Written};
pub use property::{LineSpace, Region, Rotation, StyleBits};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// Something in a file that we do not understand, kept so that saving loses nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct Extra {
    /// Its name in the file.
    pub name: String,
    /// Its content, as `form` says.
    pub value: String,
    /// How to read `value`.
    pub form: ExtraForm,
}

/// How an [`Extra`] stood in its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ExtraForm {
    /// A property with plain text.
    Text,
    /// An XML attribute.
    Attribute,
    /// A whole XML element, as markup.
    Xml,
    /// A JSON value that is no string.
    Json,
    /// A property that we know, with a value that we do not. The default stands in for it.
    Unreadable,
}
