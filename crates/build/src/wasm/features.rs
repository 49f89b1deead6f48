//! Which WebAssembly features a module declares and uses.

use wasmparser::{DataKind, Parser, Payload, Validator, WasmFeatures};

use crate::error::{Error, Result};

/// rustc's default features without reference types and multi-value, as binaryen names them. They are listed one by
/// one, because with `--all-features` wasm-opt emits code that the JavaScript engine cannot run.
pub(crate) const BINARYEN_FLAGS: &[&str] =
    &["--enable-bulk-memory", "--enable-mutable-globals", "--enable-nontrapping-float-to-int", "--enable-sign-ext"];

const OF_JS_ENGINE: WasmFeatures = WasmFeatures::WASM1
    .union(WasmFeatures::BULK_MEMORY)
    .union(WasmFeatures::SATURATING_FLOAT_TO_INT)
    .union(WasmFeatures::SIGN_EXTENSION);

/// Turns off two features that the prebuilt standard library declares, but that the widget was compiled without. If
/// wasm-bindgen saw them, it would add a table of references, which the JavaScript engine does not support.
pub(crate) fn disown_unused(wasm: &mut [u8]) -> Result<()> {
    let mut declarations = 0..0;
    for payload in Parser::new(0).parse_all(wasm) {
        if let Payload::CustomSection(section) = payload.map_err(Error::from_tool("wasmparser"))?
            && section.name() == "target_features"
        {
            declarations = section.range();
        }
    }
    // An entry is `+` or `-`, the name's length, and the name.
    let declarations = &mut wasm[declarations];
    for entry in [&b"+\x0freference-types"[..], b"+\x0amultivalue"] {
        if let Some(sign) = declarations.windows(entry.len()).position(|window| window == entry) {
            declarations[sign] = b'-';
        }
    }
    Ok(())
}

pub(crate) fn ensure_js_engine_can_run(package: &str, wasm: &[u8]) -> Result<()> {
    let refuse = |cause: &str| {
        Error::Unsupported(format!(
            "the widget `{package}` uses WebAssembly that the JavaScript engine cannot run: {cause}.\n\
             For SIMD, set `simd = true` under [package.metadata.mcp-widget] in place of a `target-feature` flag, and \
             put the code behind `#[cfg(target_feature = \"simd128\")]`. For threads, remove the flag, and run the \
             work as a job. Or set `engine = \"wasm\"`, with which hosts that forbid WebAssembly show a notice in \
             place of the widget."
        ))
    };
    Validator::new_with_features(OF_JS_ENGINE).validate_all(wasm).map_err(|error| refuse(error.message()))?;
    let has_passive_data = Parser::new(0).parse_all(wasm).flatten().any(|payload| match payload {
        Payload::DataSection(data) => data.into_iter().flatten().any(|data| matches!(data.kind, DataKind::Passive)),
        _ => false,
    });
    if has_passive_data { Err(refuse("it is built for threads")) } else { Ok(()) }
}
