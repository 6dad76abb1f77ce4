//! Arranges the objects of a package as sections.

use std::collections::{HashMap, HashSet};

use gantry_engine::bindings::Actor;
use gantry_engine::{
    Editor, Name, Object, ObjectPath, Place, Result, SavedObject, SavedPackage, Value,
};

use super::item::Item;
use super::spell::{Speller, TEMPLATE_SUFFIX, content_of, sorted, unreadable};
use super::{Outline, Section, members, noise};
use crate::blueprints::bindings::Blueprint;
use crate::graphs::{GraphCode, Ids, pseudo_code};

/// What these hold is listed beside them, not under them.
const CONTAINERS: [&str; 2] = ["Level", "WidgetTree"];

impl Outline {
    /// An object that cannot be read says so in place of its values.
    pub async fn read(editor: &Editor, package: &SavedPackage) -> Result<Self> {
        let mut reader = Reader::new(editor, package)?;
        for saved in &package.objects {
            if reader.is_blueprint(saved.object)
                && let Ok(Some(code)) = pseudo_code(editor, saved.object, Ids::None).await
            {
                reader.code.insert(saved.object, code.graphs);
            }
        }
        let tops = reader.shown.iter().filter(|object| reader.is_top(**object));
        let mut sections = tops.map(|top| reader.section(*top)).collect::<Result<Vec<_>>>()?;
        sections.retain(|it| it.key.starts_with('0') || !it.is_blank() || it.is_worth_naming());
        sections.sort_by(|a, b| a.key.cmp(&b.key));
        sections.extend(package.bulk_data.map(|blob| Section {
            undecoded: Some(blob),
            ..Section::new("9", "bulk data (such as pixels, meshes or audio)")
        }));
        Ok(Self { sections })
    }
}

impl Section {
    fn is_blank(&self) -> bool {
        *self == Self::new(&self.key, &self.title)
    }

    /// Whether being there is news, even with nothing set.
    fn is_worth_naming(&self) -> bool {
        ["actor ", "widget ", "component ", "graph "].iter().any(|it| self.title.starts_with(it))
    }
}

struct Reader<'a> {
    editor: &'a Editor,
    speller: Speller<'a>,
    saved: HashMap<Object, &'a SavedObject>,
    classes: HashMap<Object, Name>,
    outers: HashMap<Object, Object>,
    children: HashMap<Object, Vec<Object>>,
    /// The slot of each widget and the script node of each component, which show as part of it.
    holders: HashMap<Object, Object>,
    shown: HashSet<Object>,
    code: HashMap<Object, Vec<GraphCode>>,
}

impl<'a> Reader<'a> {
    fn new(editor: &'a Editor, package: &'a SavedPackage) -> Result<Self> {
        let mut reader = Self {
            editor,
            speller: Speller { editor, package: &package.name, scope: "", digest: 0 },
            saved: package.objects.iter().map(|saved| (saved.object, saved)).collect(),
            classes: HashMap::new(),
            outers: HashMap::new(),
            children: HashMap::new(),
            holders: HashMap::new(),
            shown: HashSet::new(),
            code: HashMap::new(),
        };
        for &SavedObject { object, .. } in &package.objects {
            reader.classes.insert(object, editor.class_name_of(object)?);
            if let Some(outer) = editor.outer_of(object)?.filter(|it| reader.saved.contains_key(it))
            {
                reader.outers.insert(object, outer);
                reader.children.entry(outer).or_default().push(object);
            }
        }
        reader.shown = reader.authored();
        for holder in sorted(Vec::from_iter(reader.shown.iter().copied())) {
            if let Some(content) = content_of(editor, holder).filter(|it| reader.shown.contains(it))
                && content_of(editor, content).is_none()
                && !reader.holders.contains_key(&content)
            {
                reader.holders.insert(content, holder);
                reader.shown.remove(&holder);
            }
        }
        Ok(reader)
    }

    /// All but what the compiler makes. A generated class also holds templates that people edit,
    /// and those are the ones that its Blueprint leads to.
    fn authored(&self) -> HashSet<Object> {
        let is_top = |it: &&Object| !self.outers.contains_key(it);
        let mut pending = Vec::from_iter(self.saved.keys().filter(is_top).copied());
        let mut found = HashSet::new();
        while let Some(object) = pending.pop() {
            let is_noise =
                self.is_generated_class(object) || noise::is_noise_class(self.class(object));
            if is_noise || !found.insert(object) {
                continue;
            }
            pending.extend(self.children.get(&object).into_iter().flatten());
            let is_template =
                |it: &Object| self.outers_of(*it).any(|it| self.is_generated_class(it));
            if self.is_blueprint(object) || is_template(&object) {
                pending.extend(self.references(object).into_iter().filter(is_template));
            }
        }
        found
    }

