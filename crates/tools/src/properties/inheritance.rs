//! What a class takes from its ancestors.

use gantry_engine::bindings::Class;
use gantry_engine::{Editor, Name, Object, Place, Result, Value};

use super::changes::is_inherited;
use crate::blueprints::bindings::{BlueprintGeneratedClass, InheritableComponentHandler};
use crate::blueprints::lineage::scripted_templates;
use crate::classes::lineage;

/// A damaged file can make an object its own archetype.
const MAX_ARCHETYPES: usize = 128;

/// The templates of the components that Blueprints add to the class's actors, each as the nearest
/// class overrides it.
pub(super) fn templates(editor: &Editor, class: Object) -> Result<Vec<(Name, Object)>> {
    let mut templates: Vec<(Name, Object)> = Vec::new();
    for class in lineage(editor, class)?.into_iter().rev() {
        for (name, template) in added(editor, class).unwrap_or_default() {
            templates.push((name, template));
        }
        for (name, template) in overridden(editor, class).unwrap_or_default() {
            match templates.iter_mut().find(|(own, _)| *own == name) {
                Some((_, inherited)) => *inherited = template,
                None => templates.push((name, template)),
            }
        }
    }
    Ok(templates)
}

/// None for a class with no script, such as a native one.
fn added(editor: &Editor, class: Object) -> Option<Vec<(Name, Object)>> {
    let script = BlueprintGeneratedClass::SimpleConstructionScript.get(editor, class).ok()?;
    Some(scripted_templates(editor, script).flatten().collect())
}

fn overridden(editor: &Editor, class: Object) -> Option<Vec<(Name, Object)>> {
    let handler = BlueprintGeneratedClass::InheritableComponentHandler.get(editor, class).ok()?;
    let records = InheritableComponentHandler::Records.get(editor, handler).ok()?.into_iter();
    Some(
        records
            .filter_map(|it| Some((it.ComponentKey.SCSVariableName, it.ComponentTemplate?)))
            .collect(),
    )
}

/// The class whose defaults `object` is or is part of, if any.
pub(super) fn defining_class(editor: &Editor, object: Object) -> Result<Option<Object>> {
    let mut outermost = object;
    while let Some(outer) = editor.outer_of(outermost)?
        && editor.outer_of(outer)?.is_some()
    {
        outermost = outer;
    }
    if Class::CLASS.has_instance(editor, outermost).unwrap_or(false) {
        return Ok(Some(outermost));
    }
    let class = editor.class_of(outermost)?;
    Ok((editor.default_object(class)? == outermost).then_some(class))
}

/// The class that gave `place` its `value`: the nearest in which it differs from the next.
pub(super) fn origin(editor: &Editor, place: &Place, value: &Value) -> Result<Option<Name>> {
    let (mut place, mut value) = (place.clone(), value.clone());
    for _ in 0..MAX_ARCHETYPES {
        let Some(object) = editor.archetype_of(place.object)? else { break };
        let above = Place { object, ..place.clone() };
        match editor.read(&above) {
            Ok(base) if is_inherited(editor, place.object, &value, &base) => {
                (place, value) = (above, base);
            }
            _ => break,
        }
    }
    defining_class(editor, place.object)?.map(|class| editor.name_of(class)).transpose()
}
