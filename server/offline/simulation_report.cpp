#include "server/offline/simulation_report.hpp"

#include <numeric>
#include <sstream>

#include <boost/algorithm/string/trim.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include "server/advice/json.hpp"
#include "server/content/game_file.hpp"
#include "server/script/traceback.hpp"

namespace volley::offline {
namespace {

namespace json = boost::json;

constexpr std::size_t functions_shown = 5;

struct Spread {
  double mean = 0;
  double p99 = 0;
  double most = 0;
};

Spread spread_of(std::vector<std::uint32_t> values, double unit) {
  if (values.empty()) return {};
  std::ranges::sort(values);
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  return {sum / static_cast<double>(values.size()) / unit,
          values[(values.size() - 1) * 99 / 100] / unit, values.back() / unit};
}

double seconds_played(const content::Game& game, const Run& run) {
  return static_cast<double>(run.ticks) / game.tick_rate;
}

double speed_of(const content::Game& game, const Run& run) {
  return seconds_played(game, run) / run.real_time.count();
}

struct FunctionCost {
  std::string place;
  std::string first_line;
  double nanoseconds = 0;  // In a mean tick.
};

std::string line_at(const content::Game& game, const std::string& place) {
  const std::size_t colon = place.rfind(':');
  const auto source = game.scripts->sources.find(place.substr(0, colon));
  if (source == game.scripts->sources.end()) return {};
  std::istringstream lines(source->second);
  std::string line;
  for (int number = std::stoi(place.substr(colon + 1)); number > 0; --number)
    std::getline(lines, line);
  return script::printable(boost::trim_copy(line).substr(0, 60));
}

// The dearest first.
std::vector<FunctionCost> dearest_functions(const content::Game& game, const Run& run) {
  std::vector<FunctionCost> costs;
  for (const auto& [place, time] : run.profile) {
    if (!place.empty())
      costs.push_back(
          {.place = place,
           .nanoseconds = static_cast<double>(time.count()) / static_cast<double>(run.ticks)});
  }
  std::ranges::sort(costs, std::greater(), [](const FunctionCost& cost) {
    return std::tie(cost.nanoseconds, cost.place);
  });
  costs.resize(std::min(costs.size(), functions_shown));
  for (FunctionCost& cost : costs) cost.first_line = line_at(game, cost.place);
  return costs;
}

std::string describe_pools(const Run& run) {
  constexpr std::string_view row = "{:<26} {:>7} {:>9}  {}\n";
  std::string text = fmt::format(row, "Pool", "Peak", "Refused", "Verdict");
  std::size_t idle = 0;
  for (const PoolFinding& pool : run.pools) {
    const bool is_idle = pool.worst.verdict == advice::Verdict::idle;
    idle += is_idle ? 1 : 0;
    if (!is_idle)
      text += fmt::format(row, pool.name, pool.peak, pool.refused, name_of(pool.worst.verdict));
  }
  return idle > 0 ? text + fmt::format("and {} idle\n", idle) : text;
}

std::string describe_costs(const content::Game& game, const Run& run) {
  const Spread ticks = spread_of(run.tick_nanoseconds, 1000);
  std::string text = fmt::format(
      "A tick takes {:.1f} µs; 1 in 100 takes over {:.1f}, and the longest took {:.0f}.\n",
      ticks.mean, ticks.p99, ticks.most);
  for (const auto& [place, first_line, nanoseconds] : dearest_functions(game, run))
    text += fmt::format("{:>9.2f} µs  {:<20} {}\n", nanoseconds / 1000, place, first_line);
  const Spread bytes = spread_of(run.client_bytes, 1);
  text += fmt::format("A client gets {:.0f} bytes a second, and {:.0f} in its busiest.\n",
                      bytes.mean, bytes.most);
  if (run.deferred_records > 0)
    text += fmt::format("Its budget held back records {} times; see [network].\n",
                        run.deferred_records);
  return text;
}

std::string describe_advice(const content::Game& game, const Simulation& simulation) {
  std::string text;
  content::KeyPath table;
  for (const auto& [path, value] : simulation.advice) {
    if (const content::KeyPath own(path.begin(), path.end() - 1); own != table) {
      table = own;
      const bool is_in_list = std::holds_alternative<std::size_t>(table.back());
      const std::string header =
          is_in_list ? "[[" + content::to_string({table.begin(), table.end() - 1}) + "]]"
                     : "[" + content::to_string(table) + "]";
      const auto where = content::where_is_table(game.files->main, table);
      text += fmt::format("\n{}    # {}\n", header, where ? "at " + *where : "a new table");
    }
    const auto& key = std::get<std::string>(path.back());
    const bool is_rule = key == "lifetime" || key == "until_cleared";
    text += fmt::format("{} = {}{}\n", key, content::to_string(value),
                        is_rule ? "    # This changes how the game plays." : "");
  }
  const bool is_enough = simulation.left_unhealthy.empty() && !simulation.failure_with_advice;
  if (text.empty() && is_enough) return "Every pool is healthy or idle.\n";
  if (!text.empty()) {
    text.insert(0, fmt::format("These lines {}. Set each key in the table that is named:\n",
                               is_enough ? "make every pool healthy" : "help"));
  }
  for (const PoolFinding& pool : simulation.left_unhealthy)
    text += fmt::format("\n# {} is still {}: {}\n", pool.name, name_of(pool.worst.verdict),
                        pool.remedy.words);
  if (const auto& failure = simulation.failure_with_advice)
    text += fmt::format("\n# With them, the script fails: {}\n",
                        failure->substr(0, failure->find('\n')));
  return text;
}

// Boost.JSON would write 150.5 as 1.505E2.
std::int64_t whole(double number) { return std::llround(number); }

}  // namespace

std::string describe_failure(const content::Game& game, const SimulationOptions& options,
                             const Run& run) {
  return fmt::format("the script failed after {:.1f} of {} seconds, in the match with seed {}:\n{}",
                     seconds_played(game, run), options.seconds, options.seed + run.matches - 1,
                     run.failure.value_or(""));
}

std::string as_text(const content::Game& game, const SimulationOptions& options,
                    const Simulation& simulation) {
  const Run& run = simulation.run;
  std::string text =
      fmt::format("{}: {} seconds with {} bot{} and seed {}, at {:.0f} times real time\n",
                  game.name, options.seconds, options.bots, options.bots == 1 ? "" : "s",
                  options.seed, speed_of(game, run));
  if (!run.results.empty())
    text += fmt::format("{} of {} matches came to a result, which --json lists\n",
                        run.results.size(), run.matches);
  return text + "\n" + describe_pools(run) + "\n" + describe_costs(game, run) + "\n" +
         describe_advice(game, simulation);
}

std::string as_json(const content::Game& game, const SimulationOptions& options,
                    const Simulation& simulation) {
  const Run& run = simulation.run;
  json::object all{{"game", game.name},
                   {"bots", options.bots},
                   {"seconds", options.seconds},
                   {"seed", options.seed}};
  if (run.failure) {
    all["error"] = describe_failure(game, options, run);
    return json::serialize(all) + "\n";
  }
  all["speed"] = whole(speed_of(game, run));
  all["matches"] = run.matches;
  json::array& results = all["results"].emplace_array();
  for (const std::string& result : run.results) results.push_back(json::parse(result));
  all["warnings"] = json::array(run.warnings.begin(), run.warnings.end());
  json::object& pools = all["pools"].emplace_object();
  for (const PoolFinding& pool : run.pools) {
    pools[pool.name] = {{"peak", pool.peak},
                        {"refused", pool.refused},
                        {"verdict", name_of(pool.worst.verdict)},
                        {"advice", pool.remedy.words}};
  }
  const Spread ticks = spread_of(run.tick_nanoseconds, 1);
  all["tick_nanoseconds"] = {
      {"mean", whole(ticks.mean)}, {"p99", whole(ticks.p99)}, {"max", whole(ticks.most)}};
  json::array& functions = all["functions"].emplace_array();
  for (const FunctionCost& cost : dearest_functions(game, run))
    functions.push_back({{"place", cost.place}, {"nanoseconds_per_tick", whole(cost.nanoseconds)}});
  const Spread bytes = spread_of(run.client_bytes, 1);
  all["client_bytes_per_second"] = {{"mean", whole(bytes.mean)}, {"max", whole(bytes.most)}};
  all["deferred_records"] = run.deferred_records;
  all["advice"] = advice::to_json(simulation.advice);
  json::array& left = all["left_unhealthy"].emplace_array();
  for (const PoolFinding& pool : simulation.left_unhealthy) left.emplace_back(pool.name);
  if (simulation.failure_with_advice) all["error_with_advice"] = *simulation.failure_with_advice;
  return json::serialize(all) + "\n";
}

}  // namespace volley::offline
