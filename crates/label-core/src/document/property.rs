//! Properties as files spell them, and the macros that tie a struct's fields to those spellings.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A value that a file holds as text.
pub(crate) trait Value: Sized + PartialEq {
    /// `None` when the text is no such value.
    fn read(text: &str) -> Option<Self>;
    fn write(&self) -> Written;
}

/// A value on its way into a file. JSON keeps numbers and booleans native.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Written {
    Text(String),
    Number(String),
    Bool(bool),
}

/// One field of a struct, for the reader and the writer.
pub(crate) struct Field<'a> {
    /// The name that we write, then its aliases.
    pub names: &'static [&'static str],
    /// Left out of files while at its default, because the vendor's own files never have it.
    pub sparse: bool,
    pub slot: &'a mut dyn Slot,
}

pub(super) fn value_of(fields: Vec<Field>, name: &str) -> Option<Written> {
    fields.iter().find(|field| field.names[0] == name).map(|field| field.slot.get())
}

/// A [`Value`] behind a pointer.
pub(crate) trait Slot {
    fn set(&mut self, text: &str) -> bool;
    fn get(&self) -> Written;
}

impl<T: Value> Slot for T {
    fn set(&mut self, text: &str) -> bool {
        T::read(text).map(|value| *self = value).is_some()
    }

    fn get(&self) -> Written {
        self.write()
    }
}

