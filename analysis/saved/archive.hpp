#pragma once

// Values as bytes that are the same on every machine. It is slow to compile, so no header has it.

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/tuple.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>
#include <string>

#include "sim/core/ids.hpp"

namespace evenfield {

using ArchiveWriter = cereal::PortableBinaryOutputArchive;
using ArchiveReader = cereal::PortableBinaryInputArchive;

template <class Archive, class Id, class Item, std::size_t Size>
void serialize(Archive& archive, ById<Id, Item, Size>& table) {
  archive(table.items);
}

template <class Value>
std::string archived(const Value& value) {
  std::ostringstream bytes;
  ArchiveWriter writer(bytes);
  writer(value);
  return std::move(bytes).str();
}

/// Throws if the bytes run out.
template <class Value>
void unarchive(std::string bytes, Value& value) {
  std::istringstream stream(std::move(bytes));
  ArchiveReader reader(stream);
  reader(value);
}

}  // namespace evenfield
