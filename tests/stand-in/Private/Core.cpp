// Strings, names, the log, the ticker and the process.

#include "StandIn.h"

#include "Containers/Ticker.h"
#include "CoreGlobals.h"
#include "HAL/PlatformProcess.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/OutputDeviceRedirector.h"
#include "Misc/Paths.h"

#include <cstdarg>
#include <cstdio>
#include <mutex>
#include <shared_mutex>
#include <thread>
#include <unordered_map>

#ifdef _WIN32
extern "C" void* __stdcall LoadLibraryW(const TCHAR*);
extern "C" void* __stdcall GetProcAddress(void*, const char*);
#else
#include <dlfcn.h>
#endif

namespace StandIn
{
void Print(const std::string& Line)
{
	std::fputs((Line + "\n").c_str(), stdout);
	std::fflush(stdout);
}

void Fatal(const char* Why)
{
	std::fprintf(stderr, "The engine would crash here: %s\n", Why);
	std::abort();
}

std::string ToUtf8(const TCHAR* Text)
{
	std::string Bytes;
	for (; *Text; ++Text)
	{
		uint32 Point = *Text;
		if (Point >> 10 == 0x36 && Text[1] >> 10 == 0x37)
		{
			Point = 0x10000 + ((Point & 0x3ff) << 10) + (*++Text & 0x3ff);
		}
		int32 Trailing = (Point >= 0x80) + (Point >= 0x800) + (Point >= 0x10000);
		Bytes += static_cast<char>((Trailing ? 0xff80 >> Trailing : 0) | Point >> (6 * Trailing));
		while (Trailing--)
		{
			Bytes += static_cast<char>(0x80 | (Point >> (6 * Trailing) & 0x3f));
		}
	}
	return Bytes;
}

std::u16string ToUtf16(const std::string& Text)
{
	std::u16string Units;
	for (size_t Index = 0; Index < Text.size();)
	{
		const uint8 Lead = Text[Index++];
		int32 Trailing = (Lead >= 0xc0) + (Lead >= 0xe0) + (Lead >= 0xf0);
		uint32 Point = Trailing ? Lead & (0x3f >> Trailing) : Lead;
		while (Trailing--)
		{
			Point = Point << 6 | (Text[Index++] & 0x3f);
		}
		if (Point >= 0x10000)
		{
			Units += static_cast<TCHAR>(0xd800 | (Point - 0x10000) >> 10);
			Point = 0xdc00 | (Point & 0x3ff);
		}
		Units += static_cast<TCHAR>(Point);
	}
	return Units;
}

static uint32 LowerUnit(uint32 Unit)
{
	return Unit >= 'A' && Unit <= 'Z' ? Unit + 32 : Unit;
}

std::string Lower(std::string Text)
{
	for (char& Each : Text)
	{
		Each = static_cast<char>(LowerUnit(Each));
	}
	return Text;
}

static std::mutex NameLock;
static std::vector<std::string> Spellings = {"None"};
static std::unordered_map<std::string, int32> SpellingIndices = {{"", 0}, {"None", 0}};
static std::unordered_map<std::string, int32> ComparisonIndices = {{"", 0}, {"none", 0}};

static std::shared_mutex DeviceLock;
static TArray<FOutputDevice*> Devices;
static const std::thread::id GameThread = std::this_thread::get_id();

void Logf(const char* Category, ELogVerbosity::Type Verbosity, const TCHAR* Format, ...)
{
	std::u16string Message;
	va_list Arguments;
	va_start(Arguments, Format);
	for (; *Format; ++Format)
	{
		if (*Format != '%')
		{
			Message += *Format;
		}
		else
		{
			Message +=
				*++Format == 's' ? va_arg(Arguments, const TCHAR*) : ToUtf16(std::to_string(va_arg(Arguments, int32)));
		}
	}
	va_end(Arguments);

	Print(std::string("log ") + Category + ": " + ToUtf8(Message.c_str()));
	const std::shared_lock Lock(DeviceLock);
	for (FOutputDevice* Device : Devices)
	{
		// The engine would buffer the line for any other device, and deliver it late.
		check(Device->CanBeUsedOnAnyThread() && Device->CanBeUsedOnMultipleThreads());
		Device->Serialize(Message.c_str(), Verbosity, Category);
	}
}
}

