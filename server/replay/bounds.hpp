// Refuses records that no server writes, and that would cost far more than their size to use.
#pragma once

#include "server/replay/records.hpp"
#include "server/replay/steps.hpp"

namespace volley::replay {

// Each checks the record that the reader returned last, and throws BadReplay.
void check_bounds(const stored::Header& header, const RecordReader& reader);
void check_bounds(const stored::Chunk& chunk, const RecordReader& reader);

}  // namespace volley::replay
