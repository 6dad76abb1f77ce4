#pragma once

#include "UObject/Object.h"

class UObjectRedirector : public UObject
{
	DECLARE_CLASS(UObjectRedirector, UObject, "CoreUObject")

	UObject* DestinationObject = nullptr;
};
