// The routes of the web port, which faces the internet: the page, the WebSocket, and open joining.
#pragma once

#include <filesystem>

#include "server/http/control.hpp"
#include "server/http/web_gateway.hpp"

namespace volley::http {

struct WebConfig {
  bool is_join_open = false;
  /// If empty, a join's answer names the host that its request was for.
  std::string websocket_url;
  /// As browsers write them. If there are none, any is allowed. The port's own page always is.
  std::vector<std::string> allowed_origins;
  /// It has index.html and index.html.gz, if the page has been built.
  std::filesystem::path page_folder;
};

/// Only the main thread uses it.
class WebRoutes {
 public:
  /// Both must outlive the routes.
  WebRoutes(Control& control, WebGateway& gateway, WebConfig config);

  void serve(const Request& request, const Respond& respond);
  [[nodiscard]] bool has_page() const { return !page_.empty(); }

 private:
  void dispatch(const Request& request, const Respond& respond);
  [[nodiscard]] bool allows_origin(const Request& request) const;
  [[nodiscard]] Response page(const Request& request) const;
  void join(const Request& request, const Respond& respond);

  Control& control_;
  WebGateway& gateway_;
  WebConfig config_;
  std::string page_;
  std::string gzipped_page_;
};

}  // namespace volley::http
