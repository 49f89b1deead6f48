//! Advice for a module that imports a C function, which no browser provides.

use std::collections::{BTreeSet, HashMap, VecDeque};

use walrus::ir::{Visitor, dfs_in_order};
use walrus::{FunctionId, ImportKind, Module};

use crate::error::{Error, Result};

/// The module to which the linker assigns each function that it did not find.
pub(crate) const UNRESOLVED: &str = "env";
const STANDARD_CRATES: [&str; 3] = ["std", "core", "alloc"];

/// Returns the error for a widget that imports the C functions `names`. `wasm` must have the names of its functions,
/// and must not be optimized, since inlining moves a call into another crate.
pub(crate) fn refusal(package: &str, names: &[String], wasm: &[u8]) -> Result<Error> {
    let module = Module::from_buffer(wasm).map_err(Error::from_tool("walrus"))?;
    let callers = callers_by_function(&module);
    let mut list = String::new();
    for name in names {
        let import = module.imports.find(UNRESOLVED, name).map(|id| &module.imports.get(id).kind);
        let crates = match import {
            Some(&ImportKind::Function(function)) => nearest_crates(&module, &callers, function),
            _ => BTreeSet::new(),
        };
        let origins = Vec::from_iter(crates.iter().map(|name| format!(", from the crate `{name}`")));
        list += &format!("    `{name}`{}\n", origins.concat());
    }
    Ok(Error::Unsupported(format!(
        "the widget `{package}` calls C functions that no browser provides:\n\n{list}\nTurn on that crate's feature for \
         browsers, which is often `wasm-bindgen` or `js`, or remove the crate. For a crate that has C code, see \
         \"Crates with C inside\" in the manual."
    )))
}

fn callers_by_function(module: &Module) -> HashMap<FunctionId, Vec<FunctionId>> {
    struct Callees(Vec<FunctionId>);
    impl Visitor<'_> for Callees {
        fn visit_function_id(&mut self, function: &FunctionId) {
            self.0.push(*function);
        }
    }

    let mut callers = HashMap::<_, Vec<_>>::new();
    for (id, function) in module.funcs.iter_local() {
        let mut callees = Callees(Vec::new());
        dfs_in_order(&mut callees, function, function.entry_block());
        callees.0.into_iter().for_each(|callee| callers.entry(callee).or_default().push(id));
    }
    callers
}

/// Follows the calls of `import` upwards, through C and the standard library, to the first Rust crate on each path.
fn nearest_crates<'a>(
    module: &'a Module,
    callers: &HashMap<FunctionId, Vec<FunctionId>>,
    import: FunctionId,
) -> BTreeSet<&'a str> {
    let mut crates = BTreeSet::new();
    let mut seen = BTreeSet::new();
    let mut pending = VecDeque::from([import]);
    while let Some(function) = pending.pop_front() {
        for &caller in callers.get(&function).into_iter().flatten().filter(|caller| seen.insert(**caller)) {
            match module.funcs.get(caller).name.as_deref().and_then(crate_of) {
                Some(name) => _ = crates.insert(name),
                None => pending.push_back(caller),
            }
        }
    }
    crates
}

/// Returns the crate of a demangled name, unless it is that of a C function or of the standard library.
fn crate_of(function: &str) -> Option<&str> {
    let (first, _) = function.split_once("::")?;
    let name = first.rsplit(['<', '&', ' ']).next()?.split('[').next()?;
    (!STANDARD_CRATES.contains(&name)).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::crate_of;

    #[test]
    fn a_crate_is_read_from_either_kind_of_name() {
        let names =
            ["instant::now::h12", "<&mut zlib[3fa0]::Stream as core::Drop>::drop", "core::fmt::write", "malloc"];
        assert_eq!(names.map(crate_of), [Some("instant"), Some("zlib"), None, None]);
    }
}
