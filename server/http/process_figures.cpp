#include "server/http/process_figures.hpp"

#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>

#include <sys/resource.h>
#include <unistd.h>

namespace volley::http {
namespace {

const auto process_start = std::chrono::system_clock::now();

void add_memory(std::vector<ProcessFigure>& figures) {
  double virtual_pages = 0;
  double resident_pages = 0;
  if (!(std::ifstream("/proc/self/statm") >> virtual_pages >> resident_pages)) return;
  const auto page_bytes = static_cast<double>(sysconf(_SC_PAGESIZE));
  figures.push_back(
      {"process_virtual_memory_bytes", "Virtual memory size.", virtual_pages * page_bytes});
  figures.push_back(
      {"process_resident_memory_bytes", "Resident memory size.", resident_pages * page_bytes});
}

void add_entry_count(std::vector<ProcessFigure>& figures, ProcessFigure figure,
                     const char* folder) {
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(folder, failure); !failure && entry != end(entry);
       entry.increment(failure)) {
    ++figure.value;
  }
  if (!failure) figures.push_back(figure);
}

}  // namespace

std::vector<ProcessFigure> process_figures() {
  std::vector<ProcessFigure> figures{
      {"process_cpu_seconds_total", "User and system CPU time.",
       static_cast<double>(std::clock()) / CLOCKS_PER_SEC},
      {"process_start_time_seconds", "When the process started, in Unix time.",
       std::chrono::duration<double>(process_start.time_since_epoch()).count()}};
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    figures.push_back({"process_max_fds", "The most open file descriptors.",
                       static_cast<double>(limit.rlim_cur)});
  }
  add_memory(figures);
  add_entry_count(figures, {"process_open_fds", "Open file descriptors."}, "/proc/self/fd");
  add_entry_count(figures, {"process_threads", "Threads."}, "/proc/self/task");
  return figures;
}

}  // namespace volley::http
