//! Containers saved before 5.4, whose tags give only the kind of their elements.
//!
//! From 4.12, an array of structs names the struct in a second tag. Otherwise the struct comes from
//! the package's own definitions or from a list of engine properties; failing those, it is taken
//! to be tagged, or a `Guid` if it is a key. A reading counts only if it fills the recorded size.

use super::Decoder;
use crate::cursor::Cursor;
use crate::error::Parse;
use crate::{Kind, PropertyType, Value, version};

impl<'a> Decoder<'a> {
    /// Reads a container, and completes `ty` with what that reveals.
    pub(super) fn untyped_container(
        &mut self,
        name: &str,
        ty: &mut PropertyType,
        window: Cursor<'a>,
    ) -> Parse<Value> {
        if ty.kind == Kind::Array
            && ty.inner[0].kind == Kind::Struct
            && self.has(version::ARRAY_INNER_TAG)
        {
            return self.exactly(window, |this| this.struct_array(&mut ty.inner[0]));
        }
        if !ty.inner.iter().any(|inner| matches!(inner.kind, Kind::Struct | Kind::Byte)) {
            return self.exactly(window, |this| this.value(ty));
        }
        let mut fault = window.fault("its elements are in a layout that is not known");
        for candidate in self.candidates(name, ty) {
            match self.exactly(window, |this| this.value(&candidate)) {
                Ok(value) => {
                    for (inner, found) in ty.inner.iter_mut().zip(candidate.inner) {
                        inner.name = found.name;
                    }
                    return Ok(value);
                }
                Err(limit) if limit.is_limit() => fault = limit,
                Err(_) => {}
            }
        }
        Err(fault)
    }

    fn struct_array(&mut self, element: &mut PropertyType) -> Parse<Value> {
        let count = self.size()?;
        let _name = self.keyword()?;
        let tag = self.tag()?;
        self.require(tag.ty.kind == Kind::Struct, "an array of structs holds something else")?;
        *element = tag.ty;
        let items = self.window(tag.size)?;
        let read = |this: &mut Self, name| {
            this.exactly(items, |this| this.repeat(count, |this| this.struct_value(name)))
        };
        items.fits(count, 1)?;
        let name = element.name.as_deref();
        let items = read(self, name).or_else(|fault| match name {
            Some(name) if super::native::has_layout(name) => read(self, None),
            _ => Err(fault),
        });
        items.map(Value::Array)
    }

    /// The complete types that `ty` could stand for, likeliest first.
    fn candidates(&self, name: &str, ty: &PropertyType) -> Vec<PropertyType> {
        let mut candidates = Vec::new();
        let is_array = ty.kind == Kind::Array;
        if (!is_array || ty.inner[0].kind == Kind::Struct)
            && let Some(declared) = self.package.declared_container(name)
            && kinds(declared).eq(kinds(ty))
        {
            candidates.push(declared.clone());
        }
        let (key_struct, value_struct) =
            if is_array { (engine_element(name), None) } else { engine_structs(name) };
        for key in element_candidates(&ty.inner[0], key_struct, !is_array) {
            match ty.inner.get(1) {
                None => candidates.push(PropertyType::container(ty.kind, [key])),
                Some(value) => candidates.extend(
                    element_candidates(value, value_struct, false)
                        .into_iter()
                        .map(|value| PropertyType::container(ty.kind, [key.clone(), value])),
                ),
            }
        }
        candidates
    }
}

fn kinds(ty: &PropertyType) -> impl Iterator<Item = Kind> {
    std::iter::once(ty.kind).chain(ty.inner.iter().map(|inner| inner.kind))
}

fn element_candidates(
    element: &PropertyType,
    known_struct: Option<&'static str>,
    is_key: bool,
) -> Vec<PropertyType> {
    let named = |name| PropertyType::named(Kind::Struct, name);
    match element.kind {
        // A byte that holds an enum is saved as a name.
        Kind::Byte => vec![Kind::Enum.into(), element.clone()],
        Kind::Struct => {
            let guid = is_key.then(|| named("Guid"));
            known_struct.map(named).into_iter().chain([element.clone()]).chain(guid).collect()
        }
        _ => vec![element.clone()],
    }
}

/// The untagged key and value structs of the engine's own maps and sets, by property name.
fn engine_structs(property: &str) -> (Option<&'static str>, Option<&'static str>) {
    const GUID: Option<&str> = Some("Guid");
    const VARIABLE: Option<&str> = Some("NiagaraVariable");
    const VARIABLE_BASE: Option<&str> = Some("NiagaraVariableBase");
    const TRACK: Option<&str> = Some("MovieSceneTrackIdentifier");
    match property {
        "PropertyGuids" | "CookedPropertyGuids" | "NamedSlotsWithID" => (None, GUID),
        "PinOutputToPinDefaultPersistentId" => (GUID, GUID),
        "ParameterGuidMapping" => (VARIABLE, GUID),
        "UserParameterRedirects" => (VARIABLE, VARIABLE),
        "ParameterOffsets" | "ParameterToReferencesMap" => (VARIABLE, None),
        "VariableToMetaData" | "VariableToScriptVariable" => (VARIABLE, None),
        "InputDescriptions" | "OutputDescriptions" => (VARIABLE_BASE, None),
        "InstanceParameterOverrides" | "TemplateParameterOverrides" => (VARIABLE_BASE, None),
        "ResolvedDIBindings" => (VARIABLE_BASE, VARIABLE_BASE),
        "Hierarchy" | "SubSequences" => (Some("MovieSceneSequenceID"), None),
        "Tracks" | "TrackReferenceCounts" => (TRACK, None),
        "TrackSignatureToTrackIdentifier" => (GUID, TRACK),
        "SubSectionRanges" => (GUID, Some("MovieSceneFrameRange")),
        "AttributeCurves" => (Some("AnimationAttributeIdentifier"), Some("AttributeCurve")),
        "Locations" => (GUID, Some("Vector2D")),
        "BoneRotationOffsets" => (None, Some("Quat")),
        "SoftwareCursors" => (None, Some("SoftClassPath")),
        "VectorParameterBaseOverrides" => (GUID, Some("LinearColor")),
        _ => (None, None),
    }
}

/// The untagged element structs of the engine's own arrays, by property name.
fn engine_element(property: &str) -> Option<&'static str> {
    Some(match property {
        "Keys" => "RichCurveKey",
        "VertexData" | "Vertices" | "StaticNavigableGeometry" => "Vector",
        "IrrelevantLights" | "ReferencedTextureGuids" => "Guid",
        _ => return None,
    })
}
