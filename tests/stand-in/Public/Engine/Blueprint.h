#pragma once

#include "UObject/Object.h"

class UBlueprint : public UObject
{
	DECLARE_CLASS(UBlueprint, UObject, "Engine")

	TSubclassOf<UObject> GeneratedClass;
};
