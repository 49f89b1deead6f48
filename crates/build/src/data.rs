//! Takes a module's static data out of it, so that a page holds it once for both engines.

use wasm_encoder::{Module, RawSection};
use wasmparser::{Data, DataKind, Operator, Parser, Payload};

use crate::error::{Error, Result};

const ADDRESS_BYTES: usize = size_of::<u32>();

/// Gives the module without its data, and the data: its address as a little-endian `u32`, and then its bytes.
pub(crate) fn split_off(wasm: &[u8]) -> Result<(Vec<u8>, Vec<u8>)> {
    let (mut module, mut segments) = (Module::new(), Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload.map_err(Error::from_tool("wasmparser"))? {
            Payload::DataSection(section) => {
                segments = section.into_iter().map(|segment| place(segment.ok()?)).collect::<Option<_>>().ok_or_else(|| {
                    Error::Unsupported("the widget is built for threads, which hosts do not allow. Remove `+atomics` from its flags.".into())
                })?;
            }
            Payload::DataCountSection { .. } => {}
            other => {
                if let Some((id, range)) = other.as_section() {
                    module.section(&RawSection { id, data: &wasm[range] });
                }
            }
        }
    }

    let start = segments.iter().map(|&(address, _)| address).min().unwrap_or_default();
    let mut image = start.to_le_bytes().to_vec();
    for (address, bytes) in segments {
        let at = ADDRESS_BYTES + (address - start) as usize;
        image.resize(image.len().max(at + bytes.len()), 0);
        image[at..][..bytes.len()].copy_from_slice(bytes);
    }
    Ok((module.finish(), image))
}

fn place(segment: Data<'_>) -> Option<(u32, &[u8])> {
    let DataKind::Active { offset_expr, .. } = segment.kind else { return None };
    let Ok(Operator::I32Const { value }) = offset_expr.get_operators_reader().read() else { return None };
    Some((value as u32, segment.data))
}
