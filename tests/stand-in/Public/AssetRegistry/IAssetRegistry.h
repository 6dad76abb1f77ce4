#pragma once

#include "AssetRegistry/AssetData.h"
#include "UObject/SoftObjectPath.h"

class IAssetRegistry
{
public:
	static IAssetRegistry& GetChecked();
	FAssetData GetAssetByObjectPath(const FSoftObjectPath& Path) const;
	TOptional<FAssetPackageData> GetAssetPackageDataCopy(FName PackageName) const;
};
