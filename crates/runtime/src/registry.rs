//! The tools that a server offers.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Tool;

/// Tools that belong together.
pub struct Toolset {
    pub name: &'static str,
    pub description: &'static str,
    pub tools: Vec<Arc<Tool>>,
}

/// Gathers functions marked [`#[tool]`](macro@crate::tool) into a [`Toolset`].
#[macro_export]
macro_rules! toolset {
    ($name:literal, $description:literal, [$($tool:ident),* $(,)?]) => {
        $crate::Toolset::new($name, $description, [$($tool::tool()),*])
    };
}

impl Toolset {
    pub fn new(
        name: &'static str,
        description: &'static str,
        tools: impl IntoIterator<Item = Tool>,
    ) -> Self {
        let adopt = |mut tool: Tool| {
            tool.toolset = name;
            Arc::new(tool)
        };
        Self { name, description, tools: tools.into_iter().map(adopt).collect() }
    }
}

pub struct Registry {
    toolsets: Vec<Toolset>,
    by_name: BTreeMap<&'static str, Arc<Tool>>,
}

impl Registry {
    /// # Panics
    /// If two tools share a name.
    pub fn new(toolsets: Vec<Toolset>) -> Self {
        let mut by_name = BTreeMap::new();
        for tool in toolsets.iter().flat_map(|toolset| &toolset.tools) {
            assert!(
                by_name.insert(tool.name, tool.clone()).is_none(),
                "{} is declared twice",
                tool.name
            );
        }
        Self { toolsets, by_name }
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Tool>> {
        self.by_name.get(name)
    }

    /// Sorted by name.
    pub fn tools(&self) -> impl Iterator<Item = &Arc<Tool>> {
        self.by_name.values()
    }

    pub fn toolsets(&self) -> &[Toolset] {
        &self.toolsets
    }
}
