use crate::{Name, Object, Result, Transaction, Transform};

/// The level that is open for editing, and its actors. During play these still mean the editor's
/// world, never the played copy.
pub trait Levels {
    /// The open level's `World`. An untitled one has a package under `/Temp`.
    fn world(&self) -> Result<Object>;

    /// Replaces the open level, dropping its unsaved changes and the undo history. If the package
    /// cannot be opened, the open level stays.
    fn open_level(&self, package: &str) -> Result<()>;

    /// The loaded actors that the outliner lists.
    fn actors(&self) -> Result<Vec<Object>>;

    /// How many actors of a World Partition level are not loaded.
    fn unloaded_actor_count(&self) -> Result<usize>;

    /// Those of [`Levels::actors`] whose label or name is `text`, ignoring ASCII case.
    fn actors_called(&self, text: &str) -> Result<Vec<Object>>;

    fn actor_label(&self, actor: Object) -> Result<String>;

    /// In world space. An actor with no root component is at the origin.
    fn actor_transform(&self, actor: Object) -> Result<Transform>;

    /// The actors attached directly to this one.
    fn attached_actors(&self, actor: Object) -> Result<Vec<Object>>;

    /// The other actors whose properties, or whose components' properties, refer to this one.
    /// Being attached does not count.
    fn referencing_actors(&self, actor: Object) -> Result<Vec<Object>>;

    fn components(&self, actor: Object) -> Result<Vec<Object>>;

    fn has_socket(&self, component: Object, socket: &str) -> Result<bool>;

    fn spawn_actor(
        &self,
        transaction: &Transaction,
        class: Object,
        at: Transform,
    ) -> Result<Object>;

    /// Attached actors are detached and stay where they are. Undo brings the actor back under the
    /// same handle.
    fn destroy_actor(&self, transaction: &Transaction, actor: Object) -> Result<()>;

    /// The actor keeps its name.
    fn set_actor_label(&self, transaction: &Transaction, actor: Object, label: &str) -> Result<()>;

    /// In world space. Fails for an actor with no root component.
    fn set_actor_transform(
        &self,
        transaction: &Transaction,
        actor: Object,
        to: Transform,
    ) -> Result<()>;

    /// Adds a component to this one actor, to be saved with it.
    fn add_component(
        &self,
        transaction: &Transaction,
        actor: Object,
        new: &NewComponent,
    ) -> Result<Object>;
}

#[derive(Clone, Debug)]
pub struct NewComponent {
    pub class: Object,
    /// A name that is free within the actor, or None for the engine's choice.
    pub name: Option<Name>,
    /// What a scene component attaches to. With None it becomes the root, which the actor lacks.
    pub parent: Option<Object>,
    pub socket: Option<Name>,
}
