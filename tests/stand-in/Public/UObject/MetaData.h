#pragma once

#include "Runtime/Launch/Resources/Version.h"
#include "UObject/Object.h"

#if ENGINE_MINOR_VERSION >= 6
struct FMetaData
#else
struct UMetaData
#endif
{
	static const TMap<FName, FString>* GetMapForObject(const UObject* Object)
	{
		return Object->MetaData.Num() ? &Object->MetaData : nullptr;
	}
};
