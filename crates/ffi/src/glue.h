#pragma once

#include "gantry.h"
#include "rust/cxx.h"

namespace gantry
{
struct Reply;

void connect(const GantryHost& host, GantryLibrary& library) noexcept;
uint64_t operate(
	uint32_t op, const std::array<uint64_t, 4>& words, rust::Slice<const uint8_t> text, Reply& reply) noexcept;
void write_log(uint32_t verbosity, rust::Slice<const uint8_t> message) noexcept;
}
