#pragma once

#include "UObject/ObjectKey.h"
#include "UObject/SoftObjectPath.h"

struct FSoftObjectPtr
{
	FSoftObjectPtr() = default;
	explicit FSoftObjectPtr(const FSoftObjectPath& InPath) : Path(InPath) {}

	const FSoftObjectPath& ToSoftObjectPath() const { return Path; }

private:
	// It comes first in the engine too, so a pointer is not a path.
	[[maybe_unused]] FObjectKey Resolved;
	FSoftObjectPath Path;
};

template <typename T> struct TSoftObjectPtr : FSoftObjectPtr
{
};

template <typename T> struct TSoftClassPtr : FSoftObjectPtr
{
};
