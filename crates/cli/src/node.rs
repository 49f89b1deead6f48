//! Runs the scripts in `js/`, which connect to a server with the same MCP client that hosts use.

use anyhow::{Context, anyhow, ensure};
use mcp_widget_build::internal::Packages;
use mcp_widget_preview::internal::PARAM_HEADERS_JS;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;

use crate::process_tree::{ProcessTree, stop_requested};

const PACKAGES: Packages = Packages {
    name: "check",
    manifest: include_str!("../npm/package.json"),
    lockfile: include_str!("../npm/package-lock.json"),
};

const SCRIPTS: &[(&str, &str)] = &[
    ("survey.js", include_str!("../js/survey.js")),
    ("tools.js", include_str!("../js/tools.js")),
    ("client.js", include_str!("../js/client.js")),
    ("server.js", include_str!("../js/server.js")),
    ("browser.js", include_str!("../js/browser.js")),
    ("mounting.js", include_str!("../js/mounting.js")),
    ("parts.js", include_str!("../js/parts.js")),
    ("frame.js", include_str!("../js/frame.js")),
    ("contrast.js", include_str!("../js/contrast.js")),
    ("remount.js", include_str!("../js/remount.js")),
    ("shell.js", include_str!("../js/shell.js")),
    ("compare.js", include_str!("../js/compare.js")),
    ("param-headers.js", PARAM_HEADERS_JS),
];

/// Gives `job` to `script` on stdin, and returns its stdout. `failure` is the error if the script fails.
pub async fn run(script: &str, job: &Value, failure: &str) -> anyhow::Result<Vec<u8>> {
    // The scripts are written beside `node_modules`, so that Node can resolve their imports.
    let folder = tempfile::tempdir_in(PACKAGES.install()?.join(".."))?;
    for (name, source) in SCRIPTS {
        std::fs::write(folder.path().join(name), source)?;
    }
    let mut command = Command::new("node");
    command.arg(folder.path().join(script));
    let (mut node, mut stdin, mut stdout) =
        ProcessTree::spawn(command).context("cannot run `node`. Install Node 20 or later")?;
    let exchange = async {
        stdin.write_all(job.to_string().as_bytes()).await?;
        drop(stdin);
        let mut output = Vec::new();
        stdout.read_to_end(&mut output).await?;
        ensure!(node.wait().await?.success(), "{failure}");
        Ok(output)
    };
    let outcome = tokio::select! {
        outcome = exchange => outcome,
        _ = stop_requested() => Err(anyhow!("the command was stopped")),
    };
    node.end().await;
    outcome
}
