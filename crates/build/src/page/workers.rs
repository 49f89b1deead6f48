//! Adds `js/workers.js` to a widget that has jobs, so that it can run them in web workers.

use std::path::Path;

use crate::error::Result;
use crate::system::cache::memoize;
use crate::tools::esbuild;
use crate::wasm::compile::Compiled;

/// Wraps the glue for use in workers. The glue of a widget without jobs is returned unchanged.
pub(crate) fn around_glue(package: &str, glue: String, compiled: &Compiled, scratch: &Path) -> Result<String> {
    if compiled.has_app_feature("jobs") != Some(true) {
        return Ok(glue);
    }
    let workers = memoize(&scratch.join("workers.cache"), &[], || {
        esbuild::bundle_script(package, include_str!("../../js/workers.js"), scratch)
    })?;
    // The glue is wrapped in a function, so that its source text can be passed to a worker.
    Ok(format!("McpWidget.link=function(McpWidget){{{glue}\n}};McpWidget.link(McpWidget);{workers}"))
}
