//! `cargo mcp-widget package`, which makes the files that a server is distributed as.

mod bundle;
mod details;
mod registry;

use std::path::{Path, PathBuf};

use mcp_widget_build::Workspace;
use mcp_widget_build::internal::DEV_VARIABLE;
use reqwest::Url;
use serde_json::json;

use self::details::Details;
use self::registry::RegistryEntry;
use crate::files;
use crate::listing::{self, ListedTool};
use crate::progress::Progress;
use crate::server_binary::{ServerBinary, compile};

/// Every host that installs the bundle starts the server with this argument.
const STDIO_ARGUMENT: &str = "--stdio";

/// Build the server into an .mcpb bundle for desktop hosts, and write a server.json for the MCP Registry
///
/// The server must speak MCP on stdio when it is started with --stdio. The bundle is for this machine's operating
/// system and processor.
#[derive(clap::Args)]
pub struct Package {
    /// The server's binary, unless the workspace has only one
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// The folder to write to. The default is dist, in the workspace's root
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The server's name in the registry, such as com.example/weather. The default is made from a GitHub repository
    #[arg(long)]
    name: Option<String>,
    /// The address from which the bundle will be downloaded. The default is in the GitHub release vVERSION
    #[arg(long, value_name = "URL")]
    download_url: Option<Url>,
    /// Fail if Cargo.lock is missing or out of date, and leave it as it is
    #[arg(long)]
    locked: bool,
}

impl Package {
    pub async fn run(self) -> anyhow::Result<()> {
        let workspace = if self.locked { Workspace::open_locked(".") } else { Workspace::open(".") }?;
        let binary = ServerBinary::find(&workspace, self.bin.as_deref(), "Only a Rust server can be packaged")?;
        let out = self.out.unwrap_or_else(|| workspace.metadata().workspace_root.join("dist").into());

        // A release build takes minutes, so everything that can be refused is checked before it.
        let details = Details::of(workspace.member(&binary.package)?)?;
        let file_name = bundle::file_name(&details);
        let entry_file = out.join("server.json");
        let entry = RegistryEntry::prepare(&details, &file_name, self.name, self.download_url, &entry_file)?;

        let progress = Progress::start();
        let mut cargo = binary.cargo_build();
        // With this variable, the server would embed stand-ins in place of its widgets.
        cargo.arg("--release").env_remove(DEV_VARIABLE);
        let program = compile(&mut cargo, |step| progress.step(step))?;
        progress.step("starting the server");
        let tools = list_tools(&program).await?;
        drop(progress);

        let archive = bundle::archive(&details, &program, &tools)?;
        write(&out.join(file_name), &archive)?;
        match entry {
            Some(entry) => {
                write(&entry_file, entry.to_json(&details, &archive)?.as_bytes())?;
                println!("Upload the bundle to {} before you publish server.json.", entry.download_url);
            }
            None => println!(
                "For a server.json too, set a GitHub `repository` in Cargo.toml, or give --name and --download-url."
            ),
        }
        Ok(())
    }
}

/// The server starts in an empty folder, because the project's files will not be there on a user's machine.
async fn list_tools(program: &Path) -> anyhow::Result<Vec<ListedTool>> {
    let folder = tempfile::tempdir()?;
    let address = json!({ "command": program, "args": [STDIO_ARGUMENT], "cwd": folder.path() });
    let advice = format!("Started with {STDIO_ARGUMENT} in an empty folder, it must speak MCP on stdio");
    listing::fetch(&address, &advice).await
}

fn write(file: &Path, contents: &[u8]) -> anyhow::Result<()> {
    files::write(file, contents)?;
    println!("Wrote {}, with {} bytes.", file.display(), contents.len());
    Ok(())
}
