#pragma once

#include "CoreMinimal.h"

struct FSoftObjectPath
{
	FSoftObjectPath() = default;
	explicit FSoftObjectPath(const FString& InPath) : Path(InPath) {}

	FString ToString() const { return Path; }

private:
	FString Path;
};
