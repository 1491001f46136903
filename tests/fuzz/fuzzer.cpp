// libFuzzer's entry points: volley_fuzzer --target=NAME CORPUS|FILE [libFuzzer's flags].
#include <filesystem>
#include <fstream>
#include <iostream>

#include <spdlog/spdlog.h>

#include "tests/fuzz/target.hpp"

namespace {

volley::fuzz::Target chosen;

void write_seeds(const std::filesystem::path& corpus) {
  int number = 0;
  for (const std::string& seed : chosen.seeds())
    std::ofstream(corpus / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  spdlog::set_level(spdlog::level::off);
  const std::vector<std::string> words(*argv, *argv + *argc);
  std::string names;
  for (const volley::fuzz::Target& target : volley::fuzz::all_targets()) {
    if (words.size() > 2 && words[1] == "--target=" + std::string(target.name)) chosen = target;
    names.append(target.name).append("\n");
  }
  if (chosen.run == nullptr) {
    std::cout << names;
    std::exit(words.size() == 1 ? 0 : 2);
  }
  if (std::filesystem::is_directory(words[2])) write_seeds(words[2]);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  chosen.run({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
