// Functions that C libraries round differently, made only of operations that all round alike.
#pragma once

namespace volley::script::exact {

[[nodiscard]] double sin(double x);
[[nodiscard]] double cos(double x);
[[nodiscard]] double atan2(double y, double x);
[[nodiscard]] double exp(double x);
[[nodiscard]] double log(double x);

}  // namespace volley::script::exact
