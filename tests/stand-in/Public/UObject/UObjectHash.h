#pragma once

#include "Runtime/Launch/Resources/Version.h"
#include "UObject/Object.h"

void GetObjectsOfClass(const UClass* Class, TArray<UObject*>& Results);

#if ENGINE_MINOR_VERSION >= 8
enum class EGetObjectsFlags
{
	None,
	IncludeNestedObjects
};
void GetObjectsWithOuter(const UObject* Outer, TArray<UObject*>& Results, EGetObjectsFlags Flags);
#else
void GetObjectsWithOuter(const UObject* Outer, TArray<UObject*>& Results, bool bIncludeNestedObjects);
#endif
