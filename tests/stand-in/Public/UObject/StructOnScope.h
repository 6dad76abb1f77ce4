#pragma once

#include "UObject/Class.h"

class FStructOnScope
{
public:
	explicit FStructOnScope(const UStruct* InStruct) : Struct(InStruct), Memory(InStruct->NewValue()) {}
	FStructOnScope(const FStructOnScope&) = delete;
	~FStructOnScope() { Struct->FreeValue(Memory); }

	uint8* GetStructMemory() { return static_cast<uint8*>(Memory); }

private:
	const UStruct* Struct;
	void* Memory;
};