using namespace StandIn;

bool FString::operator==(const FString& Other) const
{
	const TCHAR *Left = **this, *Right = *Other;
	for (; *Left && LowerUnit(*Left) == LowerUnit(*Right); ++Left, ++Right)
	{
	}
	return !*Left && !*Right;
}

FName::FName(const TCHAR* Text)
{
	check(std::char_traits<TCHAR>::length(Text) < 1024);
	const std::string Spelling = ToUtf8(Text);
	const std::lock_guard Lock(NameLock);
	const auto [Entry, bNew] = SpellingIndices.emplace(Spelling, Spellings.size());
	if (bNew)
	{
		Spellings.push_back(Spelling);
	}
	DisplayIndex = Entry->second;
	ComparisonIndex = ComparisonIndices.emplace(Lower(Spelling), DisplayIndex).first->second;
}

FString FName::ToString() const
{
	const std::lock_guard Lock(NameLock);
	return Spellings[DisplayIndex].c_str();
}

FOutputDeviceRedirector* GLog = new FOutputDeviceRedirector();

void FOutputDeviceRedirector::AddOutputDevice(FOutputDevice* Device)
{
	const std::lock_guard Lock(DeviceLock);
	Devices.Add(Device);
}

void FOutputDeviceRedirector::RemoveOutputDevice(FOutputDevice* Device)
{
	const std::lock_guard Lock(DeviceLock);
	Devices.RemoveAll([Device](const FOutputDevice* Each) { return Each == Device; });
}

FTSTicker& FTSTicker::GetCoreTicker()
{
	static FTSTicker Ticker;
	return Ticker;
}

FTSTicker::FDelegateHandle FTSTicker::AddTicker(const FTickerDelegate& Delegate, float)
{
	Delegates.Add(Delegate);
	return {Delegate.Target};
}

void FTSTicker::RemoveTicker(FDelegateHandle Handle)
{
	GetCoreTicker().Delegates.RemoveAll([&](const FTickerDelegate& Each) { return Each.Target == Handle.Target; });
}

void FTSTicker::Tick(float DeltaTime)
{
	for (const FTickerDelegate& Each : TArray(Delegates))
	{
		if (!Each.Execute(DeltaTime))
		{
			RemoveTicker({Each.Target});
		}
	}
}

IPluginManager& IPluginManager::Get()
{
	static IPluginManager Manager;
	return Manager;
}

// clang-format off
bool IsAsyncLoading() { return bAsyncLoading; }
bool IsInGameThread() { return std::this_thread::get_id() == GameThread; }
bool IsRunningCommandlet() { return bCommandlet; }
FString FPaths::GetProjectFilePath() { return ProjectFile; }

// The stand-in is given full paths.
FString FPaths::ConvertRelativePathToFull(const FString& Path) { return Path; }

#ifdef _WIN32
void* FPlatformProcess::GetDllHandle(const TCHAR* Filename) { return LoadLibraryW(Filename); }
void* FPlatformProcess::GetDllExport(void* Handle, const TCHAR* Name) { return GetProcAddress(Handle, ToUtf8(Name).c_str()); }
#else
void* FPlatformProcess::GetDllHandle(const TCHAR* Filename) { return dlopen(ToUtf8(Filename).c_str(), RTLD_NOW); }
void* FPlatformProcess::GetDllExport(void* Handle, const TCHAR* Name) { return dlsym(Handle, ToUtf8(Name).c_str()); }
#endif
// clang-format on
