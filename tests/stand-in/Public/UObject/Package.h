#pragma once

#include "UObject/Object.h"

class UPackage : public UObject
{
	DECLARE_CLASS(UPackage, UObject, "CoreUObject")

	static inline TMulticastDelegate<void(UPackage*, bool)> PackageMarkedDirtyEvent;

	bool IsDirty() const { return bDirty; }
	void SetDirtyFlag(bool bIsDirty) { bDirty = bIsDirty; }

private:
	bool bDirty = false;
};