    fn references(&self, object: Object) -> Vec<Object> {
        let mut found = Vec::new();
        for name in self.saved[&object].properties.keys() {
            let Ok(value) = self.editor.read(&Place::new(object, name.clone())) else { continue };
            value.walk(&mut |value| {
                if let Value::Object(target) = value {
                    found.extend(target);
                }
            });
        }
        found
    }

    fn outers_of(&self, object: Object) -> impl Iterator<Item = Object> {
        std::iter::successors(self.outers.get(&object), |it| self.outers.get(it)).copied()
    }

    fn class(&self, object: Object) -> &str {
        &self.classes[&object]
    }

    fn has(&self, object: Object, property: &str) -> bool {
        self.saved[&object].properties.contains_key(&property.into())
    }

    // A plugin's class shows its ancestry on disk only by its name and its properties.
    fn is_generated_class(&self, object: Object) -> bool {
        self.class(object).ends_with("GeneratedClass")
    }

    fn is_blueprint(&self, object: Object) -> bool {
        self.has(object, Blueprint::ParentClass.name)
            && (self.class(object).ends_with("Blueprint") || self.has(object, "GeneratedClass"))
    }

    fn is_graph(&self, object: Object) -> bool {
        self.has(object, "Schema") && (self.has(object, "GraphGuid") || self.has(object, "Nodes"))
    }

    fn is_top(&self, object: Object) -> bool {
        self.outers.get(&object).is_none_or(|&outer| {
            !self.shown.contains(&outer)
                || self.is_blueprint(outer)
                || self.class(outer) == "World"
                || CONTAINERS.contains(&self.class(outer))
        })
    }

    fn section(&self, object: Object) -> Result<Section> {
        let mut section = self.own_section(object)?;
        let inside = self.children.get(&object).into_iter().flatten();
        let inside = inside.filter(|it| self.shown.contains(it) && !self.is_top(**it));
        let mut inside = inside.map(|it| self.section(*it)).collect::<Result<Vec<_>>>()?;
        // A node's empty helpers come and go with engine versions.
        let is_node = self.has(object, "NodeGuid");
        inside.retain(|child| !child.is_blank() || self.outers.contains_key(&object) && !is_node);
        inside.sort_by(|a, b| a.key.cmp(&b.key));
        match self.code_of(object)? {
            Some(code) => (section.code, section.nodes) = (code, inside),
            None => section.children.extend(inside),
        }
        Ok(section)
    }

