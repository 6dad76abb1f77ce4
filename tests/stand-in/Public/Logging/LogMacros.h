#pragma once

#include "HAL/Platform.h"

namespace ELogVerbosity
{
enum Type : uint8
{
	NoLogging,
	Fatal,
	Error,
	Warning,
	Display,
	Log,
	Verbose,
	VerbosityMask = 0xf,
	SetColor = 0x40
};
}

namespace StandIn
{
/** Understands %s, %d and %u. */
void Logf(const char* Category, ELogVerbosity::Type Verbosity, const TCHAR* Format, ...);
}

#define DEFINE_LOG_CATEGORY_STATIC(Name, Default, Compiled) static const char* const Name = #Name
#define UE_LOG(Category, Verbosity, ...) StandIn::Logf(Category, ELogVerbosity::Verbosity, __VA_ARGS__)
