#pragma once

#include "CoreMinimal.h"

namespace EBlueprintExceptionType
{
enum Type
{
	Breakpoint,
	Tracepoint,
	WireTracepoint,
	AccessViolation,
	InfiniteLoop,
	NonFatalError
};
}

struct FBlueprintExceptionInfo
{
	EBlueprintExceptionType::Type GetType() const { return EventType; }
	const FText& GetDescription() const { return Description; }

	// Stand-in.
	EBlueprintExceptionType::Type EventType;
	FText Description;
};
