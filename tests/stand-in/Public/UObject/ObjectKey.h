#pragma once

#include "UObject/Object.h"

struct FObjectKey
{
	FObjectKey() = default;
	FObjectKey(const UObject* Object) : ObjectIndex(Object->InternalIndex), ObjectSerialNumber(Object->SerialNumber) {}

	/** Null once the object is garbage, and for good once it has been collected. */
	UObject* ResolveObjectPtr() const;

private:
	int32 ObjectIndex = -1;
	int32 ObjectSerialNumber = 0;
};
