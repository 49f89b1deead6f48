//! The builder's methods for live documents.

use mcp_widget_protocol::Document;

use super::Server;
use crate::{Documents, SqlStore};

impl<S: Clone + Send + Sync + 'static> Server<S> {
    /// Enables live documents of one type, so that handlers can create, read and edit them.
    ///
    /// This also adds the two app-only tools through which views follow and save the documents.
    pub fn documents<D: Document>(mut self, documents: Documents<D>) -> Self {
        self.documents.add(documents);
        self
    }

    /// Sets the database that holds the documents. Give every replica the same PostgreSQL database.
    ///
    /// The default is the SQLite file `mcp-widget/NAME.sqlite` in the user's folder for application data, where `NAME`
    /// is the server's name.
    pub fn document_store(mut self, store: SqlStore) -> Self {
        self.documents.use_store(store);
        self
    }
}
