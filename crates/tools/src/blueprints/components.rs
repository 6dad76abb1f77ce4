//! The components that a Blueprint's actors start with.

use std::collections::HashSet;

use gantry_engine::bindings::{Actor, SceneComponent};
use gantry_engine::{Editor, Name, Object};
use schemars::JsonSchema;
use serde::Serialize;

use super::bindings::{Blueprint, BlueprintGeneratedClass, SCS_Node, SimpleConstructionScript};
use super::lineage::Lineage;
use crate::inspect::{Fact, Gap, Node};

#[derive(Serialize, JsonSchema)]
pub(super) struct Component {
    name: Fact<Name>,
    class: Fact<Name>,
    /// What it is attached to, unless that goes without saying or is set in C++ that is not on disk.
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    socket: Option<Name>,
    /// The parent Blueprint that adds it, or `native`.
    #[serde(skip_serializing_if = "Option::is_none")]
    inherited_from: Option<Name>,
}

/// Those of C++, then those of each Blueprint from the farthest parent down.
pub(super) fn components(
    editor: &Editor,
    blueprint: &Node,
    lineage: &Lineage,
) -> Result<Vec<Component>, Gap> {
    let script = blueprint.at(Blueprint::SimpleConstructionScript);
    let mut found = Vec::new();
    // Only the Blueprint of an actor has a script.
    if script.object().ok().is_none() {
        return Ok(found);
    }
    let mut has_root = false;
    if let Some(defaults) = lineage.defaults.clone().ok() {
        has_root = Node::of(editor, defaults).at(Actor::RootComponent).object().ok().is_some();
        found.extend(editor.components(defaults)?.into_iter().map(|it| native(editor, it)));
    }
    for class in lineage.blueprints(editor).into_iter().rev() {
        let class = class.0?;
        let script = class.at(BlueprintGeneratedClass::SimpleConstructionScript);
        add_scripted(&script, class.name().ok(), &mut has_root, &mut found)?;
    }
    add_scripted(&script, None, &mut has_root, &mut found)?;
    Ok(found)
}

fn native(editor: &Editor, component: Object) -> Component {
    let component = Node::of(editor, component);
    Component {
        name: component.name(),
        class: component.class_name(),
        parent: component.at(SceneComponent::AttachParent).name().ok(),
        socket: None,
        inherited_from: Some("native".into()),
    }
}

fn add_scripted(
    script: &Node,
    owner: Option<Name>,
    has_root: &mut bool,
    found: &mut Vec<Component>,
) -> Result<(), Gap> {
    let placeholder = script.at(SimpleConstructionScript::DefaultSceneRootNode).object().ok();
    let roots = script.list(SimpleConstructionScript::RootNodes).or_empty().0?;
    let mut pending = Vec::from_iter(roots.into_iter().rev().map(|node| (node, None)));
    let mut seen = HashSet::new();
    while let Some((node, parent)) = pending.pop() {
        let Some(object) = node.object().ok().filter(|it| seen.insert(*it)) else { continue };
        let named = |member| node.get(member).if_set();
        let (name, template) =
            (node.get(SCS_Node::InternalVariableName), node.at(SCS_Node::ComponentTemplate));
        // The engine makes the default root only for an actor that has no other.
        let is_made = !(*has_root && Some(object) == placeholder);
        let children = node.list(SCS_Node::ChildNodes).or_empty().0?.into_iter().rev();
        pending.extend(children.map(|child| (child, name.clone().ok().filter(|_| is_made))));
        *has_root |= template.is_a(SceneComponent::CLASS);
        found.extend(is_made.then(|| Component {
            name,
            class: node.at(SCS_Node::ComponentClass).name().or(template.class_name()),
            parent: parent.or_else(|| named(SCS_Node::ParentComponentOrVariableName)),
            socket: named(SCS_Node::AttachToName),
            inherited_from: owner.clone(),
        }));
    }
    Ok(())
}
