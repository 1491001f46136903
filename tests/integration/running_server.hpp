// The real volley-server on free loopback ports, and real sockets to reach it with.
#pragma once

#include <boost/json/value.hpp>

#include "client_stub/net/http_client.hpp"
#include "protocol/link/address.hpp"
#include "tests/integration/process.hpp"

namespace volley::test {

/// This build's, unless VOLLEY_TEST_SERVER names another, such as one with ThreadSanitizer.
[[nodiscard]] std::string server_program();

/// The address that a server's log names with this scheme, such as `udp://`.
[[nodiscard]] link::Address address_after(const std::string& log, const std::string& scheme);

class RunningServer {
 public:
  /// `limits` are options for the shell's `ulimit`.
  explicit RunningServer(Words arguments = {}, Words environment = {},
                         const std::string& limits = {});
  /// Fails the test unless the server exits as expected, which is also where a sanitizer reports.
  ~RunningServer();

  [[nodiscard]] client::Url url() const;
  [[nodiscard]] client::HttpResult request(const client::HttpRequest& request) const;
  [[nodiscard]] client::HttpResult get(const std::string& path) const { return request({path}); }
  [[nodiscard]] boost::json::value stats() const;

  /// The sample of the series, which is written as in a scrape. -1 if there is none.
  [[nodiscard]] double metric(const std::string& series) const;
  [[nodiscard]] bool reaches(const std::string& series, double value) const;

  /// A volley-client that is pointed at this server.
  [[nodiscard]] Process client(Words arguments) const;

  Process process;
  link::Address udp;
  link::Address http;
  int expected_exit_code = 0;
};

/// A blocking socket on loopback, for bytes that no client would send.
class RawSocket {
 public:
  enum class Kind : std::uint8_t { udp, tcp };

  RawSocket(Kind kind, const link::Address& peer);
  ~RawSocket();
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;

  void send(link::Bytes bytes) const;
  void send(std::string_view text) const;
  /// Sends the text, ends the stream, and gives all that comes back.
  [[nodiscard]] std::string exchange(std::string_view text) const;
  /// The same, but leaves the stream open, so that it is the server that ends it.
  [[nodiscard]] std::string await_answer(std::string_view text) const;
  [[nodiscard]] bool has_input() const;

 private:
  int descriptor_;
};

}  // namespace volley::test
