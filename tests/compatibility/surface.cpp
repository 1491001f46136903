#include "tests/compatibility/surface.hpp"

#include <sstream>

#include "tests/integration/running_server.hpp"

namespace volley::test {
namespace {

void add_flags(std::set<std::string>& lines, const std::string& name, const std::string& program,
               Words arguments) {
  arguments.emplace_back("--help");
  Process help(program, arguments);
  if (help.exit_code() != 0) throw std::runtime_error(help.err());
  std::istringstream text(help.out());
  for (std::string word; text >> word;) {
    if (word.starts_with("--"))
      lines.insert("flag " + name + " " +
                   word.substr(0, word.find_first_not_of("-abcdefghijklmnopqrstuvwxyz")));
  }
}

template <class Visit>
void for_each_line(const std::string& text, Visit visit) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) visit(line);
}

}  // namespace

std::set<std::string> public_surface() {
  std::set<std::string> lines;
  add_flags(lines, "volley-server", server_program(), {});
  for (const std::string command : {"replay", "check", "test", "simulate", "token"})
    add_flags(lines, "volley-server " + command, server_program(), {command});
  add_flags(lines, "volley-client play", VOLLEY_CLIENT, {"play"});
  add_flags(lines, "volley-client", VOLLEY_CLIENT, {});

  const RunningServer server;
  const Process bot = server.client({});
  const auto has_session_pool = [&] {
    return server.get("/metrics").body.find("volley_session_pool_active{") != std::string::npos;
  };
  if (!eventually(has_session_pool)) throw std::runtime_error("the bot has not joined");
  for_each_line(server.get("/metrics").body, [&](const std::string& line) {
    if (line.starts_with("# TYPE ")) lines.insert("metric" + line.substr(6));
  });

  std::string path;
  for_each_line(server.get("/openapi.yaml").body, [&](const std::string& line) {
    if (line.starts_with("  /")) path = line.substr(2, line.size() - 3);
    if (line == "    get:" || line == "    post:" || line == "    delete:")
      lines.insert("route " + line.substr(4, line.size() - 5) + " " + path);
  });

  for_each_line(read_file(VOLLEY_SOURCE_DIR "/server/script/volley.lua"),
                [&](const std::string& line) {
                  if (line.starts_with("function "))
                    lines.insert("lua" + line.substr(8, line.find('(') - 8));
                });
  return lines;
}

}  // namespace volley::test
