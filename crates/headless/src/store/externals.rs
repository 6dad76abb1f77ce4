//! The actors and folders that a level keeps in packages of their own.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use gantry_engine::Name;
use gantry_package::{Package, Properties};
use rayon::prelude::*;

use super::{LoadedPackage, Store};
use crate::project::{EXTERNAL_FOLDERS, Mounts, package_files};

/// External packages lie two folders down. Anything deeper is a level in a folder of that name.
const EXTERNAL_DEPTH: usize = 3;

impl Store {
    /// Decodes them in parallel, once. One that is damaged is left out.
    pub(crate) fn load_externals<'a>(
        &mut self,
        level: &'a LoadedPackage,
    ) -> &'a [Rc<LoadedPackage>] {
        level.externals.get_or_init(|| {
            let mounts = &self.files.mounts;
            let [actors, folders] =
                EXTERNAL_FOLDERS.map(|kind| external_files(mounts, level, kind));
            let read = |file: &PathBuf| {
                let name = mounts.package_name(file)?;
                let warn = |cause: &_| tracing::warn!("{name} is not loaded: {cause}");
                let decoded = decode_whole(file).inspect_err(warn).ok()?;
                Some((name, decoded))
            };
            let mut decoded: Vec<_> = actors.par_iter().filter_map(read).collect();
            level.unreadable_actors.set(actors.len() - decoded.len());
            decoded.par_extend(folders.par_iter().filter_map(read));
            let adopt = |(name, (file, saved)): (Name, (Package, Vec<Properties>))| {
                self.loaded(&name).unwrap_or_else(|| {
                    let package = self.adopt(name, file);
                    for (&object, saved) in package.exports.iter().zip(saved) {
                        if self[object].export().is_some_and(|(it, _)| Rc::ptr_eq(&it, &package)) {
                            self[object].saved = Some(Rc::new(saved));
                        }
                    }
                    package
                })
            };
            decoded.into_iter().map(adopt).collect()
        })
    }
}

/// Whether `package` is this level, or holds one of its external objects.
pub(crate) fn belongs_to_level(package: &str, level: &str) -> bool {
    let folder = package.rsplitn(EXTERNAL_DEPTH + 1, '/').last().unwrap_or_default();
    let mut folders = EXTERNAL_FOLDERS.iter().filter_map(|kind| external_folder(level, kind));
    package.eq_ignore_ascii_case(level) || folders.any(|it| it.eq_ignore_ascii_case(folder))
}

fn external_folder(level: &str, kind: &str) -> Option<String> {
    let (root, rest) = level.strip_prefix('/')?.split_once('/')?;
    Some(format!("/{root}/{kind}/{rest}"))
}

fn external_files(mounts: &Mounts, level: &LoadedPackage, kind: &str) -> Vec<PathBuf> {
    let folder = external_folder(&level.name, kind).and_then(|folder| mounts.folder(&folder));
    let mut files: Vec<_> =
        folder.iter().flat_map(|it| package_files(it, EXTERNAL_DEPTH)).collect();
    files.sort();
    files
}

fn decode_whole(path: &Path) -> gantry_package::Result<(Package, Vec<Properties>)> {
    let file = Package::open(path)?;
    let exports = 0..file.header().exports().len();
    let saved = exports.map(|index| file.properties(index)).collect::<Result<_, _>>()?;
    Ok((file, saved))
}
