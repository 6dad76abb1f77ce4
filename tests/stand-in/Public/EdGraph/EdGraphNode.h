#pragma once

#include "UObject/Object.h"

class UEdGraphPin;

enum EEdGraphPinDirection
{
	EGPD_Input,
	EGPD_Output
};

enum class EPinContainerType : uint8
{
	None,
	Array,
	Set,
	Map
};

struct FEdGraphTerminalType
{
	FName TerminalCategory;
	FName TerminalSubCategory;
	TObjectPtr<UObject> TerminalSubCategoryObject;
};

class UEdGraphNode : public UObject
{
	DECLARE_CLASS(UEdGraphNode, UObject, "Engine")

	TArray<UEdGraphPin*> Pins;
	FGuid NodeGuid;
	int32 NodePosX = 0;
	int32 NodePosY = 0;
	FString NodeComment;
};
