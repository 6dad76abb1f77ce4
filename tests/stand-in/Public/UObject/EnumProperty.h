#pragma once

#include "UObject/UnrealType.h"

class FEnumProperty : public FProperty
{
	DECLARE_FIELD(FEnumProperty, FProperty)

	UEnum* GetEnum() const { return Enum; }
	FNumericProperty* GetUnderlyingProperty() const { return Underlying; }

	// Stand-in.
	UEnum* Enum = nullptr;
	FNumericProperty* Underlying = nullptr;
};
