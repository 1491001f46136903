#include "server/results/post.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <sodium.h>

#include "protocol/link/crypto.hpp"

namespace volley::results {
namespace {

constexpr long connect_timeout_seconds = 5;
constexpr long post_timeout_seconds = 30;

// As the Standard Webhooks specification has it.
std::string signature_of(std::string_view signed_text, std::string_view key) {
  const auto bytes = [](std::string_view text) {
    return reinterpret_cast<const std::uint8_t*>(text.data());
  };
  crypto_auth_hmacsha256_state state;
  link::ByteArray<crypto_auth_hmacsha256_BYTES> mac{};
  crypto_auth_hmacsha256_init(&state, bytes(key), key.size());
  crypto_auth_hmacsha256_update(&state, bytes(signed_text), signed_text.size());
  crypto_auth_hmacsha256_final(&state, mac.data());
  return "v1," + link::to_base64(mac);
}

// These say that the set-up or the moment is wrong, rather than the report.
bool is_temporary(long status) {
  constexpr auto temporary = std::to_array<long>({401, 403, 404, 405, 407, 408, 421, 425, 429});
  return status / 100 != 4 || std::ranges::count(temporary, status) > 0;
}

std::size_t discard(char* /*data*/, std::size_t size, std::size_t count, void* /*user*/) {
  return size * count;
}

}  // namespace

Post::Post(CURLM* multi, const Destination& destination, std::string_view id, std::string body)
    : multi_(multi),
      body_(std::move(body)),
      headers_(nullptr, curl_slist_free_all),
      handle_(curl_easy_init(), curl_easy_cleanup) {
  const std::time_t now = std::time(nullptr);
  add_header("Content-Type: application/json");
  add_header("Expect:");  // Some servers never answer it.
  add_header(fmt::format("Webhook-Id: {}", id));
  add_header(fmt::format("Webhook-Timestamp: {}", now));
  if (destination.key)
    add_header("Webhook-Signature: " +
               signature_of(fmt::format("{}.{}.{}", id, now, body_), *destination.key));

  // With these options, only a lack of memory makes a call fail.
  const auto set = [this](CURLoption option, auto value) {
    if (curl_easy_setopt(handle_.get(), option, value) != CURLE_OK) throw std::bad_alloc();
  };
  set(CURLOPT_URL, destination.url.c_str());
  set(CURLOPT_POSTFIELDS, body_.c_str());
  set(CURLOPT_POSTFIELDSIZE, static_cast<long>(body_.size()));
  set(CURLOPT_HTTPHEADER, headers_.get());
  set(CURLOPT_USERAGENT, "volley-server");
  set(CURLOPT_WRITEFUNCTION, discard);
  set(CURLOPT_CONNECTTIMEOUT, connect_timeout_seconds);
  set(CURLOPT_TIMEOUT, post_timeout_seconds);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_QUICK_EXIT, 1L);  // Otherwise ending a transfer waits for a slow name server.
  if (!destination.ca_file.empty()) set(CURLOPT_CAINFO, destination.ca_file.c_str());
  if (curl_multi_add_handle(multi_, handle_.get()) != CURLM_OK) throw std::bad_alloc();
}

Post::~Post() { curl_multi_remove_handle(multi_, handle_.get()); }

void Post::add_header(const std::string& line) {
  curl_slist* longer = curl_slist_append(headers_.get(), line.c_str());
  if (longer == nullptr) throw std::bad_alloc();
  if (!headers_) headers_.reset(longer);
}

Post::Answer Post::answer(CURLcode code) const {
  if (code != CURLE_OK) return {.cause = curl_easy_strerror(code)};
  long status = 0;
  curl_off_t retry_after = 0;
  curl_easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &status);
  curl_easy_getinfo(handle_.get(), CURLINFO_RETRY_AFTER, &retry_after);
  if (status / 100 == 2) return {.verdict = Answer::Verdict::taken};
  return {is_temporary(status) ? Answer::Verdict::failed : Answer::Verdict::refused,
          fmt::format("HTTP {}", status), std::chrono::seconds(retry_after)};
}

}  // namespace volley::results
