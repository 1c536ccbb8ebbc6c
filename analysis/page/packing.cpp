#include <zlib.h>

#include <new>
#include <string_view>
#include <vector>

#include "analysis/page/recording.hpp"

namespace evenfield::page {
namespace {

std::vector<Bytef> deflated(const std::string& text) {
  uLongf size = compressBound(text.size());
  std::vector<Bytef> bytes(size);
  if (compress(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size()) !=
      Z_OK) {
    throw std::bad_alloc();  // With room for any result, nothing else can go wrong.
  }
  bytes.resize(size);
  return bytes;
}

/// Without padding, which browsers do not need.
std::string in_base_64(const std::vector<Bytef>& bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  unsigned pending = 0;
  unsigned bits = 0;
  for (const Bytef byte : bytes) {
    pending = pending << 8U | byte;
    for (bits += 8; bits >= 6; bits -= 6) {
      text += digits[pending >> (bits - 6) & 63U];
    }
  }
  if (bits > 0) {
    text += digits[pending << (6 - bits) & 63U];
  }
  return text;
}

}  // namespace

std::string packed(const Recording& recording) { return in_base_64(deflated(recording.json)); }

}  // namespace evenfield::page
