// Maps at the limits of docs/limits.md, and past them.
#include <numeric>

#include <zlib.h>

#include "protocol/link/crypto.hpp"
#include "tests/limits/capped.hpp"

namespace volley::test {
namespace {

using TileIds = std::vector<std::uint32_t>;

constexpr std::size_t most_tiles_in_layer = 2048 * 2048;

// The ids `times` over, which are never all in memory.
std::string layer_of(TileIds ids, int times = 1) {
  std::vector<std::uint8_t> packed(16 << 20);
  z_stream stream{.next_out = packed.data(), .avail_out = static_cast<uInt>(packed.size())};
  EXPECT_EQ(deflateInit(&stream, Z_BEST_SPEED), Z_OK);
  while (times-- > 0) {
    stream.next_in = reinterpret_cast<Bytef*>(ids.data());
    stream.avail_in = static_cast<uInt>(ids.size() * sizeof ids[0]);
    EXPECT_EQ(deflate(&stream, times > 0 ? Z_NO_FLUSH : Z_FINISH), times > 0 ? Z_OK : Z_STREAM_END);
  }
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return R"(<layer><data encoding="base64" compression="zlib">)" + link::to_base64(packed) +
         "</data></layer>";
}

std::string map_of(const std::string& content, const std::string& side = "2048") {
  return R"(<map orientation="orthogonal" tilewidth="16" tileheight="16" width=")" + side +
         R"(" height=")" + side + "\">" + content + "</map>";
}

std::string tileset_with_shapes(std::size_t shapes) {
  return R"(<tileset tilewidth="16" tileheight="16"><tile id="0"><objectgroup>)" +
         repeated(R"(<object width="16" height="16"/>)", shapes) +
         "</objectgroup></tile></tileset>";
}

class MapLimits : public testing::Test {
 protected:
  [[nodiscard]] std::string check(const std::string& map, const std::string& more = "") const {
    folder.put("map", map);
    folder.put("game.toml", "arena.map = 'map'" + (least_cast + more));
    return run_capped("check", folder.path());
  }

  TemporaryFolder folder;
};

TEST_F(MapLimits, EachCountLoadsAtItsLimitAndIsRefusedPastIt) {
  const auto expect_limit = [this](std::size_t most, const std::string& words, auto map_with) {
    EXPECT_EQ(check(map_with(most)), "0 ") << words;
    expect_refusal(check(map_with(most + 1)), words);
  };
  const auto objects = [](const char* object) {
    return [object](std::size_t count) {
      return map_of("<objectgroup>" + repeated(object, count) + "</objectgroup>");
    };
  };
  folder.put("set", "<tileset/>");
  expect_limit(2048, "1 to 2048 tiles",
               [](std::size_t side) { return map_of("", std::to_string(side)); });
  expect_limit(8192, "more than 8192 rectangles",
               objects(R"(<object class="wall" x="#" y="#" width="1" height="1"/>)"));
  expect_limit(1024, "more than 1024 spawn points", objects(R"(<object class="player"/>)"));
  expect_limit(256, "up to 256 external tilesets", [](std::size_t count) {
    return map_of(repeated(R"(<tileset source="set"/>)", count));
  });
  expect_limit(32, "nested too deeply", [](std::size_t depth) {
    return map_of(repeated("<group>", depth) + repeated("</group>", depth));
  });
  expect_limit(64, "more than 64 collision shapes", [](std::size_t shapes) {
    return map_of(tileset_with_shapes(shapes) + layer_of(TileIds(16, 1)), "4");
  });
  expect_limit(16, "67108864 tiles", [](std::size_t layers) {
    return map_of(repeated(layer_of(TileIds(most_tiles_in_layer)), layers));
  });
}

TEST_F(MapLimits, SmallLayerThatInflatesToAGibibyteIsRefused) {
  expect_refusal(check(map_of(layer_of(TileIds(most_tiles_in_layer), 64), "100")),
                 "is not 10000 tiles");
}

TEST_F(MapLimits, SmallMapThatStandsForEndlessWorkIsRefused) {
  const std::string full = layer_of(TileIds(most_tiles_in_layer, 1));
  expect_refusal(check(map_of(tileset_with_shapes(64) + repeated(full, 16))), "67108864 tiles");
  expect_refusal(check(map_of("<tileset/>" + repeated(full, 4)),
                       repeated("levels.l#.arena.map = 'map'\n", 64)),
                 "67108864 tiles");

  TileIds different(most_tiles_in_layer);
  std::iota(different.begin(), different.end(), 1);
  expect_refusal(check(map_of(R"(<tileset tilecount="9999999"/>)" + layer_of(different))),
                 "more than 131072 different tiles");
}

TEST_F(MapLimits, TooManyPartsAreRefusedBeforeTheyAreParsed) {
  const std::string words = "1000000 elements and attributes";
  expect_refusal(check(map_of(repeated("<a/>", 4'000'000))), words);
  expect_refusal(check(R"({"a": [)" + repeated("{},", 5'000'000) + "{}]}"), words);
  folder.put("set", "<tileset>" + repeated("<a/>", 900'000) + "</tileset>");
  expect_refusal(check(map_of(repeated(R"(<tileset source="set"/>)", 16))), words);
}

TEST_F(MapLimits, FilesCountEachTimeThatTheyAreRead) {
  const std::string map = map_of(repeated(R"(<tileset source="set"/>)", 256));
  folder.put("set", "<tileset>" + std::string(15 << 20, 'x') + "</tileset>");
  expect_refusal(check(map), "of 64 MiB together");
  folder.put("set", "<tileset/>");
  expect_refusal(check(map, repeated("levels.l#.arena.map = 'map'\n", 16)), "may read 4096 files");
}

TEST_F(MapLimits, HugeOrDeepFileIsRefused) {
  expect_refusal(check(std::string((16 << 20) + 1, ' ')), "larger than the limit of 16 MiB");
  expect_refusal(check(repeated("<a>", 400'000) + repeated("</a>", 400'000)), "nested too deeply");
  expect_refusal(check(repeated(R"({"a":)", 400'000)), "too deep");
}

TEST_F(MapLimits, LongWordIsNotCopiedForEachUse) {
  const std::string word(4 << 20, 'w');
  expect_refusal(check("{\"" + word + "\": [" + repeated("{},", 100'000) + "{}]}"),
                 "not a Tiled map");
  EXPECT_EQ(
      check(map_of(R"(<tileset><tile id="0" class=")" + word + R"("/></tileset><objectgroup>)" +
                   repeated(R"(<object gid="1"/>)", 100'000) + "</objectgroup>")),
      "0 ");
}

TEST_F(MapLimits, LargestLayerLoadsAsJson) {
  EXPECT_EQ(check(R"({"type": "map", "orientation": "orthogonal", "width": 2048, "height": 2048,
    "tilewidth": 16, "tileheight": 16, "tilesets": [{}], "layers": [{"type": "tilelayer",
    "name": "walls", "data": [)" +
                  repeated("0, ", most_tiles_in_layer - 1) + "1]}]}"),
            "0 ");
}

TEST_F(MapLimits, EveryWaveMayUseEverySpawnPoint) {
  const std::string points = repeated(R"(<object class="enemy" name="#" x="#" y="9"/>)", 1024);
  EXPECT_EQ(check(map_of("<objectgroup>" + points + "</objectgroup>"),
                  repeated("[[waves]]\nenemies.imp = 1\n", 4096)),
            "0 ");
}

}  // namespace
}  // namespace volley::test
