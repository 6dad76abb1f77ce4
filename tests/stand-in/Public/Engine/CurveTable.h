#pragma once

#include "UObject/Object.h"

struct FRealCurve
{
	float DefaultValue = 0;
};

enum class ECurveTableMode : uint8
{
	Empty,
	SimpleCurves,
	RichCurves
};

class UCurveTable : public UObject
{
	DECLARE_CLASS(UCurveTable, UObject, "Engine")

	const TMap<FName, FRealCurve*>& GetRowMap() const { return RowMap; }
	ECurveTableMode GetCurveTableMode() const { return CurveTableMode; }

	TMap<FName, FRealCurve*> RowMap;
	ECurveTableMode CurveTableMode = ECurveTableMode::Empty;
};
