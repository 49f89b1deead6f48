//! Advice for the panics with which the standard library answers a call for the time or for a thread.
//!
//! Many crates have such a call on a path that a widget never takes, so the build cannot refuse them. The page gets the
//! advice, and shows it with the panic.

use std::fmt::Write;
use std::path::Path;

use memchr::memmem;
use serde_json::json;

use crate::error::Result;
use crate::system::cache::memoize;
use crate::system::files;
use crate::tools::esbuild;
use crate::wasm::compile::Compiled;

struct Panic {
    /// A part of the panic's message.
    message: &'static str,
    /// Parts of the mangled names that a crate refers to if it can cause the panic.
    symbols: &'static [&'static str],
    way_out: &'static str,
}

const PANICS: [Panic; 3] = [
    Panic {
        message: "time not implemented on this platform",
        symbols: &["7Instant3now", "10SystemTime3now"],
        way_out: "A browser has no clock for `std::time`. Turn on the crate's feature for browsers, such as `wasmbind` \
                  or `js`. In your own code, use the crate `web-time`.",
    },
    Panic {
        message: "failed to spawn thread",
        symbols: &["6Thread3new"],
        way_out: "A widget has no threads. Turn off the crate's feature that uses them, such as `parallel` or `rayon`. \
                  In your own code, run the work as a job.",
    },
    Panic {
        message: "can't sleep",
        symbols: &["3std6thread9functions5sleep", "3std6thread5sleep"],
        way_out: "A widget cannot block its thread. Await a timer, such as that of the crate `gloo-timers`.",
    },
];

/// Returns a script with the advice for each panic that `wasm` has. For most widgets it is empty.
pub(crate) fn script(package: &str, wasm: &[u8], compiled: &Compiled, scratch: &Path) -> Result<String> {
    let possible = Vec::from_iter(PANICS.iter().filter(|panic| memmem::find(wasm, panic.message.as_bytes()).is_some()));
    if possible.is_empty() {
        return Ok(String::new());
    }
    // Reading every library takes a moment, so it is not repeated for an edit of the widget alone.
    let stamps = compiled.libraries.values().map(|file| (file, file.metadata().and_then(|it| it.modified()).ok()));
    let key = format!("{:?}", (Vec::from_iter(stamps), Vec::from_iter(possible.iter().map(|panic| panic.message))));
    memoize(&scratch.join("advice.cache"), &[key.as_bytes()], || {
        let mut suspects = vec![Vec::new(); possible.len()];
        for (name, file) in &compiled.libraries {
            let library = files::read(file)?;
            for (panic, crates) in possible.iter().zip(&mut suspects) {
                if panic.symbols.iter().any(|symbol| memmem::find(&library, symbol.as_bytes()).is_some()) {
                    crates.push(name);
                }
            }
        }
        files::write(&scratch.join("advice.js"), include_str!("../../js/advice.js"))?;
        let mut source = String::from("import { advise } from './advice.js';\n");
        for (panic, crates) in possible.iter().zip(suspects) {
            let _ = writeln!(source, "advise(...{});", json!([panic.message, crates, panic.way_out]));
        }
        esbuild::bundle_script(package, &source, scratch)
    })
}
