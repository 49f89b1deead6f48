//! File operations whose errors name the file.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use crate::error::{Error, Result};

pub(crate) fn at<T>(path: &Path, result: io::Result<T>) -> Result<T> {
    result.map_err(|source| Error::Io { path: path.into(), source })
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    at(path, fs::read(path))
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    at(path, fs::read_to_string(path))
}

/// Leaves a file that already holds `contents` untouched, so that nothing downstream rebuilds.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    create_parent(path)?;
    at(path, fs::write(path, contents))
}

/// Waits for an exclusive lock on `folder`, across processes. The lock is held until the returned file is dropped.
pub(crate) fn lock(folder: &Path, report: &dyn Fn(&str)) -> Result<File> {
    let path = folder.join(".mcp-widget-lock");
    create_parent(&path)?;
    // Windows refuses to truncate a file that another process has locked.
    let file = at(&path, File::options().write(true).create(true).truncate(false).open(&path))?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            report(&format!("waiting for another build, which is using {}", folder.display()));
            at(&path, file.lock())?;
        }
        Err(TryLockError::Error(error)) => return at(&path, Err(error)),
    }
    Ok(file)
}

fn create_parent(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), |parent| at(parent, fs::create_dir_all(parent)))
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::{env, process, thread};

    use super::*;

    #[test]
    fn a_second_build_says_that_it_waits_and_gets_the_lock_after_the_first() {
        let folder = env::temp_dir().join(format!("mcp-widget-lock-{}", process::id()));
        let first = lock(&folder, &|step| panic!("{step}")).unwrap();
        let (sender, steps) = mpsc::channel();
        thread::scope(|scope| {
            let folder = &folder;
            let second = scope.spawn(move || lock(folder, &|step| sender.send(step.to_owned()).unwrap()));
            assert!(steps.recv().unwrap().starts_with("waiting for another build"));
            assert!(!second.is_finished());
            drop(first);
            second.join().unwrap().unwrap();
        });
        fs::remove_dir_all(folder).unwrap();
    }
}
