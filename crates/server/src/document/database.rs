//! Opens the store that holds a server's documents, and wakes the views that wait for changes in it.

use std::fs::DirBuilder;
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::sync::OnceCell;

use super::waiters::Waiters;
use crate::{Error, SqlStore, ToolError};

pub(super) enum Location {
    Store(SqlStore),
    File(PathBuf),
    Memory,
}

impl Location {
    /// The path does not depend on the working directory, because a host may start a stdio server in any directory.
    pub fn default_file(server: &str) -> Result<Self, Error> {
        let problem = "this user has no folder for application data. Give `Server::document_store` a store.";
        let folder = dirs::data_local_dir().ok_or_else(|| Error::Setup(problem.into()))?;
        let name = server.replace(|character: char| !character.is_alphanumeric() && character != '-', "_");
        Ok(Self::File(folder.join("mcp-widget").join(format!("{name}.sqlite"))))
    }
}

pub(super) struct Database {
    location: Location,
    /// The store is opened on first use, because the functions that set up a server are not async.
    store: OnceCell<SqlStore>,
    pub waiters: Waiters,
}

impl Database {
    pub fn new(location: Location) -> Self {
        Self { location, store: OnceCell::new(), waiters: Waiters::default() }
    }

    pub async fn store(&self) -> Result<&SqlStore, ToolError> {
        let open = || async {
            match &self.location {
                Location::Store(store) => Ok(store.clone()),
                Location::File(path) => open_file(path).await,
                Location::Memory => Ok(SqlStore::connect("sqlite::memory:").await?),
            }
        };
        self.store.get_or_try_init(open).await
    }

    /// Wakes the views of a document, on every replica.
    pub async fn announce(&self, document: &str) {
        self.waiters.wake(document);
        // The change is already stored, so a view that misses this notification finds it when its long poll ends.
        if let Some(store) = self.store.get()
            && let Err(error) = store.announce(document).await
        {
            tracing::warn!(%error, "the other replicas were not told of a document's change");
        }
    }
}

async fn open_file(path: &Path) -> Result<SqlStore, ToolError> {
    let folder = path.parent().unwrap_or(path);
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(|error| {
        let folder = folder.display();
        ToolError::internal(format!("cannot create {folder}: {error}. Give `Server::document_store` a store."))
    })?;
    let url = format!("sqlite://{}", utf8_percent_encode(&path.to_string_lossy(), NON_ALPHANUMERIC));
    Ok(SqlStore::connect(&url).await?)
}
