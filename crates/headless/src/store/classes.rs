//! What is known of each class, and of what it derives from.

use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::Arc;

use gantry_engine::{Error, Object, ObjectPath, Result};
use rustc_hash::FxHashMap;

use super::{MAX_CHAIN, Source, Store};
use crate::schema::known;

#[derive(Default)]
pub(super) struct Classes {
    lineages: FxHashMap<Object, Rc<[Class]>>,
    /// An ancestor of each class that is not on disk, where the files have shown one.
    evidence: FxHashMap<Object, Object>,
}

pub(crate) struct Class {
    pub(crate) object: Object,
    pub(crate) origin: Origin,
    pub(crate) parent: Option<Object>,
    pub(crate) interfaces: Vec<Object>,
    pub(crate) is_abstract: bool,
    /// The ancestors that its file shows, nearest first, for when a parent is not on disk.
    pub(super) known_ancestors: Vec<Object>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The schema gives its components and defaults.
    Modelled,
    /// The schema gives only its parent.
    Listed,
    Blueprint,
    /// Only its path is known.
    Unknown,
}

impl Store {
    /// A class, then its ancestors. An [`Origin::Unknown`] one may be followed by a distant one.
    pub(crate) fn lineage(&mut self, class: Object) -> Rc<[Class]> {
        if let Some(lineage) = self.classes.lineages.get(&class) {
            return Rc::clone(lineage);
        }
        let (mut lineage, mut next) = (Vec::<Class>::new(), Some(class));
        while let Some(object) = next.filter(|_| lineage.len() < MAX_CHAIN) {
            let class = self.describe(object);
            if class.origin == Origin::Unknown {
                let mut named =
                    lineage.iter().rev().flat_map(|class| class.known_ancestors.iter().copied());
                let is_new =
                    |it: &Object| *it != object && lineage.iter().all(|seen| seen.object != *it);
                if let Some(ancestor) = named.find(is_new) {
                    self.note_ancestor(object, ancestor);
                }
            }
            next = class.parent.or_else(|| self.classes.evidence.get(&object).copied());
            lineage.push(class);
        }
        Rc::clone(self.classes.lineages.entry(class).or_insert(lineage.into()))
    }

    /// Records that `class` derives from `ancestor`, unless its ancestry is already known.
    pub(crate) fn learn(&mut self, class: Object, ancestor: Object) {
        let lineage = self.lineage(class);
        if let Some(top) = lineage.last().filter(|top| top.origin == Origin::Unknown)
            && lineage.iter().all(|class| class.object != ancestor)
        {
            self.note_ancestor(top.object, ancestor);
        }
    }

    fn note_ancestor(&mut self, class: Object, ancestor: Object) {
        if let Entry::Vacant(entry) = self.classes.evidence.entry(class) {
            entry.insert(ancestor);
            self.classes.lineages.clear();
            self.forget_properties();
        }
    }

    pub(super) fn forget_classes(&mut self) {
        let mut evidence = std::mem::take(&mut self.classes).evidence;
        evidence.retain(|class, ancestor| self.is_live(*class) && self.is_live(*ancestor));
        self.classes.evidence = evidence;
    }

    fn describe(&mut self, object: Object) -> Class {
        let mut class = Class {
            object,
            origin: Origin::Unknown,
            parent: None,
            interfaces: Vec::new(),
            is_abstract: false,
            known_ancestors: Vec::new(),
        };
        let schema = Arc::clone(&self.schema);
        if let Some(native) = schema.class_at(&self.path(object)) {
            class.origin = if native.is_modelled { Origin::Modelled } else { Origin::Listed };
            class.parent = native.parent.as_ref().map(|parent| self.class_at(parent));
            class.interfaces = native.interfaces.iter().map(|it| self.class_at(it)).collect();
            class.is_abstract = native.is_abstract;
        } else if self.is_native(object) && self[object].name.ends_with("BlueprintGeneratedClass") {
            // A plugin's own kind of Blueprint, such as a control rig.
            let ancestor = self.class_at(known::GENERATED_CLASS);
            self.note_ancestor(object, ancestor);
        } else {
            self.describe_blueprint(&mut class);
        }
        class
    }

    /// Whether the object's class is known to be, or to derive from, a class of the schema.
    pub(crate) fn is_a(&mut self, object: Object, base: &str) -> bool {
        let class = self.class_of(object);
        self.derives_from(class, base)
    }

    pub(crate) fn derives_from(&mut self, class: Object, base: &str) -> bool {
        let base = self.class_at(base);
        self.lineage(class).iter().any(|class| class.object == base)
    }

    pub(crate) fn is_subclass(&mut self, class: Object, base: Object) -> Result<bool> {
        let lineage = self.lineage(class);
        let interfaces: Vec<_> = lineage.iter().flat_map(|it| &it.interfaces).copied().collect();
        let mut is_under_base = |class| self.lineage(class).iter().any(|it| it.object == base);
        if is_under_base(class)
            || interfaces.into_iter().any(is_under_base)
            || base == self.class_at(known::OBJECT)
        {
            return Ok(true);
        }
        let may_hide_base = |index: usize| self.may_hide(&lineage[index..], base);
        if (0..lineage.len()).any(may_hide_base) {
            let (class, base) = (&self[class].name, &self[base].name);
            return Err(Error::needs_editor(format!(
                "whether {class} is a {base} is unknown from disk"
            )));
        }
        Ok(false)
    }

    /// Whether `base` could be an ancestor or interface of `lineage[0]` that the files do not show.
    fn may_hide(&mut self, lineage: &[Class], base: Object) -> bool {
        let (class, next) = (&lineage[0], lineage.get(1));
        let of_base = self.lineage(base);
        if self.is_native(class.object) && !self.is_native(base) {
            return false;
        }
        let interface = self.class_at(known::INTERFACE);
        let may_be_interface = of_base.iter().any(|it| it.object == interface)
            || of_base.last().is_some_and(|top| top.origin == Origin::Unknown);
        match class.origin {
            Origin::Blueprint => false,
            // The schema does not list the engine's interfaces. A project's cannot be among them.
            Origin::Modelled | Origin::Listed => {
                let module = self[base].outer.map(|module| &self[module].source);
                let is_engines =
                    self[base].is_placeholder() && matches!(module, Some(Source::Native));
                may_be_interface && is_engines && !self.is_complete(class.object)
            }
            Origin::Unknown if may_be_interface => true,
            // Only a descendant of the next known ancestor can lie in between.
            Origin::Unknown => {
                next.is_none_or(|next| of_base.iter().any(|it| it.object == next.object))
            }
        }
    }

    pub(crate) fn is_native(&self, class: Object) -> bool {
        ObjectPath::is_under(self.package_of(class), "/Script")
    }

    fn is_complete(&self, class: Object) -> bool {
        self.schema.class_at(&self.path(class)).is_some_and(|class| class.complete)
    }

    /// Where the class's defaults are not known, this is a placeholder.
    pub(crate) fn default_object(&mut self, class: Object) -> Object {
        let name = format!("Default__{}", self[class].name);
        let outer = self[class].outer.unwrap_or(class);
        let object = self.reserve(Some(outer), &name);
        if self[object].is_placeholder() {
            self[object].class = Some(class);
            if matches!(self[class].source, Source::Native) {
                let schema = Arc::clone(&self.schema);
                let modelled = schema.class(&self[class].name).filter(|class| class.is_modelled);
                modelled.inspect(|class| self.build_native_defaults(object, class));
            }
        }
        object
    }
}
