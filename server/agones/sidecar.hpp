// Calls to the REST interface of the Agones SDK server, which runs beside this process.
#pragma once

#include <stop_token>

#include <boost/json/value.hpp>

namespace volley::agones {

/// The sidecar is not there, is too slow, or answered with an error.
class CallFailed : public std::runtime_error {
 public:
  CallFailed(const std::string& why, unsigned http_status)
      : std::runtime_error(why), status(http_status) {}

  unsigned status;  // 0 if there was no answer.
};

/// Each call blocks for at most half a second, or until `stop` is requested. They throw CallFailed.
class Sidecar {
 public:
  explicit Sidecar(std::uint16_t port, std::stop_token stop = {})
      : port_(port), stop_(std::move(stop)) {}

  [[nodiscard]] boost::json::value get(const std::string& path) const;
  void post(const std::string& path) const;
  void patch(const std::string& path, std::string_view field, std::int64_t value) const;

 private:
  [[nodiscard]] boost::json::value call(std::string_view method, const std::string& path,
                                        std::string body) const;

  std::uint16_t port_;
  std::stop_token stop_;
};

/// Returns the string or integer at a JSON pointer as text, or "" if there is none.
[[nodiscard]] std::string text_at(const boost::json::value& value, std::string_view pointer);
/// Returns the number at a JSON pointer. Agones sends 64-bit numbers as strings, and may omit a 0.
[[nodiscard]] std::int64_t number_at(const boost::json::value& value, std::string_view pointer);

}  // namespace volley::agones
