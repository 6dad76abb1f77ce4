#pragma once

#include "GameFramework/Actor.h"

class ABrush : public AActor
{
	DECLARE_CLASS(ABrush, AActor, "Engine")
};
