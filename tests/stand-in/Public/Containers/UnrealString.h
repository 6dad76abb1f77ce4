#pragma once

#include "Containers/Array.h"

#include <string>

namespace StandIn
{
std::string ToUtf8(const TCHAR* Text);
std::u16string ToUtf16(const std::string& Text);
}

class FString
{
public:
	FString() = default;
	FString(const TCHAR* Text) : FString(static_cast<int32>(std::char_traits<TCHAR>::length(Text)), Text) {}
	FString(const ANSICHAR* Text) : FString(StandIn::ToUtf16(Text).c_str()) {}
	FString(int32 Length, const TCHAR* Text)
	{
		Units.Append(std::u16string_view(Text, Length));
		Units.Add(0);
	}

	const TCHAR* operator*() const { return Units.Num() ? Units.begin() : TEXT(""); }
	bool IsEmpty() const { return Units.Num() <= 1; }
	FString operator+(const FString& Other) const { return (std::u16string(**this) + *Other).c_str(); }
	FString operator/(const TCHAR* Other) const { return *this + TEXT("/") + Other; }

	/** Ignores case. */
	bool operator==(const FString& Other) const;

private:
	TArray<TCHAR> Units;
};

class FTCHARToUTF8
{
public:
	explicit FTCHARToUTF8(const TCHAR* Text) : Bytes(StandIn::ToUtf8(Text)) {}
	const ANSICHAR* Get() const { return Bytes.c_str(); }
	int32 Length() const { return static_cast<int32>(Bytes.size()); }

private:
	std::string Bytes;
};

class FUTF8ToTCHAR
{
public:
	FUTF8ToTCHAR(const ANSICHAR* Text, int32 Size) : Units(StandIn::ToUtf16(std::string(Text, Size))) {}
	const TCHAR* Get() const { return Units.c_str(); }
	int32 Length() const { return static_cast<int32>(Units.size()); }

private:
	std::u16string Units;
};

/** Keeps its spelling and ignores case. One of 1,024 characters is fatal. */
class FName
{
public:
	FName() = default;
	FName(const TCHAR* Text);
	FName(const ANSICHAR* Text) : FName(*FString(Text)) {}

	FString ToString() const;
	bool IsNone() const { return ComparisonIndex == 0; }
	bool operator==(const FName& Other) const { return ComparisonIndex == Other.ComparisonIndex; }

	// Stand-in.
	int32 ComparisonIndex = 0;
	int32 DisplayIndex = 0;
};

class FText
{
public:
	static FText FromString(const FString& Text) { return {Text, {}, {}}; }
	const FString& ToString() const { return Display; }
	bool IsEmpty() const { return Display.IsEmpty(); }

	// Stand-in. A text with no key is not localized.
	FString Display;
	FString Namespace;
	FString Key;
};
