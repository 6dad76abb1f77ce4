//! Finds the tools that the editor's own code declares: static functions marked `AICallable`.

mod declaration;
mod name;
mod tool;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use gantry_engine::{Editor, Object, Result, bindings, code};
use gantry_runtime::{Discover, Settings, Tool, Toolset, pace};
use parking_lot::Mutex;

use self::declaration::Declaration;

/// Reading the clock for each function would cost more than looking it up.
const FUNCTIONS_BETWEEN_PAUSES: usize = 64;

/// What is known of each function that has been seen. Reloaded code has new functions, so each is
/// examined, and each fault reported, once.
type Seen = HashMap<Object, Option<Arc<Found>>>;

struct Found {
    function: Object,
    declaration: Declaration,
    tool: Arc<Tool>,
}

/// The search to give to a [`Registry`](gantry_runtime::Registry).
pub fn reflected_toolsets(settings: &Settings) -> Discover {
    let (seen, engine_toolsets) = (Arc::new(Mutex::new(Seen::new())), settings.engine_toolsets);
    Arc::new(move |editor| {
        let seen = seen.clone();
        Box::pin(async move { discover(&*editor, &seen, engine_toolsets).await })
    })
}

async fn discover(
    editor: &Editor,
    seen: &Mutex<Seen>,
    engine_toolsets: bool,
) -> Result<Vec<Toolset>> {
    let functions = editor.objects_of_class(bindings::Function::CLASS.find(editor)?)?;
    let earlier = std::mem::take(&mut *seen.lock());
    let (mut now, mut found) = (Seen::with_capacity(functions.len()), Vec::new());
    for (index, function) in functions.into_iter().enumerate() {
        let known = earlier.get(&function).cloned();
        if known.is_none() || index % FUNCTIONS_BETWEEN_PAUSES == 0 {
            pace().await;
        }
        let tool = known.unwrap_or_else(|| examine(editor, function, engine_toolsets));
        found.extend(tool.clone());
        now.insert(function, tool);
    }
    *seen.lock() = now;
    // Reloading code moves the old class aside, and its functions live on there.
    found.retain(|it| editor.find_object(&it.declaration.path) == Some(it.function));
    Ok(gather(found, |it| !earlier.contains_key(&it.function)))
}

fn examine(editor: &Editor, function: Object, engine_toolsets: bool) -> Option<Arc<Found>> {
    let found = Declaration::of(editor, function).and_then(|declared| {
        let wanted = declared.filter(|(it, _)| engine_toolsets || !it.is_engine_style);
        let Some((declaration, described)) = wanted else { return Ok(None) };
        let tool = Arc::new(tool::make(editor, &declaration, &described)?);
        Ok(Some(Arc::new(Found { function, declaration, tool })))
    });
    found.unwrap_or_else(|error| {
        if error.code != code::OBJECT_GONE {
            let path = editor.path_of(function).unwrap_or_default();
            tracing::warn!("{path} is not served as a tool: {}", error.detail);
        }
        None
    })
}

/// Of the functions that claim a name, the first by path keeps it, whatever order they loaded in.
fn gather(mut found: Vec<Arc<Found>>, is_new: impl Fn(&Found) -> bool) -> Vec<Toolset> {
    found.sort_by(|a, b| a.path().cmp(b.path()));
    let mut by_name = BTreeMap::new();
    for found in &found {
        match by_name.entry(&found.tool.name) {
            Entry::Vacant(free) => drop(free.insert(found)),
            Entry::Occupied(holder) if is_new(found) || is_new(holder.get()) => tracing::warn!(
                "{} is not served as a tool: {} has the name {}",
                found.path(),
                holder.get().path(),
                found.tool.name
            ),
            Entry::Occupied(_) => {}
        }
    }
    let mut toolsets = BTreeMap::new();
    for Found { declaration, tool, .. } in by_name.into_values().map(Arc::as_ref) {
        let Declaration { toolset, about, .. } = declaration;
        let toolset = toolsets.entry(toolset).or_insert_with(|| Toolset::new(toolset, about, []));
        toolset.tools.push(tool.clone());
    }
    toolsets.into_values().collect()
}

impl Found {
    fn path(&self) -> &str {
        self.declaration.path.as_str()
    }
}
