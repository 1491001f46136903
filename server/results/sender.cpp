#include "server/results/sender.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>

#include <spdlog/spdlog.h>

#include "protocol/link/crypto.hpp"
#include "protocol/link/time.hpp"
#include "server/results/post.hpp"

namespace volley::results {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t max_posts_at_once = 8;
constexpr link::Duration first_pause = 250ms;
constexpr link::Duration longest_pause = 30s;
constexpr link::Duration longest_pause_in_drain = 1s;
constexpr link::Duration time_to_finish = 1s;
constexpr link::Duration listing_interval = 5s;
constexpr link::Duration sorting_interval = 250ms;
// After this many failures in a row the backend counts as down, and all rooms pause together.
constexpr std::uint64_t failures_of_an_outage = 2 * max_posts_at_once;
constexpr link::Duration warning_interval = 60s;
// Also how long a new file may wait for its first try.
constexpr std::chrono::milliseconds poll_timeout = 50ms;

link::Duration asked_pause(const Post::Answer& answer) {
  return std::clamp(answer.retry_after, 0s, std::chrono::ceil<std::chrono::seconds>(longest_pause));
}

link::Time now() { return link::Time::clock::now(); }

// Returns false if the condition has not held within that time.
template <class Condition>
bool wait_until(link::Duration patience, Condition condition) {
  for (const link::Time end = now() + patience; !condition(); std::this_thread::sleep_for(5ms)) {
    if (now() >= end) return false;
  }
  return true;
}

}  // namespace

class Sender::Loop {
 public:
  Loop(std::shared_ptr<Outbox> files, Destination destination)
      : outbox(std::move(files)), destination_(std::move(destination)) {
    if (!multi_) throw std::bad_alloc();
  }

  void run() {
    while (!is_stopping) {
      try {
        start_due_posts();
        int running = 0;
        curl_multi_perform(multi_.get(), &running);
        if (finish_posts()) continue;
      } catch (const std::exception& failure) {
        posts_.clear();  // The end of one may have gone unnoticed.
        warn(failure.what());
      }
      curl_multi_poll(multi_.get(), nullptr, 0, poll_timeout.count(), nullptr);
    }
    has_stopped = true;
  }

  void wake() { curl_multi_wakeup(multi_.get()); }

  std::shared_ptr<Outbox> outbox;
  std::atomic<std::uint64_t> failed_posts = 0;
  std::atomic<bool> is_hurried = false;
  std::atomic<bool> is_stopping = false;
  std::atomic<bool> has_stopped = false;

 private:
  struct BackOff {
    link::Time failed_at;
    link::Duration step{};   // It doubles with each failure.
    link::Duration pause{};  // The step with jitter, or what the backend has asked for.
  };

  struct Sending {
    std::string name;
    std::unique_ptr<Post> post;
  };

  // Lanes that have not failed come first, and then those that failed longest ago. So files on
  // which the backend hangs cannot keep all the connections.
  void list_due_files() {
    due_.clear();
    next_sorting_ = now() + sorting_interval;
    for (std::string& name : outbox->next_files()) {
      const Outbox::Lane lane = Outbox::lane_in(name);
      const auto found = back_offs_.find(lane);
      const BackOff last = found != back_offs_.end() ? found->second : BackOff{};
      if (!posts_.contains(lane) && has_passed(last))
        due_.emplace_back(last.failed_at, std::move(name));
    }
    std::ranges::sort(due_, std::greater());
  }

  void start_due_posts() {
    if (posts_.size() == max_posts_at_once || !has_passed(outage_)) return;
    if (posts_.empty() && now() >= next_listing_) {
      next_listing_ = now() + listing_interval;
      outbox->look_again();
      due_.clear();
    }
    if (due_.empty() || now() >= next_sorting_) list_due_files();
    for (; !due_.empty() && posts_.size() < max_posts_at_once; due_.pop_back())
      start_post(due_.back().second);
  }

  [[nodiscard]] bool has_passed(const BackOff& back_off) const {
    return now() >=
           back_off.failed_at +
               std::min(back_off.pause, is_hurried ? longest_pause_in_drain : longest_pause);
  }

  void start_post(const std::string& name) {
    const std::filesystem::path path = outbox->folder() / name;
    if (const std::ifstream file(path, std::ios::binary); file) {
      std::ostringstream body;
      body << file.rdbuf();
      auto post = std::make_unique<Post>(multi_.get(), destination_, Outbox::id_in(name),
                                         std::move(body).str());
      posts_[Outbox::lane_in(name)] = {name, std::move(post)};
    } else if (std::error_code unknown; std::filesystem::exists(path, unknown) || unknown) {
      back_off(name, {.cause = "cannot read " + path.string()});
    } else {
      settle(name, Outbox::Fate::gone);
    }
  }

