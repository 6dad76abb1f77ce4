#pragma once

#include "Misc/OutputDevice.h"

class FOutputDeviceRedirector
{
public:
	void AddOutputDevice(FOutputDevice* Device);
	void RemoveOutputDevice(FOutputDevice* Device);
};
