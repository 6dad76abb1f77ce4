//! Niagara's variables and data interfaces.

use super::layout::Encoding::{Array, Inline, Map, Plain, Struct};
use super::layout::Part::{Base, Field, Tagged, Versioned};
use super::layout::{BYTES, Encoding, I32, Layout, NAME, OBJECT, STRING};
use crate::{Kind, version};

const VARIABLE: Layout = &[Field("Name", NAME), Field("TypeDef", Struct("NiagaraTypeDefinition"))];

const REFERENCES: Encoding = Array(&Inline(
    "NiagaraVariableCommonReference",
    &[Field("Name", NAME), Field("UnderlyingType", OBJECT)],
));

const FUNCTION: Encoding = Inline(
    "NiagaraDataInterfaceGeneratedFunction",
    &[
        Field("DefinitionName", NAME),
        Field("InstanceName", STRING),
        Field("Specifiers", Map(&NAME, &NAME)),
        Versioned(
            version::NIAGARA_VARIADIC_PARAMETERS,
            &[Field("VariadicInputs", REFERENCES), Field("VariadicOutputs", REFERENCES)],
            &[],
        ),
        Versioned(
            version::NIAGARA_USAGE_MASK,
            &[Field("MiscUsageBitMask", Plain(Kind::UInt16))],
            &[],
        ),
    ],
);

pub(super) fn layout(name: &str) -> Option<Layout> {
    macro_rules! variable {
        ($($more:expr)?) => {
            &[Versioned(version::NIAGARA_TYPE_REGISTRY, &[Base(VARIABLE), $($more)?], &[Tagged])]
        };
    }
    Some(match name {
        "NiagaraVariableBase" | "NiagaraDataChannelVariable" => variable!(),
        "NiagaraVariable" => variable!(Field("VarData", BYTES)),
        "NiagaraVariableWithOffset" => variable!(Field("Offset", I32)),
        "NiagaraDataInterfaceGPUParamInfo" => &[
            Field("DataInterfaceHLSLSymbol", STRING),
            Field("DIClassName", STRING),
            Versioned(
                version::NIAGARA_GENERATED_FUNCTIONS,
                &[Field("GeneratedFunctions", Array(&FUNCTION))],
                &[],
            ),
        ],
        _ => return None,
    })
}
