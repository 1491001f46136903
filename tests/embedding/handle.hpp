// The C API with owning types, for tests.
#pragma once

#include <memory>
#include <stdexcept>
#include <vector>

#include <volley.h>

namespace volley::test {

using Handle = std::unique_ptr<volley_client, decltype(&volley_destroy)>;

[[nodiscard]] inline Handle make_handle() { return {volley_create(), volley_destroy}; }

/// The whole of a list. Throws if the library refuses.
template <class Item, class... Arguments>
[[nodiscard]] std::vector<Item> list_of(const Handle& client, auto get, Arguments... arguments) {
  std::size_t count = 0;
  get(client.get(), arguments..., nullptr, sizeof(Item), 0, &count);
  std::vector<Item> items(count);
  if (get(client.get(), arguments..., items.data(), sizeof(Item), count, &count) != VOLLEY_OK)
    throw std::runtime_error(volley_error(client.get()));
  return items;
}

}  // namespace volley::test
