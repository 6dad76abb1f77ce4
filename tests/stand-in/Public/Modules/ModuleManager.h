#pragma once

class IModuleInterface
{
public:
	virtual ~IModuleInterface() = default;
	virtual void StartupModule() {}
	virtual void ShutdownModule() {}
	virtual bool SupportsDynamicReloading() { return true; }
};

IModuleInterface* InitializeModule();

#define IMPLEMENT_MODULE(Class, Name)                                                                                  \
	IModuleInterface* InitializeModule()                                                                               \
	{                                                                                                                  \
		return new Class();                                                                                            \
	}
