//! Turns the builder's document settings into tools and services when the server starts.

use std::num::NonZeroU32;
use std::sync::Arc;

use mcp_widget_protocol::Document;

use super::collection::Collection;
use super::database::{Database, Location};
use super::options::Documents;
use super::view_tools;
use crate::catalog::Registrations;
use crate::settings::Settings;
use crate::{Error, SqlStore};

const MAX_KIND_LENGTH: usize = 32;

type AddKind = Box<dyn FnOnce(&mut Registrations, &Settings, Arc<Database>) -> Result<(), Error> + Send + Sync>;

#[derive(Default)]
pub(crate) struct Setup {
    location: Option<Location>,
    kinds: Vec<AddKind>,
}

impl Setup {
    pub fn add<D: Document>(&mut self, documents: Documents<D>) {
        self.kinds.push(Box::new(move |offer, settings, database| {
            add_kind(documents, offer, settings, database)
                .map_err(|problem| Error::Setup(format!("the document kind `{}` {problem}", D::KIND)))
        }));
    }

    pub fn use_store(&mut self, store: SqlStore) {
        self.location = Some(Location::Store(store));
    }

    pub fn default_to_memory(&mut self) {
        self.location.get_or_insert(Location::Memory);
    }

    pub fn add_to(self, mut offer: Registrations, settings: &Settings) -> Result<Registrations, Error> {
        if self.kinds.is_empty() {
            return Ok(offer);
        }
        let location = self.location.map_or_else(|| Location::default_file(&settings.name), Ok)?;
        let database = Arc::new(Database::new(location));
        for add_kind in self.kinds {
            add_kind(&mut offer, settings, database.clone())?;
        }
        Ok(offer)
    }
}

/// The error continues "the document kind".
fn add_kind<D: Document>(
    documents: Documents<D>,
    offer: &mut Registrations,
    settings: &Settings,
    database: Arc<Database>,
) -> Result<(), String> {
    let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_';
    if !(1..=MAX_KIND_LENGTH).contains(&D::KIND.len()) || !D::KIND.bytes().all(is_allowed) {
        return Err(format!("needs another `KIND`: 1 to {MAX_KIND_LENGTH} small ASCII letters, digits or `_`."));
    }
    let rate = NonZeroU32::new(documents.limits.batches_per_minute).ok_or("must allow at least 1 batch a minute.")?;
    if documents.access.is_none() && offer.tools.iter().any(|tool| tool.access.has_demands()) {
        return Err(
            "needs `access_like`, since the server has tools with scopes or roles. Name the tool whose callers \
                    may see such a document, and the tool whose callers may edit it."
                .into(),
        );
    }
    let collection = Arc::new(Collection::<D>::new(database, documents.limits, rate));
    offer.tools.extend(view_tools::of(&collection, documents.access.unwrap_or_default(), settings));
    offer.services.insert(collection);
    Ok(())
}
