//! Rebuilds whatever a saved file belongs to.

use std::sync::Arc;
use std::time::Duration;

use mcp_widget_build::Workspace;

use super::reporter::Reporter;
use super::server;
use super::status::Shared;
use super::watch::Watched;
use crate::server_binary::ServerBinary;

/// Polling a few hundred files is cheap, and works with every editor and file system.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Each has a thread of its own: they build in different folders, and neither keeps every core busy.
pub enum Subject {
    /// `chosen` is empty for all. With `is_alone` the server is not ours, and the page waits only for these.
    Widgets {
        chosen: Vec<String>,
        is_alone: bool,
    },
    Server(ServerBinary),
}

pub struct Builds {
    subject: Subject,
    shared: Arc<Shared>,
    reporter: Reporter,
    workspace: Workspace,
    manifests: Watched,
    /// By package.
    sources: Vec<(String, Watched)>,
}

impl Builds {
    pub fn new(
        shared: Arc<Shared>,
        choose: impl FnOnce(&Workspace) -> anyhow::Result<Subject>,
    ) -> anyhow::Result<Self> {
        let reporter = Reporter::new(shared.clone());
        let workspace = reporter.open_workspace()?;
        let subject = choose(&workspace)?;
        let manifests = Watched::manifests(&workspace);
        Ok(Self { subject, shared, reporter, workspace, manifests, sources: Vec::new() })
    }

    pub fn watch(mut self) {
        self.start_over();
        self.build_changed();
        if let Subject::Widgets { is_alone: true, .. } = self.subject {
            self.shared.status.send_modify(|status| status.server += 1);
        }
        loop {
            std::thread::sleep(POLL_INTERVAL);
            if self.manifests.take_change()
                && let Some(workspace) = self.reopen_workspace()
            {
                (self.manifests, self.workspace) = (Watched::manifests(&workspace), workspace);
                self.start_over();
            }
            self.build_changed();
        }
    }

    fn reopen_workspace(&self) -> Option<Workspace> {
        match self.subject {
            Subject::Widgets { .. } => self.reporter.attempt("Cargo.toml", || self.reporter.open_workspace()),
            // The widgets' thread reports the same error.
            Subject::Server(_) => self.reporter.open_workspace().ok(),
        }
    }

    fn start_over(&mut self) {
        let names = match &self.subject {
            Subject::Widgets { chosen, .. } if chosen.is_empty() => {
                self.workspace.widgets().into_iter().map(String::from).collect()
            }
            Subject::Widgets { chosen, .. } => chosen.clone(),
            Subject::Server(server) => vec![server.package.clone()],
        };
        self.sources = names.into_iter().map(|name| (name.clone(), Watched::package(&self.workspace, &name))).collect();
    }

    fn build_changed(&mut self) {
        let Self { shared, reporter, workspace, .. } = self;
        for (name, watched) in &mut self.sources {
            watched.rebuild(|| match &self.subject {
                Subject::Widgets { .. } => {
                    let built = reporter.attempt(name, || Ok(workspace.draft(name)?))?;
                    reporter.warn(name, &built.warnings);
                    shared.set_draft(name, built.html);
                    Some(built.sources)
                }
                Subject::Server(binary) => {
                    let program =
                        reporter.attempt("server", || server::build(binary, workspace, |step| reporter.step(step)))?;
                    shared.set_command(program, vec!["--stdio".into()]);
                    shared.status.send_modify(|status| status.server += 1);
                    Some(Vec::new())
                }
            });
        }
    }
}
