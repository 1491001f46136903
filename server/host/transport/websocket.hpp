// One client's WebSocket, each of whose binary messages is a datagram. Only the thread that runs
// its context may use it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "protocol/link/bytes.hpp"
#include "server/host/reports/web_report.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): Asio names it.
}

namespace volley::host {

class WebSocket {
 public:
  using Headers = std::map<std::string, std::string, std::less<>>;
  /// Gets each datagram, which lasts until the next. Returns false to pause the reading.
  using Reader = std::function<bool(link::Bytes)>;

  /// Takes over a connected TCP socket, on which a GET with those headers has been read, and
  /// answers it.
  [[nodiscard]] static std::shared_ptr<WebSocket> accept(boost::asio::io_context& context,
                                                         int descriptor, const Headers& request,
                                                         Reader reader);
  virtual ~WebSocket() = default;

  /// For a paused one: leaves its context, after which another thread may call `resume`.
  virtual void detach() = 0;
  /// Goes on in that context, starting with the datagram at which it paused.
  virtual void resume(boost::asio::io_context& context, Reader reader) = 0;

  /// Queues the datagram. Returns false, and drops it, if the last `flush` could not send all.
  virtual bool send(link::Bytes datagram) = 0;
  virtual void flush() = 0;

  /// The client is told the reason, if its socket has room.
  virtual void close(std::optional<WebRefusal> refusal) = 0;
  [[nodiscard]] virtual bool is_closed() const = 0;
  /// Why it was closed, if that was for breaking a limit.
  [[nodiscard]] virtual std::optional<WebRefusal> refusal() const = 0;
};

}  // namespace volley::host
