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

/// Leaves out the figures that need /proc if that cannot be read.
[[nodiscard]] std::vector<ProcessFigure> process_figures();

}  // namespace volley::http
