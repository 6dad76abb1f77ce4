#pragma once

#include "CoreMinimal.h"
#include "Runtime/Launch/Resources/Version.h"

class FEngineVersion
{
public:
	static FEngineVersion Current() { return {}; }
	uint32 GetMajor() const { return ENGINE_MAJOR_VERSION; }
	uint32 GetMinor() const { return ENGINE_MINOR_VERSION; }
	uint32 GetPatch() const { return 0; }
	uint32 GetChangelist() const { return 0; }
	bool IsLicenseeVersion() const { return false; }
	FString GetBranch() const { return TEXT("StandIn"); }
};
