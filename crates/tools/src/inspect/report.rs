//! Gathers the reasons for a reply's missing facts.

use std::borrow::Cow;
use std::collections::BTreeMap;

use gantry_engine::Json;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer, ser::Error};

/// How a fact passes its reason to the report around it. No client sees it.
pub(super) const UNAVAILABLE_MARK: &str = "$unavailable";

type Reasons = BTreeMap<String, Json>;

/// A reply that holds [`Fact`](super::Fact)s. It adds `unavailable`: the reason for each that is
/// null, under its path, such as `lods[].vertices`.
pub struct Report<T>(pub T);

#[derive(Serialize, JsonSchema)]
struct Explained<T> {
    #[serde(flatten)]
    facts: T,
    /// Why each of these keys is null.
    #[serde(default, skip_serializing_if = "Reasons::is_empty")]
    unavailable: Reasons,
}

impl<T: Serialize> Serialize for Report<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut facts = serde_json::to_value(&self.0).map_err(S::Error::custom)?;
        let mut unavailable = Reasons::new();
        take_reasons(&mut facts, "", &mut unavailable);
        Explained { facts, unavailable }.serialize(to)
    }
}

fn take_reasons(json: &mut Json, path: &str, reasons: &mut Reasons) {
    if let Some(reason) = json.get_mut(UNAVAILABLE_MARK).map(Json::take) {
        reasons.entry(path.trim_start_matches('.').to_owned()).or_insert(reason);
        *json = Json::Null;
    }
    match json {
        Json::Array(items) => {
            let path = format!("{path}[]");
            items.iter_mut().for_each(|item| take_reasons(item, &path, reasons));
        }
        Json::Object(fields) => {
            for (key, field) in fields.iter_mut().filter(|(_, it)| it.is_object() || it.is_array())
            {
                take_reasons(field, &format!("{path}.{key}"), reasons);
            }
        }
        _ => {}
    }
}

impl<T: JsonSchema> JsonSchema for Report<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Explained::<T>::json_schema(generator)
    }
}

#[cfg(test)]
mod tests {
    use gantry_engine::Unknown;
    use serde_json::json;

    use super::*;
    use crate::inspect::{Fact, Gap};

    #[test]
    fn each_gap_has_its_form_and_a_reason_is_given_once() {
        let unknown = Fact(Err(Gap::Unknown(Unknown::Default)));
        let lods = vec![Fact::known(1), unknown, Fact::unavailable("why"), Fact(Err(Gap::Absent))];
        let report = Report(BTreeMap::from([("lods", lods)]));
        assert_eq!(
            json!(report),
            json!({ "lods": [1, { "$unknown": "default" }, null, null], "unavailable": { "lods[]": "why" } })
        );
        assert_eq!(json!(Report(BTreeMap::from([("a", Fact::known(1))]))), json!({ "a": 1 }));
    }
}
