//! Rebuilds whatever a saved file belongs to.

use std::sync::Arc;
use std::time::Duration;

use mcp_widget_build::Workspace;

use super::server::Server;
use super::status::Shared;
use super::watch::Watched;

/// Polling a few hundred files is cheap, and works with every editor and file system.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub struct Builds {
    shared: Arc<Shared>,
    workspace: Workspace,
    manifests: Watched,
    /// Empty for all.
    chosen: Vec<String>,
    widgets: Vec<(String, Watched)>,
    server: Option<(Server, Watched)>,
}

impl Builds {
    /// With `server`, which may name a binary, the workspace's server is built too.
    pub fn new(shared: Arc<Shared>, chosen: Vec<String>, server: Option<Option<String>>) -> anyhow::Result<Self> {
        let workspace = shared.open_workspace()?;
        chosen.iter().try_for_each(|name| workspace.member(name).map(drop))?;
        let server = server.map(|binary| Server::find(&workspace, binary.as_deref())).transpose()?;
        let (manifests, server) = (Watched::manifests(&workspace), server.map(|server| (server, Watched::default())));
        Ok(Self { shared, workspace, manifests, chosen, widgets: Vec::new(), server })
    }

    pub fn watch(mut self) {
        self.start_over();
        self.build_changed();
        if self.server.is_none() {
            self.shared.status.send_modify(|status| status.server += 1);
        }
        loop {
            std::thread::sleep(POLL_INTERVAL);
            if self.manifests.take_change()
                && let Ok(workspace) = self.shared.attempt("Cargo.toml", || self.shared.open_workspace())
            {
                (self.manifests, self.workspace) = (Watched::manifests(&workspace), workspace);
                self.start_over();
            }
            self.build_changed();
        }
    }

    fn start_over(&mut self) {
        let all = || self.workspace.widgets().into_iter().map(String::from).collect();
        let names = if self.chosen.is_empty() { all() } else { self.chosen.clone() };
        self.widgets = names.into_iter().map(|name| (name.clone(), Watched::package(&self.workspace, &name))).collect();
        if let Some((server, watched)) = &mut self.server {
            *watched = Watched::package(&self.workspace, &server.package);
        }
    }

    fn build_changed(&mut self) {
        let Self { shared, workspace, .. } = self;
        for (name, watched) in &mut self.widgets {
            if watched.take_change()
                && let Ok(built) = shared.attempt(name, || Ok(workspace.draft(name)?))
            {
                watched.add(built.sources);
                shared.set_draft(name, built.html);
            }
        }
        if let Some((server, watched)) = &mut self.server
            && watched.take_change()
            && let Ok(program) = shared.attempt("server", || server.build(workspace, |step| shared.step(step)))
        {
            shared.set_command(program, vec!["--stdio".into()]);
            shared.status.send_modify(|status| status.server += 1);
        }
    }
}
