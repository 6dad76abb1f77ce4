#pragma once

#include "Engine/World.h"

enum class EActorIteratorFlags
{
	SkipPendingKill = 1
};

template <typename T> class TActorIterator
{
public:
	TActorIterator(const UWorld* World, UClass* Class, EActorIteratorFlags) : Actors(World->PersistentLevel->Inners)
	{
		Actors.RemoveAll([Class](const UObject* Each) { return !IsValid(Each) || !Each->IsA(Class); });
	}

	explicit operator bool() const { return Index < Actors.Num(); }
	void operator++() { ++Index; }
	T* operator*() const { return static_cast<T*>(Actors[Index]); }

private:
	TArray<UObject*> Actors;
	int32 Index = 0;
};
