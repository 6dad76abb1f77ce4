//! Physics assets.

use gantry_engine::binding::SoftPath;
use gantry_engine::{Editor, Name, Object, Result, Value};
use gantry_runtime::tool;
use schemars::JsonSchema;
use serde::Serialize;

use super::common::present;
use super::versioned::saved;
use super::{Entry, Fact, Identity, Node, Report, View};

gantry_engine::bindings! {
    classes {
        BodySetup in "Engine" {
            properties { BoneName: Name, PhysicsType: Entry, bConsiderForBounds: bool }
        }
        ConstraintInstance in "Engine" {
            properties { ConstraintBone1: Name, ConstraintBone2: Name, JointName: Name }
        }
        PhysicsAsset in "Engine" {
            properties {
                BoundsBodies: Vec<i64>,
                ConstraintProfiles: Vec<Name>,
                ConstraintSetup: Vec<Object>,
                PhysicalAnimationProfiles: Vec<Name>,
                PreviewSkeletalMesh: SoftPath,
                SkeletalBodySetups: Vec<Object>,
            }
        }
        PhysicsConstraintTemplate in "Engine" { properties { DefaultInstance: Value } }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct PhysicsFacts {
    #[serde(flatten)]
    identity: Identity,
    preview_skeletal_mesh: Fact<Option<String>>,
    body_count: Fact<usize>,
    bodies: Fact<Vec<Body>>,
    constraint_count: Fact<usize>,
    constraints: Fact<Vec<Constraint>>,
    bounds_body_count: Fact<usize>,
    physical_animation_profile_count: Fact<usize>,
    physical_animation_profiles: Fact<Vec<Name>>,
    constraint_profile_count: Fact<usize>,
    constraint_profiles: Fact<Vec<Name>>,
}

#[derive(Serialize, JsonSchema)]
struct Body {
    /// Its bone.
    name: Fact<Name>,
    body_index: i64,
    physics_type: Fact<Entry>,
    consider_for_bounds: Fact<bool>,
    is_in_bounds_subset: Fact<bool>,
}

#[derive(Serialize, JsonSchema)]
struct Constraint {
    joint_name: Fact<Name>,
    child_bone: Fact<Name>,
    parent_bone: Fact<Name>,
}

/// Lists a physics asset's bodies, the constraints between their bones, and its profiles.
#[tool(read, paged)]
pub(super) fn inspect_physics_asset(
    editor: &Editor,
    /// The physics asset, such as /Game/Characters/PA_Hero.
    path: String,
) -> Result<Report<PhysicsFacts>> {
    let asset = View::open(editor, &path, PhysicsAsset::CLASS, "not_a_physics_asset")?;
    let in_bounds = asset.get(PhysicsAsset::BoundsBodies).or_empty();
    let body = |(body_index, body): (i64, Node)| Body {
        name: body.get(BodySetup::BoneName),
        body_index,
        physics_type: body.get(BodySetup::PhysicsType),
        consider_for_bounds: body.get(BodySetup::bConsiderForBounds),
        is_in_bounds_subset: in_bounds.as_ref().map(|indices| indices.contains(&body_index)),
    };
    let bodies: Fact<Vec<_>> = asset
        .list(PhysicsAsset::SkeletalBodySetups)
        .or(asset.list(saved::PhysicsAsset::BodySetup))
        .or_empty()
        .map(|bodies| {
            (0..).zip(bodies).filter(|(_, body)| body.object().0.is_ok()).map(body).collect()
        });
    let constraints = present(asset.list(PhysicsAsset::ConstraintSetup)).each(|template| {
        let joint = template.at(PhysicsConstraintTemplate::DefaultInstance);
        Constraint {
            joint_name: joint.get(ConstraintInstance::JointName),
            child_bone: joint.get(ConstraintInstance::ConstraintBone1),
            parent_bone: joint.get(ConstraintInstance::ConstraintBone2),
        }
    });
    let physical_animation_profiles = asset.get(PhysicsAsset::PhysicalAnimationProfiles).or_empty();
    let constraint_profiles = asset.get(PhysicsAsset::ConstraintProfiles).or_empty();
    Ok(Report(PhysicsFacts {
        identity: asset.identity(),
        preview_skeletal_mesh: asset.reference(PhysicsAsset::PreviewSkeletalMesh),
        body_count: bodies.count(),
        bodies,
        constraint_count: constraints.count(),
        constraints,
        bounds_body_count: in_bounds.count(),
        physical_animation_profile_count: physical_animation_profiles.count(),
        physical_animation_profiles,
        constraint_profile_count: constraint_profiles.count(),
        constraint_profiles,
    }))
}