    /// Of one of a Blueprint's graphs, with those inside it.
    fn code_of(&self, graph: Object) -> Result<Option<Vec<String>>> {
        let Some(all) = self.outers.get(&graph).and_then(|outer| self.code.get(outer)) else {
            return Ok(None);
        };
        let name = self.editor.name_of(graph)?;
        let own = all.iter().filter(|it| it.name.split('/').next() == Some(&name));
        let heading = format!("# {name}");
        let lines = own.flat_map(|it| it.code.lines()).filter(|line| *line != heading);
        let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()).map(str::to_owned));
        Ok(Some(lines).filter(|lines| !lines.is_empty()))
    }

    fn own_section(&self, object: Object) -> Result<Section> {
        let (saved, class) = (self.saved[&object], self.class(object));
        let path = self.speller.path(&self.editor.path_of(object)?);
        let speller = Speller { scope: path.split('.').next().unwrap_or_default(), ..self.speller };
        let is_node = self.outers.get(&object).is_some_and(|outer| self.is_graph(*outer))
            && self.has(object, "NodeGuid");
        let owner = match () {
            () if is_node => noise::NODE,
            () if self.is_graph(object) => noise::GRAPH,
            () => class,
        };
        let mut section = self.heading(object)?;
        section.values = speller.properties(saved, owner);
        section.undecoded = saved.payload.filter(|_| !noise::is_noise_payload(class));
        if let Some(destination) = &saved.redirects_to {
            section.values.push(("destination".to_owned(), Item::Leaf(speller.path(destination))));
        }
        if section.key.starts_with('0') {
            let tags = self.editor.metadata(object, None).unwrap_or_default().into_iter();
            let tags = tags
                .filter(|(key, text)| !text.is_empty() && !noise::is_noise(noise::METADATA, key));
            section.values.extend(
                tags.map(|(key, text)| {
                    (format!("metadata.{key}"), Item::Leaf(format!("{text:?}")))
                }),
            );
        }
        if self.editor.name_of(object)?.starts_with("Default__") {
            section.values.retain(|(name, _)| !noise::is_compiled_default(name));
        }
        if let Some(holder) = self.holders.get(&object) {
            self.add_holder(&mut section, *holder);
        }
        if is_node && let Ok(pins) = members::pins(speller, object) {
            section.values.extend(pins);
            section.undecoded = None;
            section.title = node_title(&section, class);
        }
        if self.is_blueprint(object) {
            section.children = members::variables(speller, object);
        }
        match members::of(speller, saved) {
            Some(Ok(members)) => (section.children, section.undecoded) = (members, None),
            Some(Err(error)) => section.values.push(unreadable(&error)),
            None => {}
        }
        Ok(section)
    }

    fn add_holder(&self, section: &mut Section, holder: Object) {
        let class = self.class(holder);
        let mut values = self.speller.properties(self.saved[&holder], class);
        if let Some((_, slot)) = section.values.iter_mut().find(|(name, _)| name == "Slot") {
            values.retain(|(name, _)| name != "Content");
            let parent = values.iter().find(|(name, _)| name == "Parent");
            section.place = parent.map(|(_, parent)| parent.inline()).unwrap_or_default();
            *slot = Item::Struct(values);
        } else {
            section.values.extend(values);
        }
    }

    /// The key starts with a digit that puts sections of a kind together.
    fn heading(&self, object: Object) -> Result<Section> {
        let (editor, path) = (self.editor, self.editor.path_of(object)?);
        let (name, class) = (editor.name_of(object)?, self.class(object));
        let (asset, outer) = (ObjectPath::leaf_of(self.speller.package), editor.outer_of(object)?);
        let outer_name = outer.map(|it| editor.name_of(it)).transpose()?.unwrap_or_default();
        let class = class.strip_suffix("_C").unwrap_or(class);
        let mut place = String::new();
        let (rank, title) = if name == asset && !path.contains(':') {
            (0, class.to_owned())
        } else if name.starts_with("Default__") && self.saved[&object].redirects_to.is_none() {
            (1, "class defaults".to_owned())
        } else if let Some(component) = name.strip_suffix(TEMPLATE_SUFFIX) {
            let inherited = if self.holders.contains_key(&object) { "" } else { "inherited " };
            (2, format!("{inherited}component {} ({class})", component.trim_start_matches("ICH-")))
        } else if outer_name == "WidgetTree" {
            (3, format!("widget {name} ({class})"))
        } else if outer_name == "PersistentLevel"
            && [Actor::ActorLabel.name, Actor::RootComponent.name]
                .iter()
                .any(|it| self.has(object, it))
        {
            place =
                editor.actor_transform(object).map(|it| format!("{it:.3?}")).unwrap_or_default();
            let label = editor.actor_label(object).unwrap_or_else(|_| name.to_string());
            (3, format!("actor {label} ({class})"))
        } else if self.is_graph(object) {
            (4, format!("graph {name}"))
        } else if name == asset
            || name.trim_end_matches(|it: char| it == '_' || it.is_numeric()) == class
        {
            (5, if name == asset { class.to_owned() } else { name.to_string() })
        } else {
            (5, format!("{name} ({class})"))
        };
        let key = match self.is_top(object) {
            true => self.speller.path(&path).replace(asset, ""),
            false => name.to_string(),
        };
        Ok(Section { place, ..Section::new(format!("{rank}{key}"), title) })
    }
}

/// A node's own name is only a number, so this adds the function or variable that it is about.
fn node_title(node: &Section, class: &str) -> String {
    let mut subject = None;
    for (name, item) in &node.values {
        let fields = if let Item::Struct(fields) = item { &fields[..] } else { &[] };
        let member = fields.iter().find(|(name, _)| name == "MemberName").map(|it| &it.1);
        let member = member.or((name == "CustomFunctionName").then_some(item));
        subject = subject.or(member.filter(|it| !it.is_zero()));
    }
    let subject = subject.map(|it| format!(" {}", it.inline())).unwrap_or_default();
    let name = node.title.strip_suffix(&format!(" ({class})")).unwrap_or(&node.title);
    format!("node {name}{subject}")
}
