//! Removes unused `wasm-streams` code. Leptos depends on that crate, and its exported classes would otherwise be kept
//! even though nothing constructs them.

use std::path::Path;

use walrus::Module;
use walrus::ir::{Instr, InstrLocId, Unreachable};
use walrus::passes::gc;

use crate::error::Result;
use crate::system::files;

pub(crate) fn drop_if_unused(module: &mut Module) {
    let is_of_streams = |name: &str| name.contains("intounderlying");
    if module.imports.iter().any(|import| is_of_streams(&import.name)) {
        return;
    }
    gc::run(module);
    let constructors = count_constructors(module);
    let unused: Vec<_> = module.exports.iter().filter(|export| is_of_streams(&export.name)).map(|it| it.id()).collect();
    for export in unused {
        module.exports.delete(export);
    }
    gc::run(module);
    // The classes construct only promises. If a constructor import went with them, no other code creates a promise.
    if count_constructors(module) < constructors {
        empty_promise_tasks(module);
    }
}

/// Removes the statements that let `using` dispose of the classes, which would keep them in the bundled glue.
pub(crate) fn free_glue(glue: &Path) -> Result<()> {
    let source = files::read_text(glue)?;
    let kept = source.split_inclusive('\n').filter(|line| !line.starts_with("if (Symbol.dispose) IntoUnderlying"));
    files::write(glue, kept.collect::<String>())
}

fn count_constructors(module: &Module) -> usize {
    module.imports.iter().filter(|import| import.name.starts_with("__wbg_new_")).count()
}

/// Empties the tasks behind the classes' promises. They are in the function table, so no optimizer sees them as unused.
fn empty_promise_tasks(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let is_task =
            function.name.as_ref().is_some_and(|name| name.starts_with("js_sys::futures::future_to_promise::"));
        if is_task && let walrus::FunctionKind::Local(body) = &mut function.kind {
            let entry = body.entry_block();
            body.block_mut(entry).instrs = vec![(Instr::Unreachable(Unreachable {}), InstrLocId::default())];
        }
    }
}
