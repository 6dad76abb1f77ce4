#pragma once

#include "CoreMinimal.h"

struct FPaths
{
	static FString GetProjectFilePath();
	static FString ConvertRelativePathToFull(const FString& Path);
};
