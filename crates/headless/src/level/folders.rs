//! An actor's folder: a path of its own, or the GUID of one of its level's `ActorFolder`s.

use gantry_engine::{Error, Name, Object, Result, Value};
use gantry_package::{Guid, Properties};
use rustc_hash::FxHashMap;

use crate::store::{MAX_CHAIN, Store};

pub(crate) type Folders = FxHashMap<Guid, Folder>;

pub(crate) struct Folder {
    /// None once it is deleted, when what it held belongs to its parent.
    label: Option<String>,
    parent: Option<Guid>,
}

impl Store {
    pub(crate) fn folder(&mut self, actor: Object) -> Result<String> {
        let saved = self.saved(actor)?.filter(|_| self[actor].edits.get("FolderPath").is_none());
        let guid = saved.and_then(|(_, saved)| guid(&saved, "FolderGuid"));
        let level = self[actor].outer.and_then(|level| Some((level, self[level].export()?.0)));
        let (Some(guid), Some((level, package))) = (guid, level) else {
            return Ok(match self.native_value(actor, "Actor", "FolderPath")? {
                Value::Name(path) if path != Name::NONE => path.to_string(),
                _ => String::new(),
            });
        };
        let folders = package.folders.get_or_init(|| {
            self.load_externals(&package);
            self.children(level).into_iter().filter_map(|it| self.as_folder(it)).collect()
        });
        let (mut labels, mut next) = (Vec::new(), Some(guid));
        for _ in 0..MAX_CHAIN {
            let Some(guid) = next else { break };
            let missing = || Error::needs_editor(format!("the folder {guid} is not on disk"));
            let folder = folders.get(&guid).ok_or_else(missing)?;
            labels.extend(folder.label.as_deref());
            next = folder.parent;
        }
        labels.reverse();
        Ok(labels.join("/"))
    }

    fn as_folder(&mut self, object: Object) -> Option<(Guid, Folder)> {
        let class = self.class_of(object);
        let (_, saved) =
            (self[class].name == "ActorFolder").then(|| self.saved(object).ok()?)??;
        let is_deleted = saved.get("bIsDeleted").and_then(|it| it.as_bool()) == Some(true);
        let label = saved.get("FolderLabel").and_then(|it| it.as_str()).filter(|_| !is_deleted);
        let parent = guid(&saved, "ParentFolderGuid");
        Some((guid(&saved, "FolderGuid")?, Folder { label: label.map(str::to_owned), parent }))
    }
}

fn guid(saved: &Properties, name: &str) -> Option<Guid> {
    saved.get(name)?.as_guid().filter(|guid| !guid.is_nil())
}
