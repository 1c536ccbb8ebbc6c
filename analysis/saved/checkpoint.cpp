#include "analysis/saved/checkpoint.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "analysis/saved/archive.hpp"
#include "scenarios/loader/loader.hpp"

namespace evenfield {

template <class Archive>
void serialize(Archive& archive, Checkpoint& saved) {
  archive(saved.words, saved.options, saved.identity, saved.shard.number, saved.shard.of,
          saved.games, saved.is_complete, saved.seconds, saved.counts, saved.search,
          saved.rows_file, saved.rows.size, saved.rows.checksum);
}

namespace {

// The file is this line and its format's number, and then a zlib stream, which has a checksum.
constexpr std::string_view checkpoint_heading = "Evenfield checkpoint, format ";
constexpr std::string_view checkpoint_format = "1";

std::string squeezed(const std::string& bytes) {
  uLongf size = compressBound(static_cast<uLong>(bytes.size()));
  std::string small(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(small.data()), &size,
                reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()),
                Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();  // With room for any result, nothing else can go wrong.
  }
  small.resize(size);
  return small;
}

/// Nothing if the stream is damaged or cut short.
std::optional<std::string> unsqueezed(std::string small) {
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(small.data()),
                  .avail_in = static_cast<uInt>(small.size())};
  std::string bytes;
  std::array<char, 1U << 16U> buffer{};
  int status = inflateInit(&stream);
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = static_cast<uInt>(buffer.size());
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.append(buffer.data(), buffer.size() - stream.avail_out);
  }
  inflateEnd(&stream);
  return status == Z_STREAM_END ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace

std::optional<std::string> difference_between(const Identity& saved, const Identity& now) {
  const auto [in_saved, in_now] = std::ranges::mismatch(saved, now);
  if (in_now != now.end()) {
    return in_now->first;
  }
  return in_saved != saved.end() ? std::optional(in_saved->first) : std::nullopt;
}

std::string bytes_of(const Checkpoint& checkpoint) {
  return fmt::format("{}{}\n", checkpoint_heading, checkpoint_format) +
         squeezed(archived(checkpoint));
}

Checkpoint read_checkpoint(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw InputError(fmt::format("cannot read {}", file.string()));
  }
  std::string heading;
  std::getline(stream, heading);
  if (!heading.starts_with(checkpoint_heading)) {
    throw InputError(fmt::format("{} is not a checkpoint", file.string()));
  }
  const std::string format = heading.substr(checkpoint_heading.size());
  if (format != checkpoint_format && format.find_first_not_of("0123456789") == std::string::npos) {
    throw InputError(
        fmt::format("{} is in format {}, which needs a newer Evenfield", file.string(), format));
  }
  std::ostringstream rest;
  rest << stream.rdbuf();
  std::optional<std::string> bytes = unsqueezed(std::move(rest).str());
  if (!bytes || format != checkpoint_format) {
    throw InputError(fmt::format("{} is damaged or cut short", file.string()));
  }
  Checkpoint checkpoint;
  unarchive(std::move(*bytes), checkpoint);
  return checkpoint;
}

std::optional<Checkpoint> latest_checkpoint_in(const std::filesystem::path& folder) {
  for (const std::string_view name : {running_checkpoint_name, checkpoint_name}) {
    if (std::error_code unreadable; std::filesystem::exists(folder / name, unreadable)) {
      return read_checkpoint(folder / name);
    }
  }
  return std::nullopt;
}

}  // namespace evenfield
