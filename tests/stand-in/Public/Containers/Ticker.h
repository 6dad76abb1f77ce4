#pragma once

#include "CoreMinimal.h"

using FTickerDelegate = TDelegate<bool(float)>;

class FTSTicker
{
public:
	struct FDelegateHandle
	{
		const void* Target = nullptr;
	};

	static FTSTicker& GetCoreTicker();
	FDelegateHandle AddTicker(const FTickerDelegate& Delegate, float Delay = 0);
	static void RemoveTicker(FDelegateHandle Handle);
	void Tick(float DeltaTime);

private:
	TArray<FTickerDelegate> Delegates;
};
