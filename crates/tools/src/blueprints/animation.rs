//! What an Animation Blueprint has that others do not.

use gantry_engine::{Editor, Name, Object, ObjectPath, Result, Type};
use gantry_runtime::tool;
use schemars::JsonSchema;
use serde::Serialize;

use super::bindings::{
    AnimBlueprint, AnimBlueprintGeneratedClass as Compiled, AnimNode_Root, BakedAnimationState,
    BakedAnimationStateMachine as Baked, Blueprint, PoseLinkBase,
};
use super::lineage::Lineage;
use super::status::status_of;
use crate::inspect::{Fact, Gap, Identity, Node, Report, View};

/// The link of a pose pin that nothing is wired to.
const UNLINKED: i32 = -1;

#[derive(Serialize, JsonSchema)]
pub(super) struct AnimFacts {
    #[serde(flatten)]
    identity: Identity,
    parent_class: Fact<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent_anim_blueprint: Option<String>,
    is_template: Fact<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target_skeleton: Option<String>,
    blueprint_status: Fact<String>,
    /// Whether it has a compiled class, from which the rest is read.
    is_compiled: bool,
    state_machine_count: Fact<usize>,
    state_machines: Fact<Vec<StateMachine>>,
    anim_function_count: Fact<usize>,
    anim_functions: Fact<Vec<AnimFunction>>,
    sync_group_count: Fact<usize>,
    sync_groups: Fact<Vec<Name>>,
}

#[derive(Serialize, JsonSchema)]
struct StateMachine {
    name: Fact<Name>,
    states: Fact<Vec<Fact<Name>>>,
}

#[derive(Serialize, JsonSchema)]
struct AnimFunction {
    name: Fact<Name>,
    /// Whether anything is wired to its output pose.
    implemented: Fact<bool>,
}

/// Gives an Animation Blueprint's skeleton, state machines with their states, animation graphs and
/// layers, and sync groups, as last compiled. A child has those of its parent.
#[tool(read)]
pub(super) fn inspect_anim_blueprint(
    editor: &Editor,
    /// The Animation Blueprint, such as /Game/Animation/ABP_Hero.
    path: String,
) -> Result<Report<AnimFacts>> {
    let blueprint = View::open(editor, &path, AnimBlueprint::CLASS, "not_an_anim_blueprint")?;
    let lineage = Lineage::of(editor, &blueprint)?;
    let mut parents = lineage.blueprints(editor);
    let parent = lineage.ancestors.first().filter(|_| !parents.is_empty());
    // Only the first Blueprint of a line has animation graphs.
    let compiled = parents.pop().or(lineage.class.map(|it| Fact::known(Node::of(editor, it))));
    let state_machines = read(&compiled, |class| {
        class.list(Compiled::BakedStateMachines).or_empty().each(|machine| StateMachine {
            name: machine.get(Baked::MachineName),
            states: (machine.list(Baked::States).or_empty())
                .each(|state| state.get(BakedAnimationState::StateName)),
        })
    });
    let anim_functions = read(&compiled, |class| {
        class.call(Editor::default_object).and_then(|it| Fact(functions(editor, it)))
    });
    let sync_groups = read(&compiled, |class| class.get(Compiled::SyncGroupNames).or_empty());
    Ok(Report(AnimFacts {
        identity: blueprint.identity(),
        parent_class: blueprint.at(Blueprint::ParentClass).name(),
        parent_anim_blueprint: parent.map(|(_, it)| it.strip_suffix("_C").unwrap_or(it).to_owned()),
        is_template: blueprint.get(AnimBlueprint::bIsTemplate).or_default(false),
        target_skeleton: blueprint.reference(AnimBlueprint::TargetSkeleton).ok().flatten(),
        blueprint_status: status_of(editor, blueprint.object),
        is_compiled: lineage.class.is_some(),
        state_machine_count: state_machines.count(),
        state_machines,
        anim_function_count: anim_functions.count(),
        anim_functions,
        sync_group_count: sync_groups.count(),
        sync_groups,
    }))
}

/// Empty if there is no compiled class.
fn read<T>(class: &Option<Fact<Node>>, list: impl FnOnce(&Node) -> Fact<Vec<T>>) -> Fact<Vec<T>> {
    class.as_ref().map_or(Fact::known(Vec::new()), |class| class.as_ref().and_then(list))
}

/// The class's own list is not reflected, but each function has a root node in the class's defaults.
fn functions(editor: &Editor, defaults: Object) -> Result<Vec<AnimFunction>, Gap> {
    let (properties, defaults) = (editor.properties_of(defaults)?, Node::of(editor, defaults));
    let is_root = |ty: &Type| matches!(ty, Type::Struct(it) if it.name() == ObjectPath::leaf_of(AnimNode_Root::CLASS.0));
    let roots = properties.fields.iter().filter(|field| is_root(&field.ty));
    let functions = roots.map(|field| defaults.field(field)).map(|root| {
        let link = root.at(AnimNode_Root::Result).get(PoseLinkBase::LinkID).or_default(UNLINKED);
        AnimFunction {
            name: root.get(AnimNode_Root::Name),
            implemented: link.map(|it| it != UNLINKED),
        }
    });
    Ok(functions.collect())
}
