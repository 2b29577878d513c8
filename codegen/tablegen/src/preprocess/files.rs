//! Finding and reading files.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::{Place, Preprocessor, Result};
use crate::{Diagnostic, SourceFile, limits};

impl Preprocessor<'_, '_> {
    pub(super) fn open_root(&mut self, path: &Path) -> Result<usize> {
        match self.read(path) {
            Ok(bytes) => self.add_disk_file(path.to_owned(), bytes),
            Err(error) => {
                let name = path.to_str().filter(|_| error.kind() == ErrorKind::NotFound);
                name.and_then(|name| self.open_embedded(name)).ok_or_else(|| {
                    let path = path.display();
                    Diagnostic::error(None, format!("could not open input file '{path}': {error}"))
                })
            }
        }
    }

    pub(super) fn open_include(&mut self, name: &str, at: Place) -> Result<usize> {
        let includer = &self.sources.files[at.file];
        let beside = includer.path().parent().filter(|_| !includer.is_embedded());
        let beside = beside.map(Path::to_owned);
        let search = self.search;
        let dirs = search.include_dirs.iter().chain(&beside).map(PathBuf::as_path);
        for path in [&*search.working_dir].into_iter().chain(dirs).map(|dir| dir.join(name)) {
            match self.on_disk.get(&path) {
                Some(&Some(file)) => return Ok(file),
                Some(None) => continue,
                None => {}
            }
            match self.read(&path) {
                Ok(bytes) => return self.add_disk_file(path, bytes),
                Err(error) if is_absent(&error) => {
                    self.sources.absent_paths.push(path.clone());
                    self.on_disk.insert(path, None);
                }
                Err(error) => {
                    let path = path.display();
                    let message = format!("could not read include file '{path}': {error}");
                    return Err(self.error(at, message));
                }
            }
        }
        self.open_embedded(name).ok_or_else(|| {
            let error = self.error(at, format!("could not find include file '{name}'"));
            match self.search.include_hint.as_ref().and_then(|hint| hint(name)) {
                Some(hint) => error.with_note(None, hint),
                None => error,
            }
        })
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.search.overlay.as_ref().and_then(|read| read(path)).unwrap_or_else(|| read(path))
    }

    fn open_embedded(&mut self, name: &str) -> Option<usize> {
        let files = &mut self.sources.files;
        let is_it = |file: &SourceFile| file.is_embedded() && file.path().as_os_str() == name;
        if let Some(file) = files.iter().position(is_it) {
            return Some(file);
        }
        let text = self.search.embedded.as_ref()?(name)?;
        files.push(SourceFile::new(name.into(), text, true));
        Some(files.len() - 1)
    }

    fn add_disk_file(&mut self, path: PathBuf, bytes: Vec<u8>) -> Result<usize> {
        self.sources.disk_paths.push(path.clone());
        self.on_disk.insert(path.clone(), Some(self.sources.files.len()));
        self.add_file(path, bytes)
    }

    pub(super) fn add_file(&mut self, path: PathBuf, bytes: Vec<u8>) -> Result<usize> {
        let file = self.sources.files.len();
        if bytes.len() > limits::SOURCE_BYTES {
            self.sources.files.push(SourceFile::new(path, "", false));
            let message = limits::exceeded("the input's size", limits::SOURCE_BYTES);
            return Err(self.over_limit(Place { file, offset: 0 }, message));
        }
        match String::from_utf8(bytes) {
            Ok(text) => {
                self.sources.files.push(SourceFile::new(path, text, false));
                Ok(file)
            }
            Err(error) => {
                // The file is cut at the first bad byte, so that its end is the place to show.
                let (valid, invalid) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
                let message =
                    format!("'{}' is not UTF-8: invalid byte {:#04x}", path.display(), invalid[0]);
                let source =
                    SourceFile::new(path, String::from_utf8_lossy(valid).into_owned(), false);
                let end = source.text().len();
                self.sources.files.push(source);
                Err(self.error(Place { file, offset: end }, message))
            }
        }
    }
}

/// Reads no further than just past the limit, since a path can name an endless device.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let most = limits::SOURCE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory)
}
