//! How a server is given live documents.

use mcp_widget_protocol::Document;

use super::Server;
use crate::{Documents, SqlStore};

impl<S: Clone + Send + Sync + 'static> Server<S> {
    /// Lets handlers create, read and edit documents of one type, and adds the two app-only tools through which views
    /// follow and save them. It needs the `documents` feature.
    pub fn documents<D: Document>(mut self, documents: Documents<D>) -> Self {
        self.documents.add(documents);
        self
    }

    /// Where documents are kept. Give every replica the same PostgreSQL database. The default is the SQLite file
    /// `mcp-widget/NAME.sqlite` in the user's folder for application data, where `NAME` is the server's.
    pub fn document_store(mut self, store: SqlStore) -> Self {
        self.documents.use_store(store);
        self
    }
}
