//! Runs one version of wasm-bindgen on the folder that its argument names.

mod generate;

fn main() -> Result<(), String> {
    generate::generate(std::env::args_os().nth(1).ok_or("give a folder")?.as_ref())
}
