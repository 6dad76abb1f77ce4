//! Finds the actors that refer to an actor, reading only the properties that could.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use gantry_engine::{Editor, Name, Object, ObjectPath, Place, Result, Type, Value};

pub(super) fn of(editor: &Editor, actor: Object) -> Result<Vec<Object>> {
    let (class, path) = (editor.class_of(actor)?, editor.path_of(actor)?);
    let mut search = Search { editor, actor, class, path, candidates: HashMap::new() };
    let mut found = Vec::new();
    for other in editor.actors()?.into_iter().filter(|other| *other != actor) {
        for holder in [other].into_iter().chain(editor.objects_within(other)?) {
            if search.is_referred_to_by(holder)? {
                found.push(other);
                break;
            }
        }
    }
    Ok(found)
}

struct Search<'a> {
    editor: &'a Editor,
    actor: Object,
    class: Object,
    path: String,
    /// For each class met, its saved properties that could hold the actor.
    candidates: HashMap<Object, Vec<Name>>,
}

impl Search<'_> {
    fn is_referred_to_by(&mut self, holder: Object) -> Result<bool> {
        let candidates = match self.candidates.entry(self.editor.class_of(holder)?) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(
                (self.editor.properties_of(holder)?.fields.iter())
                    .filter(|field| {
                        !field.flags.transient && could_hold(self.editor, &field.ty, self.class)
                    })
                    .map(|field| field.name.clone())
                    .collect(),
            ),
        };
        let mut refers = false;
        for property in candidates {
            self.editor.read(&Place::new(holder, property.clone()))?.walk(
                &mut |value| match value {
                    Value::Object(target) => refers |= *target == Some(self.actor),
                    Value::Soft(path) => refers |= path.eq_ignore_ascii_case(&self.path),
                    _ => {}
                },
            );
        }
        Ok(refers)
    }
}

fn could_hold(editor: &Editor, ty: &Type, class: Object) -> bool {
    let could = |ty: &Type| could_hold(editor, ty, class);
    match ty {
        Type::Object(base) | Type::Interface(base) | Type::SoftObject(base) => {
            let base = ObjectPath::parse(base).ok().and_then(|path| editor.find_object(&path));
            base.is_none_or(|base| editor.is_subclass(class, base).unwrap_or(true))
        }
        Type::Struct(structure) => structure.fields.iter().any(|field| could(&field.ty)),
        Type::Array(element) | Type::FixedArray(element, _) | Type::Set(element) => could(element),
        Type::Map(key, value) => could(key) || could(value),
        Type::InstancedStruct => true,
        _ => false,
    }
}
