#pragma once

#include "GameFramework/Actor.h"

class AWorldSettings : public AActor
{
	DECLARE_CLASS(AWorldSettings, AActor, "Engine")
};
