//! Rebuilds whatever a saved file belongs to.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use mcp_widget_build::Workspace;
use mcp_widget_build::internal::Draft;

use super::file_events::FileEvents;
use super::reporter::{MANIFEST, Reporter};
use super::server;
use super::status::Shared;
use super::watch::Watched;
use crate::server_binary::ServerBinary;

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
    /// The widgets whose code compiled at the last attempt.
    drafts: BTreeMap<String, Draft>,
}

impl Builds {
    pub fn new(
        shared: Arc<Shared>,
        choose: impl FnOnce(&Workspace) -> anyhow::Result<Subject>,
    ) -> anyhow::Result<Self> {
        let reporter = Reporter::new(shared.clone());
        let workspace = reporter.open_first_workspace()?;
        let subject = choose(&workspace)?;
        let manifests = Watched::manifests(&workspace);
        Ok(Self { subject, shared, reporter, workspace, manifests, sources: Vec::new(), drafts: BTreeMap::new() })
    }

    pub fn watch(mut self) {
        self.start_over();
        self.build_changed();
        if let Subject::Widgets { is_alone: true, .. } = self.subject {
            self.shared.status.send_modify(|status| status.server += 1);
        }
        let mut events = FileEvents::new();
        loop {
            let watched = self.sources.iter().map(|(_, watched)| watched).chain([&self.manifests]);
            events.wait(watched.flat_map(Watched::folders).collect());
            if !self.manifests.take_changes().is_empty()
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
            Subject::Widgets { .. } => self.reporter.attempt(MANIFEST, || self.reporter.open_workspace()),
            // The widgets' thread reports the same error.
            Subject::Server(_) => self.reporter.open_workspace().ok(),
        }
    }

    fn start_over(&mut self) {
        self.drafts.clear();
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
        let Self { shared, reporter, workspace, drafts, .. } = self;
        for (name, watched) in &mut self.sources {
            watched.rebuild(|changed| match &self.subject {
                Subject::Widgets { .. } => {
                    reporter.attempt(name, || update_draft(workspace, name, changed, drafts, shared))?;
                    let built = &drafts[name].built;
                    reporter.warn(name, &built.warnings);
                    Some(built.sources.clone())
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

fn update_draft(
    workspace: &Workspace,
    name: &str,
    changed: &[PathBuf],
    drafts: &mut BTreeMap<String, Draft>,
    shared: &Shared,
) -> anyhow::Result<()> {
    if let Some(draft) = drafts.get_mut(name)
        && draft.are_only_styles(changed)
        && draft.restyle(workspace, name)?
    {
        shared.set_styles(name, draft);
        return Ok(());
    }
    let is_rebuild = drafts.remove(name).is_some();
    let draft = Draft::build(workspace, name, is_rebuild)?;
    shared.set_draft(name, &draft);
    drafts.insert(name.into(), draft);
    Ok(())
}
