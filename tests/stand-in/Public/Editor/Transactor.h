#pragma once

#include "Misc/ITransaction.h"

class UTransactor
{
public:
	bool CanUndo();
	bool CanRedo();
	FTransactionContext GetUndoContext(bool bCheckWhetherUndoPossible);
	FTransactionContext GetRedoContext();
	void Reset();
	bool IsObjectInTransactionBuffer(const UObject* Object) const;
};
