//! What the editor saves for itself, and changes with no edit behind it.
//!
//! These names are not bindings: nothing reads them, and most exist in only some engine versions.

/// The owner that stands for any node of a graph.
pub(crate) const NODE: &str = "EdGraphNode";
/// The owner that stands for any graph.
pub(crate) const GRAPH: &str = "EdGraph";

/// The owner that stands for an asset's metadata.
pub(crate) const METADATA: &str = "MetaData";
/// A bend in a wire.
pub(crate) const REROUTE: &str = "K2Node_Knot";

/// Part of the name of a native class or struct, and its properties that do not show. Some show in
/// another form, such as a Blueprint's lists of graphs.
const PROPERTIES: &[(&str, &str)] = &[
    ("", "ActorGuid ActorInstanceGuid BlueprintCreatedComponents UCSSerializationIndex"),
    ("", "LightingGuid LightGuid OriginalLightGuid MapBuildDataId BodySetupGuid ThumbnailInfo"),
    ("", "MaterialExpressionEditorX MaterialExpressionEditorY MaterialExpressionGuid"),
    ("", "ExpressionGUID UberGraphFrame bHasImplementedTick bHasImplementedPaint"),
    ("", "bHasScriptImplementedTick bHasScriptImplementedPaint bExpandedInDesigner"),
    (NODE, "NodeGuid NodePosX NodePosY NodeWidth NodeHeight AdvancedPinDisplay ErrorMsg ErrorType"),
    (NODE, "bHasCompilerMessage NodeUpgradeMessage bCommentBubblePinned bCommentBubbleVisible"),
    (NODE, "bCommentBubbleMakeVisible bCommentBubbleVisible_InDetailsPanel CommentDepth"),
    (NODE, "bCanRenameNode bCanResizeNode CachedRotation bIsPureFunc bDefaultsToPureFunc"),
    (NODE, "bIsConstFunc bIsInterfaceCall ShowPinForProperties BlueprintSubscribedTo"),
    (METADATA, "BlueprintType"),
    (NODE, "Binding OperationName"),
    (GRAPH, "GraphGuid Nodes SubGraphs Schema bAllowDeletion"),
    ("MemberReference", "MemberGuid"),
    ("GraphReference", "GraphGuid"),
    ("Blueprint", "BlueprintGuid BlueprintSystemVersion GeneratedClass LastEditedDocuments"),
    ("Blueprint", "UbergraphPages FunctionGraphs MacroGraphs DelegateSignatureGraphs"),
    ("Blueprint", "SimpleConstructionScript InheritableComponentHandler NewVariables"),
    (
        "Blueprint",
        "CategorySorting bLegacyNeedToPurgeSkelRefs bLegacyGeneratedClassIsAuthoritative",
    ),
    ("Blueprint", "WidgetVariableNameToGuidMap WidgetTree SearchGuid EstimatedTemplateSize"),
    ("BPVariableDescription", "VarName VarGuid VarType FriendlyName"),
    ("SimpleConstructionScript", "AllNodes DefaultSceneRootNode"),
    ("SCS_Node", "VariableGuid ComponentClass ComponentTemplate InternalVariableName"),
    ("InheritableComponentHandler", "Records"),
    ("World", "EditorViews"),
    ("DataTable", "RowStructPathName"),
    ("WidgetTree", "AllWidgets"),
    ("UserDefinedStruct", "Guid EditorData UniqueNameId VariablesDescriptions"),
    ("StructVariableDescription", "VarName VarGuid FriendlyName DefaultValue CurrentDefaultValue"),
    (
        "StructVariableDescription",
        "Category SubCategory SubCategoryObject PinValueType ContainerType",
    ),
    ("UserDefinedEnum", "DisplayNameMap UniqueNameIndex"),
    ("Level", "LevelBuildDataId ModelComponents"),
    ("Material", "StateId ReferencedTextureGuids TextureStreamingData CachedExpressionData"),
    ("Material", "ParameterOverviewExpansion"),
    ("Material", "ParameterStateId TextureStreamingDataVersion EditorX EditorY"),
    ("MovieScene", "Signature EditorData"),
    ("Sequence", "Signature"),
    ("WidgetAnimation", "Signature"),
];

/// `owner` is the name of the class or struct that has the property.
pub(crate) fn is_noise(owner: &str, property: &str) -> bool {
    // A person may give any name to a variable of their own.
    let owner = if owner.ends_with("_C") { "" } else { owner };
    let lists = PROPERTIES.iter().filter(|(part, _)| owner.contains(part));
    lists.flat_map(|(_, names)| names.split(' ')).any(|name| name == property)
}

/// Whether all that a class saves after its properties is a GUID, or a list of other objects.
pub(crate) fn is_noise_payload(class: &str) -> bool {
    ["Level", "World"].contains(&class) || class.ends_with("BodySetup")
}

/// What the compiler adds to a class's defaults.
pub(crate) fn is_compiled_default(property: &str) -> bool {
    ["__", "K2Node_"].iter().any(|it| property.starts_with(it)) || property.contains("GraphNode_")
}

/// Whether objects of this class are left out, with all that is inside them.
pub(crate) fn is_noise_class(class: &str) -> bool {
    ["MetaData", REROUTE].contains(&class)
        || class.contains("ThumbnailInfo")
        || class.starts_with("AnimBlueprintExtension")
}
