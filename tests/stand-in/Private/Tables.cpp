// One table of each kind, and the libraries that read them.

#include "Declare.h"

#include "Engine/CurveTable.h"
#include "Engine/DataTable.h"

// clang-format off
class UDataTableFunctionLibrary : public UObject { DECLARE_CLASS(UDataTableFunctionLibrary, UObject, "Engine") };
class UKismetStringTableLibrary : public UObject { DECLARE_CLASS(UKismetStringTableLibrary, UObject, "Engine") };
// clang-format on

struct FSimpleCurveKey
{
	float Time = 0;
	float Value = 0;
};

struct FSimpleCurve : FRealCurve
{
	TArray<FSimpleCurveKey> Keys;
};

struct FFixtureRow
{
	int32 Damage = 5;
	FText Title;
	TArray<FName> Tags;
};

namespace StandIn
{
void FillWeapon(UObject* Asset)
{
	UScriptStruct* Struct = Cast<UScriptStruct>(Asset);
	Struct->Ops = OpsOf<FFixtureRow>();
	TMembers<FFixtureRow>{Struct}.MEMBER(FFixtureRow, Damage).MEMBER(FFixtureRow, Title).MEMBER(FFixtureRow, Tags);
}

void FillWeapons(UObject* Asset)
{
	static FFixtureRow Sword = {12, {"Long sword", "", ""}, {"Sharp"}}, Club;
	UDataTable* Table = Cast<UDataTable>(Asset);
	Table->RowStruct = Cast<UScriptStruct>(Load(TEXT("/GantryFixtures/S_Weapon.S_Weapon")));
	Table->RowMap = {{"Sword", reinterpret_cast<uint8*>(&Sword)}, {"Club", reinterpret_cast<uint8*>(&Club)}};
}

void FillGrowth(UObject* Asset)
{
	static FSimpleCurve Health = {{}, {{1, 100}, {2, 150}}};
	UCurveTable* Table = Cast<UCurveTable>(Asset);
	Table->CurveTableMode = ECurveTableMode::SimpleCurves;
	Table->RowMap = {{"Health", &Health}};
}

void FillMenu(UObject* Asset)
{
	Cast<UStringTable>(Asset)->Entries = {{"OK", "Accept", {{"Comment", "A button"}}}, {"ok", "Fine", {}}};
}

static void GetRowNames(UDataTable* Table, TArray<FName>& Names)
{
	for (const auto& Row : Table->RowMap)
	{
		Names.Add(Row.Key);
	}
}

static UStringTable* FindStringTable(FName Id)
{
	return FindObject<UStringTable>(nullptr, *Id.ToString());
}

static const UStringTable::FEntry* FindEntry(FName Id, const FString& Key)
{
	for (const UStringTable::FEntry& Entry : FindStringTable(Id)->Entries)
	{
		if (Utf8(Entry.Key) == Utf8(Key))
		{
			return &Entry;
		}
	}
	return nullptr;
}

static TArray<FString> GetStringKeys(FName Id)
{
	TArray<FString> Keys;
	for (const UStringTable::FEntry& Entry : FindStringTable(Id)->Entries)
	{
		Keys.Add(Entry.Key);
	}
	return Keys;
}

static TArray<FName> GetMetaDataIds(FName Id, FString Key)
{
	TArray<FName> Ids;
	for (const auto& Pair : FindEntry(Id, Key)->MetaData)
	{
		Ids.Add(Pair.Key);
	}
	return Ids;
}

void DeclareTables()
{
	// clang-format off
	DeclareStruct<FSimpleCurveKey>("Engine", "SimpleCurveKey").MEMBER(FSimpleCurveKey, Time).MEMBER(FSimpleCurveKey, Value);
	DeclareStruct<FSimpleCurve>("Engine", "SimpleCurve").MEMBER(FSimpleCurve, Keys);
	DeclareClass<UDataTable>().MEMBER(UDataTable, RowStruct);
	DeclareClass<UDataTableFunctionLibrary>().Static("GetDataTableRowNames", {"Table", "OutRowNames"}, GetRowNames);
	DeclareClass<UKismetStringTableLibrary>()
		.Static("GetKeysFromStringTable", {"TableId"}, GetStringKeys)
		.Static("GetMetaDataIdsFromStringTableEntry", {"TableId", "Key"}, GetMetaDataIds)
		.Static("GetTableEntryMetaData", {"TableId", "Key", "MetaDataId"},
			+[](FName Id, FString Key, FName Name) { return *FindEntry(Id, Key)->MetaData.Find(Name); })
		.Static("GetTableEntrySourceString", {"TableId", "Key"}, +[](FName Id, FString Key) { return FindEntry(Id, Key)->Source; })
		.Static("IsRegisteredTableEntry", {"TableId", "Key"}, +[](FName Id, FString Key) { return FindEntry(Id, Key) != nullptr; })
		.Static("IsRegisteredTableId", {"TableId"}, +[](FName Id) { return FindStringTable(Id) != nullptr; });
	// clang-format on
}
}
