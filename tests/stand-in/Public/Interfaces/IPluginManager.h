#pragma once

#include "CoreMinimal.h"

enum class EPluginEnabledByDefault : uint8
{
	Unspecified,
	Enabled,
	Disabled
};
enum class EPluginLoadedFrom
{
	Engine,
	Project
};

struct FPluginDescriptor
{
	FString VersionName;
	FString Category;
	EPluginEnabledByDefault EnabledByDefault;
};

class IPlugin
{
public:
	const FString& GetName() const { return Name; }
	FString GetBaseDir() const { return BaseDir; }
	const FPluginDescriptor& GetDescriptor() const { return Descriptor; }
	EPluginLoadedFrom GetLoadedFrom() const { return EPluginLoadedFrom::Project; }
	bool CanContainContent() const { return false; }

	// Stand-in.
	FString Name;
	FString BaseDir;
	FPluginDescriptor Descriptor;
};

class IPluginManager
{
public:
	static IPluginManager& Get();
	TSharedRef<IPlugin> FindPlugin(const FString& Name) { return {Name == Only.Name ? &Only : nullptr}; }
	TArray<TSharedRef<IPlugin>> GetEnabledPlugins() { return {{&Only}}; }

	// Stand-in.
	IPlugin Only;
};
