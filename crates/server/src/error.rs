use std::io;
use std::net::SocketAddr;

/// An error that keeps a server from starting, or stops it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The server's configuration, or one of its tools, prompts, resources or widgets, is invalid.
    #[error("{0}")]
    Setup(String),
    /// The server cannot listen on the address.
    #[error("cannot listen on {address}: {source}. Stop what is using the port, or choose another.")]
    #[non_exhaustive]
    Listen {
        /// The address that was asked for.
        address: SocketAddr,
        /// The operating system's error.
        source: io::Error,
    },
    /// The database of a store cannot be used.
    #[error("{advice}: {source}")]
    #[non_exhaustive]
    Database {
        /// What has failed, and what to check.
        advice: String,
        /// The database driver's error.
        source: Box<dyn std::error::Error + Send + Sync>,
    },
    /// The connection to the client failed.
    #[error("the connection failed: {0}")]
    Transport(#[source] Box<dyn std::error::Error + Send + Sync>),
}
