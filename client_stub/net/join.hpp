// Fetches connect tokens from a server's /v1/join.
#pragma once

#include "client_stub/library/network.hpp"
#include "client_stub/net/http_client.hpp"
#include "protocol/link/ticket.hpp"

namespace volley::client {

/// Builds the join request. The server chooses any field that the ticket leaves empty.
[[nodiscard]] HttpRequest join_request(const link::Ticket& ticket, const std::string& api_key);

/// Returns the token or the failure, and fills in the room and the player that the server chose.
[[nodiscard]] TokenSource::Answer read_join_result(const HttpResult& result, link::Ticket& ticket);

class JoinUrl : public TokenSource {
 public:
  /// Any number of `JoinUrl`s may share the HTTP client, which must outlive them.
  /// `websocket_url`, unless it is null, is set from each answer that has a token.
  JoinUrl(HttpClient& http, link::Ticket ticket, std::string api_key = {},
          std::string* websocket_url = nullptr)
      : http_(http),
        ticket_(std::move(ticket)),
        api_key_(std::move(api_key)),
        websocket_url_(websocket_url) {}

  void request() override;
  [[nodiscard]] std::optional<Answer> poll() override;

  [[nodiscard]] bool is_waiting() const { return result_ != nullptr; }

 private:
  HttpClient& http_;
  link::Ticket ticket_;
  std::string api_key_;
  std::string* websocket_url_;
  /// Shared, since the request may outlive this object.
  std::shared_ptr<std::optional<HttpResult>> result_;
};

}  // namespace volley::client
