#include "GantryRequest.h"

#include "Blueprint/BlueprintExceptionInfo.h"
#include "CoreGlobals.h"
#include "UObject/Class.h"
#include "UObject/Script.h"
#include "UObject/StructOnScope.h"

namespace Gantry
{
static void CallFunction(const FRequest& Request)
{
	const FDelegateHandle Listener = FBlueprintCoreDelegates::OnScriptException.AddLambda(
		[&Request](const UObject*, const FFrame&, const FBlueprintExceptionInfo& Info)
		{
			// Breakpoints and tracepoints come this way too, with no description.
			if (IsInGameThread() && !Info.GetDescription().IsEmpty())
			{
				Request.PutText(Info.GetDescription().ToString());
			}
		});

	// Without the first, an actor of the editor's world ignores the call. Without the second, a dialog blocks it.
	const FEditorScriptExecutionGuard ScriptGuard;
	const TGuardValue<bool> Unattended(GIsRunningUnattendedScript, true);
	Request.Object(0)->ProcessEvent(Request.Object<UFunction>(1), Request.Address(2));

	FBlueprintCoreDelegates::OnScriptException.Remove(Listener);
}

uint64 OperateOnCalls(GantryOp Op, const FRequest& Request)
{
	switch (Op)
	{
	case GANTRY_OP_NEW_SCOPE:
	{
		FStructOnScope* Scope = new FStructOnScope(Request.Object<UStruct>(0));
		Request.PutWord(ToWord(Scope->GetStructMemory()));
		return ToWord(Scope);
	}
	case GANTRY_OP_FREE_SCOPE: delete Request.Address<FStructOnScope>(0); break;
	case GANTRY_OP_CALL: CallFunction(Request); break;
	default: break;
	}
	return 0;
}
}
