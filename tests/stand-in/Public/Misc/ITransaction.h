#pragma once

#include "CoreMinimal.h"

class UObject;

struct FTransactionContext
{
	FGuid TransactionId;
	FText Title;
	FString Context;
};

class ITransaction
{
public:
	virtual ~ITransaction() = default;
	virtual void SaveObject(UObject* Object) = 0;
};