  // Returns whether any has ended.
  bool finish_posts() {
    const std::size_t before = posts_.size();
    int left = 0;
    for (const CURLMsg* message = nullptr;
         (message = curl_multi_info_read(multi_.get(), &left)) != nullptr;) {
      const auto ended = std::ranges::find_if(
          posts_, [&](const auto& one) { return one.second.post->is(message->easy_handle); });
      const auto& [name, post] = ended->second;
      follow(name, post->answer(message->data.result));
      posts_.erase(ended);
    }
    return posts_.size() < before;
  }

  void follow(const std::string& name, const Post::Answer& answer) {
    const bool has_failed = answer.verdict == Post::Answer::Verdict::failed;
    failures_in_a_row_ = has_failed ? failures_in_a_row_ + 1 : 0;
    outage_ = {};
    if (failures_in_a_row_ >= failures_of_an_outage)
      outage_ = {.failed_at = now(),
                 .pause = std::max(longest_pause_in_drain, asked_pause(answer))};
    switch (answer.verdict) {
      case Post::Answer::Verdict::failed: back_off(name, answer); break;
      case Post::Answer::Verdict::refused:
        spdlog::error("the backend refuses {} with {}; it is set aside in refused/",
                      Outbox::id_in(name), answer.cause);
        settle(name, Outbox::Fate::refused);
        break;
      case Post::Answer::Verdict::taken:
        settle(name, Outbox::Fate::delivered);
        if (back_offs_.empty() && std::exchange(has_warned_, false))
          spdlog::info("the backend takes reports again");
        break;
    }
  }

  void settle(const std::string& name, Outbox::Fate fate) {
    outbox->remove(name, fate);
    back_offs_.erase(Outbox::lane_in(name));
  }

  void back_off(const std::string& name, const Post::Answer& answer) {
    ++failed_posts;
    BackOff& next = back_offs_[Outbox::lane_in(name)];
    next.failed_at = now();
    next.step = std::clamp(2 * next.step, first_pause, longest_pause);
    // With jitter, so that a fleet does not come back all at once.
    const link::Duration jitter(link::random_number() % (next.step / 2).count());
    next.pause = std::max(next.step - jitter, asked_pause(answer));
    warn(answer.cause);
  }

  void warn(std::string_view cause) {
    if (now() < next_warning_) return;
    next_warning_ = now() + warning_interval;
    has_warned_ = true;
    spdlog::warn("cannot post to --report-url, and will keep trying; {} wait: {}",
                 outbox->waiting(), cause);
  }

  Destination destination_;
  std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{curl_multi_init(),
                                                               curl_multi_cleanup};
  std::map<Outbox::Lane, Sending> posts_;
  std::map<Outbox::Lane, BackOff> back_offs_;
  BackOff outage_;
  std::uint64_t failures_in_a_row_ = 0;
  std::vector<std::pair<link::Time, std::string>> due_;  // The next is last.
  link::Time next_sorting_;
  link::Time next_listing_;
  link::Time next_warning_;
  bool has_warned_ = false;
};

Sender::Sender(std::shared_ptr<Outbox> outbox, Destination destination) {
  if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
    throw std::runtime_error("libcurl cannot start");
  loop_ = std::make_shared<Loop>(std::move(outbox), std::move(destination));
  thread_ = std::thread([loop = loop_] { loop->run(); });
}

void Sender::finish() {
  const std::uint64_t failures = loop_->failed_posts;
  hurry();
  wait_until(time_to_finish,
             [&] { return loop_->outbox->waiting() == 0 || loop_->failed_posts > failures; });
}

Sender::~Sender() {
  loop_->is_stopping = true;
  loop_->wake();
  if (wait_until(time_to_finish / 2, [&] { return loop_->has_stopped.load(); })) {
    thread_.join();
  } else {
    thread_.detach();
  }
  if (const std::size_t left = loop_->outbox->waiting(); left > 0)
    spdlog::warn("{} reports and results stay in {:?}, for the next start to send", left,
                 loop_->outbox->folder().native());
}

void Sender::hurry() {
  loop_->is_hurried = true;
  loop_->wake();
}

void Sender::add_to(Figures& figures) const {
  loop_->outbox->add_to(figures);
  figures.failed_posts = loop_->failed_posts;
}

}  // namespace volley::results
