#include "GantryRequest.h"

#include "UObject/UnrealType.h"

// Sets and maps take only whole elements, so they are hashed at every moment.

namespace Gantry
{
static uint64 OperateOnArray(GantryOp Op, const FRequest& Request)
{
	FScriptArrayHelper Array(Request.Address<FArrayProperty>(0), Request.Address(1));
	if (Op == GANTRY_OP_ARRAY_RESET)
	{
		Array.EmptyValues();
		if (Request.Word(2) > 0)
		{
			Array.AddValues(static_cast<int32>(Request.Word(2)));
		}
	}
	Request.PutWord(Array.Num() > 0 ? ToWord(Array.GetRawPtr(0)) : 0);
	return Array.Num();
}

static uint64 OperateOnSet(GantryOp Op, const FRequest& Request)
{
	FScriptSetHelper Set(Request.Address<FSetProperty>(0), Request.Address(1));
	switch (Op)
	{
	case GANTRY_OP_SET_EMPTY: Set.EmptyElements(); break;
	case GANTRY_OP_SET_ADD: Set.AddElement(Request.Address(2)); break;
	default:
		for (int32 Index = 0; Index < Set.GetMaxIndex(); ++Index)
		{
			if (Set.IsValidIndex(Index))
			{
				Request.PutWord(ToWord(Set.GetElementPtr(Index)));
			}
		}
	}
	return 0;
}

static uint64 OperateOnMap(GantryOp Op, const FRequest& Request)
{
	FScriptMapHelper Map(Request.Address<FMapProperty>(0), Request.Address(1));
	switch (Op)
	{
	case GANTRY_OP_MAP_EMPTY: Map.EmptyValues(); break;
	case GANTRY_OP_MAP_ADD: Map.AddPair(Request.Address(2), Request.Address(3)); break;
	case GANTRY_OP_MAP_FIND: return Map.Num() > 0 ? ToWord(Map.FindValueFromHash(Request.Address(2))) : 0;
	default:
		for (int32 Index = 0; Index < Map.GetMaxIndex(); ++Index)
		{
			if (Map.IsValidIndex(Index))
			{
				Request.PutWord(ToWord(Map.GetKeyPtr(Index)));
				Request.PutWord(ToWord(Map.GetValuePtr(Index)));
			}
		}
	}
	return 0;
}

uint64 OperateOnContainers(GantryOp Op, const FRequest& Request)
{
	if (Op < GANTRY_OP_SET_ELEMENTS)
	{
		return OperateOnArray(Op, Request);
	}
	return Op < GANTRY_OP_MAP_ENTRIES ? OperateOnSet(Op, Request) : OperateOnMap(Op, Request);
}
}
