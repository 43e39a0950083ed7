//! What tells a sequence from its siblings.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::Location;

/// A given name for a sequence: text or a whole number. See [`Seq::key`](crate::Seq::key).
///
/// Numbers are compared as 64 bits, whatever their type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key<'a>(pub(crate) Name<&'a str>);

impl<'a> From<&'a str> for Key<'a> {
    fn from(text: &'a str) -> Self {
        Self(Name::Text(text))
    }
}

impl<'a> From<&'a String> for Key<'a> {
    fn from(text: &'a String) -> Self {
        Self(Name::Text(text))
    }
}

macro_rules! number_keys {
    ($($number:ty)*) => {$(
        impl From<$number> for Key<'_> {
            #[inline]
            fn from(number: $number) -> Self {
                Self(Name::Number(number as i64))
            }
        }
    )*};
}

number_keys!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// Any key, given or not. Its text is borrowed in a look-up and owned in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Name<T> {
    Number(i64),
    Text(T),
    Place(Place),
}

impl<T> Name<T> {
    pub fn map_text<U>(self, change: impl FnOnce(T) -> U) -> Name<U> {
        match self {
            Self::Number(number) => Name::Number(number),
            Self::Text(text) => Name::Text(change(text)),
            Self::Place(place) => Name::Place(place),
        }
    }
}

impl Name<String> {
    #[inline(always)]
    pub fn is(&self, other: Name<&str>) -> bool {
        match (other, self) {
            (Name::Number(a), Self::Number(b)) => a == *b,
            (Name::Text(a), Self::Text(b)) => a == b,
            (Name::Place(a), Self::Place(b)) => a == *b,
            _ => false,
        }
    }

    #[inline]
    pub fn borrowed(&self) -> Name<&str> {
        match self {
            Self::Number(number) => Name::Number(*number),
            Self::Text(text) => Name::Text(text),
            Self::Place(place) => Name::Place(*place),
        }
    }
}

impl fmt::Display for Name<&str> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Place(Place(location)) => write!(f, "<{location}>"),
        }
    }
}

/// A place in the source, which seldom has to read its file's name to be hashed or compared.
#[derive(Clone, Copy, Debug, Eq, PartialOrd, Ord)]
pub(crate) struct Place(pub &'static Location<'static>);

impl PartialEq for Place {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // The address alone would not do: inlining can give one place several.
        std::ptr::eq(self.0, other.0) || self.0 == other.0
    }
}

impl Hash for Place {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0.line(), self.0.column()).hash(hasher);
    }
}
