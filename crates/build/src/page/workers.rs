//! What lets a widget run its jobs in workers.

use std::path::Path;

use crate::error::Result;
use crate::system::cache::memoize;
use crate::tools::esbuild;
use crate::wasm::compile::Compiled;

/// Gives the glue as it is, unless the widget has jobs.
pub(crate) fn around_glue(package: &str, glue: String, compiled: &Compiled, scratch: &Path) -> Result<String> {
    if compiled.has_app_feature("jobs") != Some(true) {
        return Ok(glue);
    }
    let workers = memoize(&scratch.join("workers.cache"), &[], || {
        esbuild::bundle_script(package, include_str!("../../js/workers.js"), scratch)
    })?;
    // As a function, its text can be given to a worker.
    Ok(format!("McpWidget.link=function(McpWidget){{{glue}\n}};McpWidget.link(McpWidget);{workers}"))
}
