#pragma once

#include "UObject/Object.h"

class UActorComponent : public UObject
{
	DECLARE_CLASS(UActorComponent, UObject, "Engine")

	void OnComponentCreated() {}
	virtual void RegisterComponent() {}

	TArray<FName> ComponentTags;
};
