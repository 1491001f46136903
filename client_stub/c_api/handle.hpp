// What a volley_client is, and the frame of every exported function.
#pragma once

#include <array>
#include <exception>

#include "client_stub/c_api/connection.hpp"
#include "client_stub/c_api/host_network.hpp"

struct volley_client {  // NOLINT(readability-identifier-naming): its name is C's.
  // All but the connection carry over from one session to the next.
  volley::client::c_api::HostNetwork host_network;
  std::unique_ptr<volley::client::Network> system_network;
  std::unique_ptr<volley::client::c_api::Connection> connection;
  volley::client::Impairment impairment;
  bool watches_pool = false;
  bool uses_own_transport = false;
  /// A fixed buffer, so that reporting an error cannot itself fail.
  std::array<char, 256> error{};

  [[nodiscard]] bool is_in_session() const {
    return connection && connection->session().state() != volley::client::Session::State::ended;
  }
  volley_result report(volley::client::c_api::Outcome outcome) {
    if (outcome.failed())
      error.at(std::string_view(outcome.why).copy(error.data(), error.size() - 1)) = 0;
    return outcome.result;
  }
};

namespace volley::client::c_api {

/// Runs `call`, which returns an `Outcome`. Only the system throws, as when memory has run out.
template <class Call>
volley_result guarded(volley_client* client, Call call) noexcept {
  if (client == nullptr) return VOLLEY_BAD_ARGUMENT;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    return client->report(call());
  } catch (const std::exception& failure) {
    return client->report({VOLLEY_FAILED, failure.what()});
  }
#else
  return client->report(call());
#endif
}

[[nodiscard]] inline Requirement no_session(const volley_client& client) {
  return {!client.is_in_session(), "a session is under way; call volley_leave first",
          VOLLEY_WRONG_STATE};
}

[[nodiscard]] Outcome start_session(volley_client& client, Connection::Tokens tokens);

}  // namespace volley::client::c_api
