//! Stage 5: the JavaScript engine, for hosts that forbid WebAssembly.
//!
//! wasm2js does most of the work. The instructions that it gets wrong are first turned into calls to
//! `js/engine/instructions.js` and `js/engine/memory.js`, and `js/engine/boundary.js` restores 64-bit arguments.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;
use walrus::ValType::{F32, F64, I32, I64};
use walrus::ir::{Call, Instr, UnaryOp, Visitor, VisitorMut, dfs_in_order, dfs_pre_order_mut};
use walrus::{ExportItem, FunctionId, ImportKind, InstrLocId, Module, ValType};

use crate::binaryen::Binaryen;
use crate::error::Result;
use crate::{esbuild, features, files, link};

const RUNTIME: &[(&str, &str)] = &[
    ("boundary.js", include_str!("../js/engine/boundary.js")),
    ("engine.js", include_str!("../js/engine/engine.js")),
    ("instructions.js", include_str!("../js/engine/instructions.js")),
    ("memory.js", include_str!("../js/engine/memory.js")),
];

/// Returns a script that gives the loader the same module in JavaScript.
pub(crate) fn translate(package: &str, wasm: &[u8], binaryen: &Binaryen, folder: &Path) -> Result<String> {
    features::ensure_translatable(package, wasm)?;
    let mut module = link::parse(wasm)?;
    let signatures = wide_signatures(&module);
    replace_instructions(&mut module);
    let translated = group_by_shape(&binaryen.wasm2js(&module.emit_wasm(), folder)?);

    for (name, source) in RUNTIME {
        files::write(&folder.join(name), source)?;
    }
    let entry = format!(
        "import {{ engine }} from \"./engine.js\";\n{translated}\nMcpWidget.js = engine(instantiate, {signatures});"
    );
    esbuild::bundle_script(package, &entry, folder)
}

/// Puts functions that differ only in their numbers side by side, where deflate finds what they share. Their order
/// does not matter otherwise, since declarations are hoisted.
fn group_by_shape(script: &str) -> String {
    let (mut lines, mut pieces, mut functions) = (script.lines(), Vec::new(), Vec::new());
    while let Some(line) = lines.next() {
        let is_function = line.starts_with(" function $");
        if is_function {
            let body = lines.by_ref().take_while(|line| *line != " }");
            functions.push([line].into_iter().chain(body).chain(["}"]).collect::<Vec<_>>().join("\n"));
        }
        pieces.push((!is_function).then_some(line));
    }
    functions.sort_by_cached_key(|function| function.replace(|c: char| c.is_ascii_digit() || c.is_whitespace(), ""));
    let mut functions = functions.iter().map(String::as_str);
    pieces.into_iter().filter_map(|piece| piece.or_else(|| functions.next())).collect::<Vec<_>>().join("\n")
}

/// The name and type of the JavaScript function that takes the place of an instruction.
type StandIn = (&'static str, &'static [ValType], ValType);

fn stand_in(instruction: &Instr) -> Option<StandIn> {
    Some(match instruction {
        Instr::MemorySize(_) => ("memorySize", &[], I32),
        Instr::MemoryGrow(_) => ("memoryGrow", &[I32], I32),
        Instr::Unop(unary) => match unary.op {
            UnaryOp::I32TruncSSatF32 => ("f32ToI32", &[F32], I32),
            UnaryOp::I32TruncUSatF32 => ("f32ToU32", &[F32], I32),
            UnaryOp::I32TruncSSatF64 => ("f64ToI32", &[F64], I32),
            UnaryOp::I32TruncUSatF64 => ("f64ToU32", &[F64], I32),
            UnaryOp::I64TruncSSatF32 => ("f32ToI64", &[F32], I64),
            UnaryOp::I64TruncUSatF32 => ("f32ToU64", &[F32], I64),
            UnaryOp::I64TruncSSatF64 => ("f64ToI64", &[F64], I64),
            UnaryOp::I64TruncUSatF64 => ("f64ToU64", &[F64], I64),
            UnaryOp::F32ConvertSI64 => ("i64ToF32", &[I64], F32),
            UnaryOp::F32ConvertUI64 => ("u64ToF32", &[I64], F32),
            _ => return None,
        },
        _ => return None,
    })
}

fn replace_instructions(module: &mut Module) {
    struct Find(BTreeMap<&'static str, StandIn>);
    impl Visitor<'_> for Find {
        fn visit_instr(&mut self, instruction: &Instr, _: &InstrLocId) {
            self.0.extend(stand_in(instruction).map(|stand_in| (stand_in.0, stand_in)));
        }
    }

    struct Replace(BTreeMap<&'static str, FunctionId>);
    impl VisitorMut for Replace {
        fn visit_instr_mut(&mut self, instruction: &mut Instr, _: &mut InstrLocId) {
            if let Some((name, ..)) = stand_in(instruction) {
                *instruction = Call { func: self.0[name] }.into();
            }
        }
    }

    let mut needed = Find(BTreeMap::new());
    for (_, function) in module.funcs.iter_local() {
        dfs_in_order(&mut needed, function, function.entry_block());
    }
    let mut replace = Replace(BTreeMap::new());
    for (name, params, result) in needed.0.into_values() {
        let signature = module.types.add(params, &[result]);
        replace.0.insert(name, module.add_import_func("env", name, signature).0);
    }
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        dfs_pre_order_mut(&mut replace, function, entry);
    }
}

/// The imports and exports that pass an `i64`, in the form of `Signatures` in `boundary.js`.
fn wide_signatures(module: &Module) -> serde_json::Value {
    let describe = |name: &str, function| {
        let (params, results) = module.types.params_results(module.funcs.get(function).ty());
        let wide_params: Vec<bool> = params.iter().map(|param| *param == I64).collect();
        let wide_result = results == [I64];
        (wide_result || wide_params.contains(&true)).then(|| json!([name, wide_params, wide_result]))
    };
    let imports = module.imports.iter().filter_map(|import| match import.kind {
        ImportKind::Function(function) => describe(&import.name, function),
        _ => None,
    });
    let exports = module.exports.iter().filter_map(|export| match export.item {
        ExportItem::Function(function) => describe(&export.name, function),
        _ => None,
    });
    json!({ "imports": imports.collect::<Vec<_>>(), "exports": exports.collect::<Vec<_>>() })
}
