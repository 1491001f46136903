// Which request goes where, and who may make it.
#pragma once

#include "server/http/control.hpp"

namespace volley::http {

struct RoutesConfig {
  /// If nullopt, the routes for a backend are off.
  std::optional<std::string> api_key;
  bool is_join_open = false;
  bool has_session_metrics = true;
  /// Where browsers connect. Empty without a web port.
  std::string websocket_url;
  Drain drain;
  std::function<host::WebReport()> web_gateway = [] { return host::WebReport(); };
  std::function<std::uint64_t()> recordings_lost = [] { return 0; };
  std::function<results::Figures()> results = [] { return results::Figures(); };
  std::function<std::uint64_t()> log_lines_left_out = [] { return 0; };
};

/// The largest body that a request for that path may have.
[[nodiscard]] std::size_t body_limit(const RoutesConfig& config, std::string_view path);

/// Only the main thread uses it.
class Routes {
 public:
  /// The worker pool and the catalog must outlive the routes.
  Routes(const host::WorkerPool& worker_pool, const host::Catalog& catalog, RoutesConfig config);
  Routes(const Routes&) = delete;
  Routes& operator=(const Routes&) = delete;

  void serve(const Request& request, const Respond& respond);
  [[nodiscard]] Control& control() { return control_; }
  /// Adds the workers' reports to the history. Call it once a second.
  void sample() { history_.sample(worker_pool_.read()); }

 private:
  enum class Access : std::uint8_t { anyone, players, backend };

  struct Call {
    const Request& request;
    std::vector<std::string> names;  // The path's values for the pattern's {parameters}.
    const Respond& respond;
  };

  struct Route {
    std::string_view method;
    std::string_view pattern;
    Access access;
    void (*serve)(Routes&, const Call&);
  };
  [[nodiscard]] static std::span<const Route> table();

  void dispatch(const Request& request, const Respond& respond);
  [[nodiscard]] std::optional<Response> denial(const Request& request, Access access) const;
  /// Returns nullopt if the request has the API key. `what` is what needs it.
  [[nodiscard]] std::optional<Response> key_denial(const Request& request,
                                                   const std::string& what) const;
  [[nodiscard]] ServerReport server_report() const;
  [[nodiscard]] Response health() const;
  void serve_picture(const Call& call);

  const host::WorkerPool& worker_pool_;
  const host::Catalog& catalog_;
  RoutesConfig config_;
  host::Dispatcher dispatcher_;
  Control control_;
  History history_;
};

}  // namespace volley::http
