//! The classes behind a Blueprint.

use gantry_engine::{Editor, Object, ObjectPath, Result};

use super::bindings::Blueprint;
use crate::inspect::{Fact, Node};

pub(crate) struct Lineage {
    /// None if it has never been compiled.
    pub(crate) class: Option<Object>,
    pub(crate) defaults: Fact<Object>,
    /// Each with its path, nearest first, as far as the host can see.
    pub(crate) ancestors: Vec<(Object, String)>,
}

impl Lineage {
    pub(crate) fn of(editor: &Editor, blueprint: &Node) -> Result<Self> {
        let mut ancestors = Vec::new();
        let mut next = blueprint.at(Blueprint::ParentClass).object().ok();
        while let Some(class) = next.filter(|it| ancestors.iter().all(|(seen, _)| seen != it)) {
            ancestors.push((class, editor.path_of(class)?));
            next = editor.describe_class(class)?.parent;
        }
        let class = blueprint.call(Editor::generated_class).ok().flatten();
        let defaults = match class {
            Some(class) => editor.default_object(class).into(),
            None => Fact::unavailable("the Blueprint has never been compiled"),
        };
        Ok(Self { class, defaults, ancestors })
    }

    /// The ancestors that are Blueprints, nearest first. One whose file is missing is a gap.
    pub(crate) fn blueprints<'a>(&self, editor: &'a Editor) -> Vec<Fact<Node<'a>>> {
        let paths = self.ancestors.iter().map(|(_, path)| path);
        let load = |path: &String| {
            let class = editor.load_object(&ObjectPath::parse(path)?);
            Ok(Node::of(editor, class.map_err(|error| error.at("a parent cannot be read"))?))
        };
        paths
            .take_while(|path| !ObjectPath::is_under(path, "/Script"))
            .map(load)
            .map(Fact::from)
            .collect()
    }
}
