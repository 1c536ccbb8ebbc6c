#include "analysis/study/axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "scenarios/loader/wording.hpp"

namespace evenfield {
namespace {

constexpr double most_values = 10'000;

/// Without the dust that adding up steps of 0.1 leaves.
std::string tidy_number(double number) { return to_text(std::round(number * 1e9) / 1e9); }

/// Nothing if the item is not meant as a range, like the path `../mine.toml`.
std::optional<std::vector<std::string>> read_range(std::string_view item,
                                                   const std::string& place) {
  const std::size_t dots = item.find("..");
  const std::optional<double> from =
      dots == std::string_view::npos ? std::nullopt : number_in(item.substr(0, dots));
  if (!from) {
    return std::nullopt;
  }
  const std::string_view rest = item.substr(dots + 2);
  const std::size_t colon = rest.find(':');
  const auto number_or_fail = [&](std::string_view text) {
    const std::optional<double> number = text.starts_with('.') ? std::nullopt : number_in(text);
    if (!number) {
      throw InputError(
          fmt::format("{}: write a range as FROM..TO or FROM..TO:STEP, not \"{}\"", place, item));
    }
    return *number;
  };
  const double to = number_or_fail(rest.substr(0, colon));
  const double step = colon == std::string_view::npos ? 1 : number_or_fail(rest.substr(colon + 1));
  if (step <= 0 || to < *from) {
    throw InputError(
        fmt::format("{}: the range {} must run upwards, with a step above 0", place, item));
  }
  const double count = std::floor((to - *from) / step + 1e-9) + 1;
  if (count > most_values) {
    throw InputError(fmt::format("{}: the range {} has {:.0f} values, and the limit is {}", place,
                                 item, count, most_values));
  }
  std::vector<std::string> values(static_cast<std::size_t>(count));
  for (std::size_t position = 0; position < values.size(); ++position) {
    values[position] = tidy_number(*from + static_cast<double>(position) * step);
  }
  return values;
}

std::vector<std::string> values_of(const Parameter& parameter, const Variant& variant) {
  if (std::holds_alternative<bool>(parameter.value)) {
    return {"false", "true"};
  }
  if (std::holds_alternative<double>(parameter.value)) {
    return parameter.whole
               ? *read_range(fmt::format("{}..{}", parameter.min, parameter.max), parameter.name)
               : std::vector<std::string>();
  }
  if (!parameter.choices.empty()) {
    return parameter.choices;
  }
  if (parameter.name.ends_with("force")) {
    return forces_for(variant);
  }
  std::vector<std::string> names;
  for (const BuiltIn& built_in : built_ins()) {
    if (built_in.kind == BuiltIn::Kind::Agent) {
      names.push_back(built_in.name);
    }
  }
  return names;
}

}  // namespace

std::optional<double> number_in(std::string_view text) {
  text = loader::trimmed(text);
  const std::optional<double> number = loader::take_decimal(text);
  return text.empty() ? number : std::nullopt;
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items(1);
  for (std::size_t position = 0; position < text.size(); ++position) {
    if (text.substr(position).starts_with("\\,")) {
      items.back() += text[++position];
    } else if (text[position] == ',') {
      items.emplace_back();
    } else {
      items.back() += text[position];
    }
  }
  for (std::string& item : items) {
    item = std::string(loader::trimmed(item));
  }
  return items;
}

std::vector<Setting> parse_settings(std::string_view option,
                                    const std::vector<std::string>& items) {
  std::vector<Setting> settings;
  for (const std::string_view item : items) {
    const std::size_t equals = item.find('=');
    if (equals == 0 || equals == std::string::npos) {
      throw InputError(fmt::format("{} takes NAME=VALUE, not \"{}\"", option, item));
    }
    const Setting setting{std::string(loader::trimmed(item.substr(0, equals))),
                          std::string(loader::trimmed(item.substr(equals + 1))),
                          std::string(option)};
    const auto earlier = std::ranges::find(settings, setting.key, &Setting::key);
    if (earlier == settings.end()) {
      settings.push_back(setting);
    } else if (earlier->value != setting.value) {
      throw InputError(fmt::format(R"({} gives {} two values, "{}" and "{}")", option, setting.key,
                                   earlier->value, setting.value));
    }
  }
  return settings;
}

Axis parse_axis(std::string_view option, std::string_view text) {
  const std::string place = fmt::format("{} {}", option, text);
  const std::size_t equals = text.find('=');
  Axis axis{std::string(loader::trimmed(text.substr(0, equals)))};
  if (axis.key.empty()) {
    throw InputError(place + ": the parameter's name is missing");
  }
  if (equals == std::string_view::npos) {
    return axis;
  }
  std::set<std::string> seen;
  for (const std::string& item : split_list(text.substr(equals + 1))) {
    if (item.empty()) {
      throw InputError(place + ": a value is missing");
    }
    for (const std::string& value : read_range(item, place).value_or(std::vector{item})) {
      if (!seen.insert(value).second) {
        throw InputError(fmt::format("{}: the value {} is given twice", place, value));
      }
      axis.values.push_back(value);
    }
  }
  return axis;
}

std::vector<const Parameter*> parameters_for(const Variant& variant, std::string_view key) {
  const auto own = std::ranges::find(variant.parameters, key, &Parameter::name);
  if (own != variant.parameters.end()) {
    return {&*own};
  }
  std::vector<const Parameter*> found;
  for (const Variant& stage : variant.stages) {
    std::ranges::copy(parameters_for(stage, key), std::back_inserter(found));
  }
  return found;
}

std::vector<std::string> every_value(std::string_view option, const Variant& variant,
                                     const std::string& key) {
  const std::vector<const Parameter*> parameters = parameters_for(variant, key);
  if (parameters.empty() && key.ends_with(".enabled")) {
    return {"false", "true"};
  }
  if (parameters.empty()) {
    const loader::Names names = loader::names_in(variant.parameters);
    throw InputError(fmt::format(
        "{}: {}", option,
        loader::nearest_name(key, names)
            ? loader::unknown("parameter", key, names)
            : loader::unknown("parameter", key, {}) + "; `show` lists a scenario's parameters"));
  }
  std::vector<std::string> values = values_of(*parameters.front(), variant);
  for (const Parameter* parameter : parameters) {
    const std::vector<std::string> allowed = values_of(*parameter, variant);
    std::erase_if(values,
                  [&](const std::string& value) { return !loader::contains(allowed, value); });
  }
  if (values.empty()) {
    throw InputError(fmt::format("{}: say which values to try, as in {}=0..12:1.5", option, key));
  }
  return values;
}

std::size_t grid_size(const std::vector<Axis>& axes, std::size_t limit) {
  double cells = 1;
  std::vector<std::size_t> sizes;
  for (const Axis& axis : axes) {
    sizes.push_back(axis.values.size());
    cells *= static_cast<double>(sizes.back());
  }
  if (cells > static_cast<double>(limit)) {
    throw InputError(
        fmt::format("the grid has {:.0f} cells ({}), and the limit is {}; give fewer values", cells,
                    fmt::join(sizes, " x "), limit));
  }
  return static_cast<std::size_t>(cells);
}

std::vector<std::size_t> positions_of(const std::vector<Axis>& axes, std::size_t cell) {
  std::vector<std::size_t> positions(axes.size());
  for (std::size_t axis = axes.size(); axis-- > 0;) {
    positions[axis] = cell % axes[axis].values.size();
    cell /= axes[axis].values.size();
  }
  return positions;
}

std::size_t cell_at(const std::vector<Axis>& axes, const std::vector<std::size_t>& positions) {
  std::size_t cell = 0;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    cell = cell * axes[axis].values.size() + positions[axis];
  }
  return cell;
}

std::vector<Setting> settings_at(const std::vector<Axis>& axes, std::size_t cell,
                                 std::string_view option) {
  const std::vector<std::size_t> positions = positions_of(axes, cell);
  std::vector<Setting> settings;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    settings.push_back({axes[axis].key, axes[axis].values[positions[axis]], std::string(option)});
  }
  return settings;
}

}  // namespace evenfield
