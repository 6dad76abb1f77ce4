#pragma once

#include "UObject/Object.h"

class FScriptInterface
{
public:
	FScriptInterface() = default;
	FScriptInterface(UObject* InObject, void* InInterface) : Object(InObject), Interface(InInterface) {}

	UObject* GetObject() const { return Object; }
	void* GetInterface() const { return Interface; }

private:
	UObject* Object = nullptr;
	void* Interface = nullptr;
};

template <typename T> struct TScriptInterface : FScriptInterface
{
	using FScriptInterface::FScriptInterface;
};
