#pragma once

#include "UObject/Class.h"

struct FInstancedStruct
{
	FInstancedStruct() = default;
	FInstancedStruct(const FInstancedStruct& Other);
	FInstancedStruct& operator=(FInstancedStruct Other);
	~FInstancedStruct();

	void InitializeAs(const UScriptStruct* InStruct);
	const UScriptStruct* GetScriptStruct() const { return Struct; }
	const uint8* GetMemory() const { return static_cast<uint8*>(Memory); }
	uint8* GetMutableMemory() { return static_cast<uint8*>(Memory); }

private:
	const UScriptStruct* Struct = nullptr;
	void* Memory = nullptr;
};
