// What the kernel says of this process, for the standard process_* metrics.
#pragma once

#include <string_view>
#include <vector>

namespace volley::http {

struct ProcessFigure {
  std::string_view name;
  std::string_view help;
  double value = 0;
};

/// Without /proc, there are fewer.
[[nodiscard]] std::vector<ProcessFigure> process_figures();

}  // namespace volley::http
