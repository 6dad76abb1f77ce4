#pragma once

#include "UObject/Class.h"

class UDataTable : public UObject
{
	DECLARE_CLASS(UDataTable, UObject, "Engine")

	uint8* FindRowUnchecked(FName RowName) const
	{
		uint8* const* Row = RowMap.Find(RowName);
		return Row ? *Row : nullptr;
	}

	UScriptStruct* RowStruct = nullptr;
	TMap<FName, uint8*> RowMap;
};
