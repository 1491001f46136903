#include "server/cli/logging.hpp"

#include <boost/json/serialize.hpp>
#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

namespace volley::cli {
namespace {

constexpr std::size_t max_queued_lines = 2048;
constexpr const char* text_pattern = "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v";
constexpr const char* json_pattern =
    R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})";

class MessageAsJson : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& line, const std::tm& /*time*/,
              spdlog::memory_buf_t& out) override {
    const std::string quoted =
        boost::json::serialize(boost::json::string_view(line.payload.data(), line.payload.size()));
    out.append(quoted.data(), quoted.data() + quoted.size());
  }

  [[nodiscard]] std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<MessageAsJson>();
  }
};

}  // namespace

Logging::Logging(const std::string& level, bool as_json) {
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<MessageAsJson>('*').set_pattern(as_json ? json_pattern : text_pattern);

  spdlog::init_thread_pool(max_queued_lines, 1);
  const auto logger = spdlog::create_async_nb<spdlog::sinks::stderr_color_sink_mt>("volley");
  logger->set_formatter(std::move(formatter));
  logger->set_level(spdlog::level::from_str(level));
  spdlog::set_default_logger(logger);
}

Logging::~Logging() {
  // Freed only after its thread has ended. ThreadSanitizer cannot see the counting of references
  // inside the shared library, and would take any earlier moment for a race.
  const auto logger = spdlog::default_logger();
  spdlog::shutdown();
}

}  // namespace volley::cli
