#include "client_stub/net/url.hpp"

#include <cstdint>

#include <boost/url/grammar.hpp>

namespace volley::client {
namespace {

namespace grammar = boost::urls::grammar;

constexpr auto ipv6_chars = grammar::lut_chars(grammar::vchars) - "/[]@?#";

constexpr auto host_rule = grammar::variant_rule(
    grammar::token_rule(ipv6_chars - ':'),
    grammar::tuple_rule(grammar::squelch(grammar::delim_rule('[')), grammar::token_rule(ipv6_chars),
                        grammar::squelch(grammar::delim_rule(']'))));

// Leading zeros are skipped, so a port of 0 has no digits left and does not match.
constexpr auto port_rule = grammar::tuple_rule(
    grammar::squelch(grammar::delim_rule(':')),
    grammar::squelch(grammar::optional_rule(grammar::token_rule(grammar::lut_chars('0')))),
    grammar::unsigned_rule<std::uint16_t>());

// Not `parse_uri`, which in Boost 1.81 refuses a name that starts like an IPv4 address, such as
// 10.0.0.1.example.com, and reads the port 80000 as 14464.
constexpr auto url_rule =
    grammar::tuple_rule(grammar::squelch(grammar::optional_rule(grammar::literal_rule("http://"))),
                        host_rule, grammar::optional_rule(port_rule),
                        grammar::optional_rule(grammar::token_rule(grammar::vchars)));

}  // namespace

std::optional<Url> Url::parse(std::string_view text) {
  const auto parts = grammar::parse(text, url_rule);
  if (!parts) return std::nullopt;
  const auto& [name, number, path] = *parts;
  std::string prefix = path.value_or("");
  if (!prefix.empty() && !prefix.starts_with('/')) return std::nullopt;
  prefix.erase(prefix.find_last_not_of('/') + 1);
  return Url{.host = visit([](auto match) { return std::string(match); }, name),
             .port = std::to_string(number.value_or(80)),
             .prefix = std::move(prefix)};
}

std::string Url::authority() const {
  return (host.find(':') != std::string::npos ? "[" + host + "]" : host) + ":" + port;
}

}  // namespace volley::client
