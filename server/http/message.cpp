#include "server/http/message.hpp"

#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

namespace volley::http {

Response error(Status status, std::string_view code, std::string_view message) {
  const boost::json::object body{{"error", code}, {"message", message}};
  return {.status = status, .body = boost::json::serialize(body) + "\n"};
}

}  // namespace volley::http
