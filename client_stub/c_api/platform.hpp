// What the C API needs of the system that it is built for. native.cpp has it for a shared library,
// and ../web/wasm for WebAssembly.
#pragma once

#include "client_stub/library/network.hpp"

namespace volley::client::c_api {

/// Returns null where the program has to carry the datagrams.
[[nodiscard]] std::unique_ptr<Network> system_network();
[[nodiscard]] bool is_json(std::string_view text);
/// The failure's message, with what more the system can say.
[[nodiscard]] std::string explanation_of(const Failure& failure);

}  // namespace volley::client::c_api
