//! The places in a host's own UI from which the user can open a widget, and the arguments of a file entrypoint.

use serde::{Deserialize, Serialize};

/// A place in the host's own UI from which the user can open a tool's widget, without the model.
///
/// ```
/// use mcp_widget_protocol::{Empty, EntrypointKind, FileInput, Hints, Tool};
///
/// pub struct EditNotes;
///
/// impl Tool for EditNotes {
///     const NAME: &str = "edit_notes";
///     const DESCRIPTION: &str = "Edit a file of notes.";
///     const HINTS: Hints = Hints::READ_ONLY;
///     const ENTRYPOINTS: &[EntrypointKind] = &[EntrypointKind::File(&[".md", ".txt"])];
///     type Input = FileInput;
///     type Output = Empty;
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EntrypointKind {
    /// From a list of apps, such as ChatGPT's sidebar. The host calls the tool without arguments.
    #[doc(alias = "sidebar")]
    Global,
    /// In a panel of one conversation. The host calls the tool without arguments.
    Thread,
    /// As the viewer or editor of files with these extensions, such as `".md"`. The host calls the tool with a
    /// [`FileInput`].
    File(&'static [&'static str]),
}

/// The input of a tool that has a [file entrypoint](EntrypointKind::File).
///
/// For a tool that also opens without a file, use an input of your own with a field `file: Option<FileReference>`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(description = "A file that the user opened."))]
pub struct FileInput {
    /// The file that the user opened.
    pub file: FileReference,
}

/// A file that the user has opened in the host.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct FileReference {
    /// The file's name, with its extension and without a folder.
    pub name: String,
    /// The host's own URI for the file.
    pub resource_uri: String,
}

wire! {
    /// The wire form of an [`EntrypointKind`].
    pub struct Entrypoint {
        /// `global`, `thread`, `file`, or a kind that a host defines.
        #[serde(rename = "type")]
        pub kind: String,
        /// The extensions of the files that a `file` entrypoint opens.
        pub extensions: Option<Vec<String>>,
    }
}

impl From<EntrypointKind> for Entrypoint {
    fn from(kind: EntrypointKind) -> Self {
        let (kind, extensions) = match kind {
            EntrypointKind::Global => ("global", None),
            EntrypointKind::Thread => ("thread", None),
            EntrypointKind::File(extensions) => ("file", Some(extensions.iter().map(|&it| it.into()).collect())),
        };
        Self { kind: kind.into(), extensions }
    }
}
