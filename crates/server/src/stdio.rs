//! MCP on stdin and stdout.

use filedescriptor::{FileDescriptor, StdioDescriptor};
use rmcp::ServiceExt;

use crate::Error;
use crate::service::Service;

pub(crate) async fn serve(service: Service) -> Result<(), Error> {
    // One stray `println!`, in any dependency, would break the client's parser.
    let original = FileDescriptor::redirect_stdio(&std::io::stderr(), StdioDescriptor::Stdout).map_err(broken)?;
    let output = tokio::fs::File::from_std(original.as_file().map_err(broken)?);
    service.serve((tokio::io::stdin(), output)).await.map_err(broken)?.waiting().await.map(drop).map_err(broken)
}

fn broken(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::Transport(cause.into())
}
