#include "scenarios/loader/agent_file.hpp"

#include "scenarios/loader/fields.hpp"

namespace evenfield::loader {

Style read_agent(const Node& root, const std::string& name) {
  Vocabulary no_names;
  Fields file(root, "the agent", no_names);
  file.text("title");
  file.text("description");
  Style style{.name = name, .blind = file.truth("blind", false)};
  for (const StyleWeight& weight : style_weights) {
    float& value = style.*weight.member;
    value = static_cast<float>(file.number(weight.key, {0, weight.most}, value));
  }
  file.reject_unread();
  return style;
}

}  // namespace evenfield::loader
