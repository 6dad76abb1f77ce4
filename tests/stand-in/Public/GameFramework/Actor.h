#pragma once

#include "UObject/Object.h"

class UActorComponent;
class USceneComponent;
class UWorld;

class AActor : public UObject
{
	DECLARE_CLASS(AActor, UObject, "Engine")

	const FString& GetActorLabel() const { return ActorLabel; }
	bool IsListedInSceneOutliner() const { return true; }
	UWorld* GetWorld() const;
	bool SetRootComponent(USceneComponent* Component) { return RootComponent = Component, true; }
	void AddInstanceComponent(UActorComponent* Component) { InstanceComponents.Add(Component); }
	void ProcessEvent(UFunction* Function, void* Parameters) override;

	// Stand-in.
	USceneComponent* RootComponent = nullptr;
	TArray<UActorComponent*> InstanceComponents;
	TArray<FName> Tags;
	FString ActorLabel;
	FName FolderPath;
	float InitialLifeSpan = 0;
	uint8 Bits = 0;
};
