#pragma once

#include "scenarios/loader/warmachine/system_file.hpp"

namespace evenfield::loader {

warmachine::Army read_army(Fields& file, const std::string& name, const WarmachineSystem& system);

}  // namespace evenfield::loader
