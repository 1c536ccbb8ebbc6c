#include "scenarios/loader/encoding.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace evenfield::loader {
namespace {

char32_t byte_at(std::string_view bytes, std::size_t position) {
  return position < bytes.size() ? static_cast<unsigned char>(bytes[position]) : 0;
}

void append_letter(char32_t letter, std::string& text) {
  if (letter < 0x80) {
    text += static_cast<char>(letter);
    return;
  }
  const int further = 1 + (letter >= 0x800 ? 1 : 0) + (letter >= 0x10000 ? 1 : 0);
  text += static_cast<char>((0xFF80U >> further) | (letter >> (6 * further)));
  for (int left = further - 1; left >= 0; --left) {
    text += static_cast<char>(0x80U | ((letter >> (6 * left)) & 0x3FU));
  }
}

bool is_utf_8(std::string_view bytes) {
  int awaited = 0;
  for (const char letter : bytes) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool continues = (byte & 0xC0U) == 0x80;
    if (continues != (awaited > 0) || byte > 0xF4 || byte == 0xC0 || byte == 0xC1) {
      return false;
    }
    awaited = continues ? awaited - 1 : std::max(std::countl_one(byte) - 1, 0);
  }
  return awaited == 0;
}

std::string from_windows_1252(std::string_view bytes) {
  // Elsewhere it is the same as the start of Unicode.
  constexpr std::u32string_view from_0x80 = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  std::string text;
  for (std::size_t position = 0; position < bytes.size(); ++position) {
    const char32_t byte = byte_at(bytes, position);
    append_letter(byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte, text);
  }
  return text;
}

/// Where a pair of bytes has its high one, if the text is UTF-16. It may lack its mark.
std::optional<std::size_t> high_byte_of_utf_16(std::string_view bytes) {
  const auto is_blank_at = [&](std::size_t high) {
    return bytes.size() >= 4 && bytes[high] == 0 && bytes[high + 2] == 0 && bytes[1 - high] != 0;
  };
  if (bytes.starts_with("\xFF\xFE") || is_blank_at(1)) {
    return 1;
  }
  return bytes.starts_with("\xFE\xFF") || is_blank_at(0) ? std::optional<std::size_t>(0)
                                                         : std::nullopt;
}

std::string from_utf_16(std::string_view bytes, std::size_t high, const Place& start) {
  const auto unit_at = [&](std::size_t position) {
    return static_cast<char32_t>(byte_at(bytes, position + high) << 8U |
                                 byte_at(bytes, position + 1 - high));
  };
  const auto is_half = [](char32_t unit, char32_t kind) { return (unit & 0xFC00U) == kind; };
  std::string text;
  for (std::size_t position = 0; position < bytes.size(); position += 2) {
    char32_t letter = unit_at(position);
    if (is_half(letter, 0xD800) && is_half(unit_at(position + 2), 0xDC00)) {
      position += 2;
      letter = 0x10000 + ((letter & 0x3FFU) << 10U | (unit_at(position) & 0x3FFU));
    } else if (is_half(letter, 0xD800) || is_half(letter, 0xDC00) || position + 1 == bytes.size()) {
      fail(start, "the file is damaged UTF-16; save it as UTF-8");
    }
    append_letter(letter, text);
  }
  return text;
}

std::string with_newlines(std::string_view text) {
  std::string plain;
  char previous = 0;
  for (const char letter : text) {
    if (letter != '\n' || previous != '\r') {
      plain += letter == '\r' ? '\n' : letter;
    }
    previous = letter;
  }
  return plain;
}

}  // namespace

std::string plain_text_of(std::string_view bytes, const Place& start) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    fail(start, "the file is a workbook or a document, not plain text; save it as CSV or as text");
  }
  if (bytes.starts_with("{\\rtf")) {
    fail(start, "the file is saved as rich text; save it as plain text");
  }
  std::string text;
  if (const std::optional<std::size_t> high = high_byte_of_utf_16(bytes)) {
    text = from_utf_16(bytes, *high, start);
  } else if (is_utf_8(bytes)) {
    text = bytes;
  } else {
    text = from_windows_1252(bytes.substr(bytes.starts_with(byte_order_mark) ? 3 : 0));
  }
  if (text.find('\0') != std::string::npos) {
    fail(start, "the file is not plain text; save it as UTF-8 text");
  }
  return with_newlines(std::string_view(text).substr(text.starts_with(byte_order_mark) ? 3 : 0));
}

}  // namespace evenfield::loader
