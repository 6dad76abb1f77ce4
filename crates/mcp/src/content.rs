//! Tools and their outcomes, as MCP spells them.

use gantry_engine::Json;
use gantry_rpc::Fault;
use gantry_runtime::{Access, Descriptor, IMAGE_KEY};
use indexmap::IndexMap;
use rmcp::model::{CallToolResult, ContentBlock, JsonObject, Tool, ToolAnnotations};
use serde_json::value::RawValue;

pub(crate) fn tool(Descriptor { name, description, access, input_schema }: Descriptor) -> Tool {
    let closed = ToolAnnotations::new().read_only(access == Access::Read).open_world(false);
    let annotations = match access {
        Access::Read => closed,
        Access::Write => closed.destructive(false),
        Access::Destructive => closed.destructive(true),
        Access::Control => closed.destructive(true).open_world(true),
    };
    let schema = if let Json::Object(schema) = input_schema { schema } else { JsonObject::new() };
    Tool::new(name, description, schema).with_annotations(annotations)
}

/// There is no `structuredContent`: it would double each reply, and some clients show it in place
/// of the rest.
pub(crate) fn result(outcome: Result<String, Fault>) -> CallToolResult {
    match outcome {
        Ok(json) => CallToolResult::success(match split_image(&json) {
            Some((rest, png)) => {
                vec![ContentBlock::text(rest), ContentBlock::image(png, "image/png")]
            }
            None => vec![ContentBlock::text(json)],
        }),
        Err(fault) => CallToolResult::error(vec![ContentBlock::text(fault.to_string())]),
    }
}

/// A result without its picture, and the picture.
fn split_image(json: &str) -> Option<(String, String)> {
    if !json.contains(IMAGE_KEY) {
        return None;
    }
    let mut members: IndexMap<String, &RawValue> = serde_json::from_str(json).ok()?;
    let png = serde_json::from_str(members.shift_remove(IMAGE_KEY)?.get()).ok()?;
    Some((serde_json::to_string(&members).ok()?, png))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_top_level_string_is_a_picture() {
        let (rest, png) = split_image(r#"{"b":1.50,"png_base64":"iVBO","a":2}"#).unwrap();
        assert_eq!((&*rest, &*png), (r#"{"b":1.50,"a":2}"#, "iVBO"));
        assert_eq!(split_image(r#"{"value":{"png_base64":"iVBO"}}"#), None);
        assert_eq!(split_image(r#"{"png_base64":null}"#), None);
    }
}
