#include "GantryRequest.h"

#include "Engine/CurveTable.h"
#include "Engine/DataTable.h"

namespace Gantry
{
uint64 OperateOnTables(GantryOp Op, const FRequest& Request)
{
	const UCurveTable* Curves = Cast<UCurveTable>(Request.Object(0));
	if (!Curves)
	{
		const UDataTable* Table = Cast<UDataTable>(Request.Object(0));
		return Table && Op == GANTRY_OP_FIND_ROW ? ToWord(Table->FindRowUnchecked(FName(*Request.Text()))) : 0;
	}
	switch (Op)
	{
	case GANTRY_OP_FIND_ROW:
		if (FRealCurve* const* Found = Curves->GetRowMap().Find(FName(*Request.Text())))
		{
			return ToWord(*Found);
		}
		break;
	case GANTRY_OP_HAS_SIMPLE_CURVES: return Curves->GetCurveTableMode() == ECurveTableMode::SimpleCurves;
	case GANTRY_OP_CURVE_NAMES:
		for (const TPair<FName, FRealCurve*>& Row : Curves->GetRowMap())
		{
			Request.PutText(Row.Key.ToString());
		}
		break;
	default: break;
	}
	return 0;
}
}
