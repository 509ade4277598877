// An oracle for every catalogue formula, over its flat row of inputs.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace oracle {

using Row = std::vector<double>;
using Formula = std::function<Row(const Row&)>;

const std::map<std::string, Formula>& formulas();

}  // namespace oracle
