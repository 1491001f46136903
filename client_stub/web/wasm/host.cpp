// What the client takes from JavaScript in place of a system. src/core.ts has the other side.
#include "client_stub/c_api/platform.hpp"

extern "C" __attribute__((import_module("host"), import_name("is_json"))) bool host_is_json(
    const char* text, std::size_t size);

namespace volley::client::c_api {

std::unique_ptr<Network> system_network() { return nullptr; }

bool is_json(std::string_view text) { return host_is_json(text.data(), text.size()); }

std::string explanation_of(const Failure& failure) { return failure.message; }

}  // namespace volley::client::c_api