/// Declares a struct whose fields are properties: `field: Type = default => "name" | "alias"`.
/// `?` before the name marks it sparse. Groups are flattened into it; `plus` fields are no properties.
macro_rules! properties {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(with $($group:ident: $group_type:ty),+)? {
            $($(#[$field_meta:meta])* $field:ident: $type:ty = $default:expr => $(?$($sparse:lifetime)?)? $($wire:literal)|+,)*
        }
        $(plus { $($(#[$plus_meta:meta])* $plus:ident: $plus_type:ty,)+ })?
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            $($(#[doc = "Properties shared with other elements."] #[serde(flatten)] pub $group: $group_type,)+)?
            $($(#[$field_meta])* pub $field: $type,)*
            $($($(#[$plus_meta])* pub $plus: $plus_type,)+)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($($group: Default::default(),)+)?
                    $($field: $default,)*
                    $($($plus: Default::default(),)+)?
                }
            }
        }

        impl $name {
            pub(crate) fn fields<'a>(&'a mut self, fields: &mut Vec<$crate::document::Field<'a>>) {
                $($(self.$group.fields(fields);)+)?
                $(fields.push($crate::document::Field {
                    names: &[$($wire),+],
                    sparse: !stringify!($(sparse $($sparse)?)?).is_empty(),
                    slot: &mut self.$field,
                });)*
            }
        }
    };
}

/// Declares an enum that files hold as a number. Its names are read too, in any spelling.
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $name:ident { $($variant:ident = $number:literal $(| $alias:literal)*,)+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize, tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        #[allow(missing_docs)]
        pub enum $name { $($variant = $number,)+ }

        impl $crate::document::Value for $name {
            fn read(text: &str) -> Option<Self> {
                let number = i32::read(text);
                let name = text.trim().replace(['_', '-', ' '], "");
                let named = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(&name));
                $(if number == Some($number) || named(&[stringify!($variant) $(, $alias)*]) {
                    return Some(Self::$variant);
                })+
                None
            }

            fn write(&self) -> $crate::document::Written {
                (*self as i32).write()
            }
        }
    };
}

pub(super) use {choice, properties};

impl Value for String {
    fn read(text: &str) -> Option<Self> {
        Some(text.into())
    }

    fn write(&self) -> Written {
        Written::Text(self.clone())
    }
}

impl Value for bool {
    fn read(text: &str) -> Option<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        }
    }

    fn write(&self) -> Written {
        Written::Bool(*self)
    }
}

/// Three decimals as the vendor writes them, and more only where three would change the value.
fn decimal(value: f64) -> String {
    let short = format!("{value:.3}");
    if short.parse() == Ok(value) { short } else { value.to_string() }
}

impl Value for f64 {
    fn read(text: &str) -> Option<Self> {
        text.trim().parse().ok().filter(|value: &f64| value.abs() <= 1e9)
    }

    fn write(&self) -> Written {
        Written::Number(decimal(*self))
    }
}

impl Value for i32 {
    fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        if let Some(hex) = text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            return i32::from_str_radix(hex, 16).ok();
        }
        text.parse().ok().or_else(|| f64::read(text).filter(|value| value.fract() == 0.0).map(|value| value as i32))
    }

    fn write(&self) -> Written {
        Written::Number(self.to_string())
    }
}

/// A printer setting; 255 leaves it to the printer.
impl Value for Option<u8> {
    fn read(text: &str) -> Option<Self> {
        match i32::read(text) {
            Some(255 | -1) => Some(None),
            Some(number) => u8::try_from(number).ok().map(Some),
            None => text.trim().eq_ignore_ascii_case("unset").then_some(None),
        }
    }

    fn write(&self) -> Written {
        i32::from(self.unwrap_or(255)).write()
    }
}

impl Value for Vec<f64> {
    fn read(text: &str) -> Option<Self> {
        let list = text.trim().trim_start_matches('[').trim_end_matches(']');
        list.split(',').filter(|piece| !piece.trim().is_empty()).map(f64::read).collect()
    }

    fn write(&self) -> Written {
        Written::Text(self.iter().map(|&value| decimal(value)).collect::<Vec<_>>().join(","))
    }
}

/// Degrees clockwise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct Rotation(#[tsify(type = "0 | 90 | 180 | 270")] pub u16);

impl Rotation {
    /// Quarter turns, 0 to 3.
    pub fn turns(self) -> u8 {
        (self.0 / 90 % 4) as u8
    }
}

impl Value for Rotation {
    fn read(text: &str) -> Option<Self> {
        match i32::read(text)? {
            turns @ 1..=3 => Some(Self(turns as u16 * 90)),
            degrees => (degrees % 90 == 0).then(|| Self(degrees.rem_euclid(360) as u16)),
        }
    }

    fn write(&self) -> Written {
        i32::from(self.0).write()
    }
}

/// Bits: 1 bold, 2 italic, 4 underline, 8 strike-through.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct StyleBits(pub u32);

impl StyleBits {
    pub(crate) fn is_bold(self) -> bool {
        self.0 & 1 != 0
    }

    pub(crate) fn is_italic(self) -> bool {
        self.0 & 2 != 0
    }

    pub(crate) fn is_underlined(self) -> bool {
        self.0 & 4 != 0
    }

    pub(crate) fn is_struck_through(self) -> bool {
        self.0 & 8 != 0
    }
}

impl Value for StyleBits {
    fn read(text: &str) -> Option<Self> {
        i32::read(text).and_then(|bits| u32::try_from(bits).ok()).map(Self)
    }

    fn write(&self) -> Written {
        Written::Text(if self.0 == 0 { "0x0".into() } else { format!("0x{:02X}", self.0) })
    }
}

/// The distance between lines of text.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "unit", content = "value", rename_all = "camelCase")]
pub enum LineSpace {
    /// A multiple: 1 is single spacing.
    Lines(f64),
    /// An extra gap in mm.
    Mm(f64),
}

impl Value for LineSpace {
    fn read(text: &str) -> Option<Self> {
        if text.contains('_') {
            f64::read(&text.replace('_', ".")).map(Self::Lines)
        } else {
            f64::read(text).map(Self::Mm)
        }
    }

    fn write(&self) -> Written {
        match *self {
            Self::Lines(lines) if lines.fract() == 0.0 => Written::Text(format!("{lines}_0")),
            Self::Lines(lines) => Written::Text(lines.to_string().replace('.', "_")),
            Self::Mm(gap) => Written::Text(decimal(gap)),
        }
    }
}

/// Merged cells of a table. Rows and columns count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct Region {
    pub row: u16,
    pub col: u16,
    pub row_span: u16,
    pub col_span: u16,
}

impl Value for Vec<Region> {
    fn read(text: &str) -> Option<Self> {
        let region = |piece: &str| {
            let number = |text: &str| text.trim().parse::<u16>().ok().filter(|&number| number > 0);
            let [top, left, bottom, right] = piece.split(',').map(number).collect::<Option<Vec<_>>>()?[..] else {
                return None;
            };
            let row_span = top.abs_diff(bottom) + 1;
            let col_span = left.abs_diff(right) + 1;
            Some(Region { row: top.min(bottom) - 1, col: left.min(right) - 1, row_span, col_span })
        };
        text.split(';').filter(|piece| !piece.trim().is_empty()).map(region).collect()
    }

    fn write(&self) -> Written {
        let piece = |region: &Region| {
            let [row, col, rows, cols] = [region.row, region.col, region.row_span, region.col_span].map(u32::from);
            format!("{},{},{},{}", row + 1, col + 1, row + rows, col + cols)
        };
        Written::Text(self.iter().map(piece).collect::<Vec<_>>().join(";"))
    }
}
