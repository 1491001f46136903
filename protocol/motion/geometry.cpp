#include "protocol/motion/geometry.hpp"

#include <cmath>

namespace volley {
namespace {

// Floating point only gives a first estimate; the loops make the result exact on every machine.
template <class Integer>
std::int64_t exact_root(Integer square) {
  auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(square)));
  while (Integer{root} * root > square) --root;
  while (Integer{root + 1} * (root + 1) <= square) ++root;
  return root;
}

}  // namespace

#ifdef __SIZEOF_INT128__
std::int64_t square_root(Wide square) { return exact_root(square); }
#endif

Fixed length_of(Vec vec) { return {static_cast<std::int32_t>(exact_root(dot(vec, vec)))}; }

Vec limited(Vec vec, Fixed most) {
  return is_within(vec, most) ? vec : scaled(vec, most.raw, length_of(vec).raw);
}

}  // namespace volley
