#include "server/cli/result_store.hpp"

#include <fmt/format.h>

#include "server/cli/forced_exit.hpp"
#include "server/cli/output_folder.hpp"

namespace volley::cli {

ResultStore::ResultStore(const Options& options, const std::optional<std::string>& api_key) {
  if (options.results_folder.empty()) return;
  const std::filesystem::path folder = output_folder("--results", options.results_folder);
  const std::filesystem::path outbox = folder / results::Outbox::folder_name;
  if (options.report_url) {
    std::ignore = output_folder("--results", outbox);
    outbox_ = std::make_shared<results::Outbox>(folder);
    sender_.emplace(outbox_,
                    results::Destination{*options.report_url, api_key, options.report_ca_file});
  } else if (std::error_code absent; !std::filesystem::is_empty(outbox, absent) && !absent) {
    warnings_.push_back(
        fmt::format("reports wait in {:?}, and only --report-url sends them", outbox.native()));
  }
  if (sender_ && !api_key)
    warnings_.emplace_back("reports are posted with no signature; --api-key-file gives them one");
  writer_.emplace(folder, outbox_);
}

std::optional<host::JoinRefusal> ResultStore::shortage() const {
  if (writer_ && writer_->is_backed_up()) return host::JoinRefusal::results_waiting;
  if (outbox_ && outbox_->is_backed_up()) return host::JoinRefusal::reports_waiting;
  return std::nullopt;
}

// The writer is asked first, since a file leaves it only after it has entered the outbox.
bool ResultStore::is_delivering() const {
  return outbox_ && writer_ && (writer_->waiting() > 0 || outbox_->waiting() > 0);
}

std::chrono::seconds ResultStore::time_to_deliver(std::chrono::seconds drain_timeout) const {
  return std::min(drain_timeout / 2, std::chrono::seconds(outbox_ ? 10 : 0));
}

results::Figures ResultStore::figures() const {
  results::Figures figures;
  if (writer_) writer_->add_to(figures);
  if (sender_) sender_->add_to(figures);
  return figures;
}

void ResultStore::hurry() {
  if (sender_) sender_->hurry();
}

bool ResultStore::close() {
  const bool has_written_all = !writer_ || writer_->close(std::chrono::seconds(2), is_exit_forced);
  if (sender_ && !is_exit_forced()) sender_->finish();
  sender_.reset();
  return has_written_all;
}

}  // namespace volley::cli
