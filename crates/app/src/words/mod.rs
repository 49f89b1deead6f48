//! Translation (i18n) of every text that the SDK can show, and of your own.
//!
//! A widget shows English until it installs [`Catalogue`]s. It then follows the host's locale. Only the catalogues that
//! it names are linked into it.
//!
//! ```no_run
//! use mcp_widget::App;
//! use mcp_widget::words::{self, Catalogue, Word};
//!
//! const ORDERS: Word = Word::new("one:{} order|{} orders");
//! const MY_GERMAN: Catalogue = Catalogue::new("de", &[(ORDERS, "one:{} Bestellung|{} Bestellungen")]);
//!
//! let app = App::connect();
//! app.use_catalogues(&[words::GERMAN, MY_GERMAN]);
//! app.pin_locale("de-DE");
//! assert_eq!(ORDERS.fill_plural(1, &["1"]), "1 Bestellung");
//! ```

mod built_in;
mod catalogue;
mod catalogues;
mod intl;
mod word;

pub use built_in::*;
pub use catalogue::Catalogue;
pub use catalogues::*;
pub use intl::plural_form;
#[cfg(feature = "testing")]
pub(crate) use word::set_translator;
pub use word::{Word, translate};
