use std::fmt;

/// Why content cannot be encoded.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CodeError {
    /// There is nothing to encode.
    Empty,
    /// The symbology, or the chosen mode, has no such character.
    Character(char),
    /// The symbology takes no more than this many digits, the check digit included.
    Length(usize),
    /// The typed check digit is wrong; this is the right one.
    CheckDigit(char),
    /// The content exceeds the largest symbol that the options allow.
    TooLong,
    /// The content breaks a rule of structure, which the text names.
    Format(String),
}

impl CodeError {
    /// A stable name for the kind of error, for programs and translations.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Character(_) => "character",
            Self::Length(_) => "length",
            Self::CheckDigit(_) => "checkDigit",
            Self::TooLong => "tooLong",
            Self::Format(_) => "format",
        }
    }
}

impl fmt::Display for CodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "there is no content to encode"),
            Self::Character(c) => write!(f, "this kind of code cannot hold the character {c:?}"),
            Self::Length(digits) => write!(f, "this kind of code takes at most {digits} digits"),
            Self::CheckDigit(digit) => write!(f, "the check digit should be {digit}"),
            Self::TooLong => write!(f, "the content is too long for this code"),
            Self::Format(rule) => f.write_str(rule),
        }
    }
}

impl std::error::Error for CodeError {}
