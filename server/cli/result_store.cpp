#include "server/cli/result_store.hpp"

#include <spdlog/spdlog.h>

#include "server/cli/output_folder.hpp"

namespace volley::cli {

ResultStore::ResultStore(const Options& options, std::optional<std::string> api_key)
    : is_signed_(api_key.has_value()) {
  if (options.results_folder.empty()) return;
  const std::filesystem::path folder = output_folder("--results", options.results_folder);
  if (options.report_url) {
    std::ignore = output_folder("--results", folder / "outbox");
    outbox_ = std::make_shared<results::Outbox>(folder);
    sender_.emplace(outbox_, results::Destination{*options.report_url, std::move(api_key),
                                                  options.report_ca_file});
  }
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

results::Figures ResultStore::figures() const {
  results::Figures figures;
  if (writer_) writer_->add_to(figures);
  if (sender_) sender_->add_to(figures);
  return figures;
}

void ResultStore::log_start() const {
  if (sender_ && !is_signed_)
    spdlog::warn("reports are posted with no signature; --api-key-file gives them one");
}

void ResultStore::hurry() {
  if (sender_) sender_->hurry();
}

bool ResultStore::close() {
  const bool has_written_all = !writer_ || writer_->close();
  sender_.reset();
  return has_written_all;
}

}  // namespace volley::cli
