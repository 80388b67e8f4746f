#pragma once

#include "workshop/classroom/board.h"

namespace hiplab {

/// A size in characters. Zero means no limit.
struct Window {
  std::size_t columns = 0;
  std::size_t rows = 0;
};

/// Lists that do not fit the window are cut short. Without a limit, every attendee is listed.
std::string boardText(const Board& board, Window window);
std::string boardJson(const Board& board);
/// A page that loads itself again every few seconds if it `isLive`.
std::string boardHtml(const Board& board, bool isLive);

}  // namespace hiplab
