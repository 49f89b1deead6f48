use std::fmt;

/// Implements `ALL`, `as_str`, `Display` and `FromStr` for an enum whose variants are strings in JSON.
///
/// The code that `cargo mcp-widget contract` generates uses this macro.
///
/// ```
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Status {
///     Open,
///     InTransit,
/// }
///
/// mcp_widget_protocol::string_enum!(Status { Open = "open", InTransit = "in-transit" });
///
/// assert_eq!(Status::ALL.map(|status| status.to_string()), ["open", "in-transit"]);
/// assert_eq!("in-transit".parse(), Ok(Status::InTransit));
/// assert_eq!("lost".parse::<Status>().unwrap_err().to_string(), r#""lost" is not a `Status`"#);
/// ```
#[macro_export]
macro_rules! string_enum {
    ($name:ident { $($variant:ident = $text:literal),* $(,)? }) => {
        impl $name {
            /// Every variant, in declaration order.
            pub const ALL: [Self; [$($text),*].len()] = [$(Self::$variant),*];

            /// Returns the variant's value in JSON.
            pub const fn as_str(&self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::UnknownVariant;

            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::UnknownVariant> {
                let found = Self::ALL.into_iter().find(|variant| variant.as_str() == text);
                found.ok_or_else(|| $crate::UnknownVariant::new(stringify!($name), text))
            }
        }
    };
}

/// The error from parsing a string that is not a value of a [`string_enum!`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownVariant {
    type_name: &'static str,
    text: String,
}

impl UnknownVariant {
    #[doc(hidden)]
    pub fn new(type_name: &'static str, text: &str) -> Self {
        Self { type_name, text: text.into() }
    }
}

impl fmt::Display for UnknownVariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a `{}`", self.text, self.type_name)
    }
}

impl std::error::Error for UnknownVariant {}
