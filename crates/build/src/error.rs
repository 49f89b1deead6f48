use std::path::PathBuf;
use std::{fmt, io};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// An error that stops a widget's build. Its text names the cause and the fix.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A program that the build needs is not installed.
    #[error("`{program}` was not found on PATH.\n{fix}")]
    #[non_exhaustive]
    MissingProgram {
        /// The program's name.
        program: String,
        /// How to install it.
        fix: String,
    },
    /// A tool that the builder installs automatically could not be installed.
    #[error("could not install {what}.\n\n{output}\n\nOnce you are online, build again, or run:\n\n    {command}")]
    #[non_exhaustive]
    Install {
        /// The thing that was being installed.
        what: String,
        /// The command that installs it.
        command: String,
        /// What that command printed.
        output: String,
    },
    /// The widget's package or settings are wrong.
    #[error("{0}")]
    Settings(String),
    /// The widget does not compile.
    #[error("the widget `{package}` did not compile\n\n{output}")]
    #[non_exhaustive]
    Compile {
        /// The widget's package.
        package: String,
        /// What cargo printed.
        output: String,
    },
    /// The widget needs something that cannot be inlined into one file, or that the JavaScript engine cannot run.
    #[error("{0}")]
    Unsupported(String),
    /// One of the tools in the pipeline failed.
    #[error("{tool} failed:\n\n{output}")]
    #[non_exhaustive]
    Tool {
        /// The tool's name.
        tool: &'static str,
        /// What the tool printed.
        output: String,
    },
    /// A file could not be read or written.
    #[error("{}: {source}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
}

impl Error {
    /// Returns a function for `map_err` that attributes an error to `tool`, with the whole chain of causes.
    pub(crate) fn from_tool<E: fmt::Display>(tool: &'static str) -> impl Fn(E) -> Self {
        move |error| Self::Tool { tool, output: format!("{error:#}") }
    }
}

// `main` prints an `Err` with `Debug`, and a build script's error is meant for people.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
