#include <algorithm>
#include <array>
#include <cmath>

#include "workshop/profile/report/report.h"

namespace hiplab::profile {
namespace {

constexpr double kWidth = 860;
constexpr double kLeft = 80;
constexpr double kRight = 830;
constexpr double kTop = 70;
constexpr double kBottom = 440;
constexpr double kLegendTop = 510;
constexpr double kLineHeight = 20;
// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};

/// A logarithmic axis over whole powers of ten.
struct Axis {
  Axis(const std::vector<double>& values, double from, double to)
      : low(static_cast<int>(std::floor(std::log10(std::ranges::min(values) / 1.3)))),
        high(static_cast<int>(std::ceil(std::log10(std::ranges::max(values) * 1.3)))),
        from(from),
        to(to) {}

  [[nodiscard]] double at(double value) const {
    return from + (to - from) * (std::log10(value) - low) / (high - low);
  }

  int low, high;
  double from, to;
};

struct Point {
  double intensity, speed;
  /// Whether its bytes are those of device memory, or else those of all requests.
  bool filled;
};

/// Without a time, a point lies on the roof: it is the most that the kernel could reach.
std::vector<Point> pointsOf(const Kernel& kernel, const Report& report) {
  std::vector<Point> points;
  for (const bool filled : {false, true}) {
    const Figure intensity = kernel.intensity(filled ? kernel.memoryBytes : kernel.sectorBytes);
    if (!intensity || (!kernel.ns && !report.recording.modelled)) continue;
    const Point point{
        *intensity, kernel.rate(kernel.flops).value_or(report.roof(kernel, *intensity).value_or(0)),
        filled};
    if (std::isnormal(point.intensity) && std::isnormal(point.speed)) points.push_back(point);
  }
  return points;
}

std::string text(double x, double y, std::string_view words, std::string_view attributes = "") {
  return concat("<text x='", x, "' y='", y, "' ", attributes, '>', escapeMarkup(words),
                "</text>\n");
}

std::string line(double x1, double y1, double x2, double y2, std::string_view attributes) {
  return concat("<line x1='", x1, "' y1='", y1, "' x2='", x2, "' y2='", y2, "' ", attributes,
                "/>\n");
}

std::string marker(double x, double y, std::string_view colour, bool filled) {
  return concat("<circle cx='", x, "' cy='", y, "' r='", filled ? 5 : 7, "' stroke='", colour,
                "' stroke-width='2' fill='", filled ? colour : "none", "'/>\n");
}

std::string grid(const Axis& x, const Axis& y) {
  std::string svg;
  for (int power = x.low; power <= x.high; ++power) {
    const double at = x.at(std::pow(10, power));
    svg += line(at, kTop, at, kBottom, "stroke='#ddd'");
    svg += text(at, kBottom + 18, formatNumber(std::pow(10, power), 9), "text-anchor='middle'");
  }
  for (int power = y.low; power <= y.high; ++power) {
    const double at = y.at(std::pow(10, power));
    svg += line(kLeft, at, kRight, at, "stroke='#ddd'");
    svg += text(kLeft - 8, at + 4, withPrefix(std::pow(10, power), ""), "text-anchor='end'");
  }
  return concat(
      svg,
      text((kLeft + kRight) / 2, kBottom + 42, "Arithmetic intensity (FLOP/byte)",
           "text-anchor='middle'"),
      text(-(kTop + kBottom) / 2, 22, "FLOP/s", "text-anchor='middle' transform='rotate(-90)'"));
}

std::string roofs(const Ceilings& ceilings, const Axis& x, const Axis& y) {
  constexpr const char* kStroke = "stroke='#333' stroke-width='2'";
  const double first = std::max(std::pow(10, x.low), std::pow(10, y.low) / ceilings.bandwidth);
  const double peak = std::max({ceilings.fp16, ceilings.fp32, ceilings.fp64});
  const double x1 = x.at(first);
  const double y1 = y.at(first * ceilings.bandwidth);
  const double x2 = x.at(peak / ceilings.bandwidth);
  const double degrees = std::atan2(y.at(peak) - y1, x2 - x1) * 180 / M_PI;
  std::string svg = line(x1, y1, x2, y.at(peak), kStroke);
  svg +=
      text(x2 - 16, y.at(peak) - 12, "memory " + withPrefix(ceilings.bandwidth, "B/s"),
           concat("text-anchor='end' transform='rotate(", degrees, ' ', x2, ' ', y.at(peak), ")'"));
  for (const auto& [precision, rate] :
       {std::pair(Precision::kHalf, ceilings.fp16), std::pair(Precision::kSingle, ceilings.fp32),
        std::pair(Precision::kDouble, ceilings.fp64)}) {
    if (rate == 0) continue;
    svg += line(x.at(rate / ceilings.bandwidth), y.at(rate), kRight, y.at(rate), kStroke);
    svg += text(kRight - 4, y.at(rate) + (precision == Precision::kDouble ? 20 : -10),
                concat(nameOf(precision), ' ', withPrefix(rate, "FLOP/s")), "text-anchor='end'");
  }
  return svg;
}

std::string describe(const Kernel& kernel, const Point& point, const Report& report) {
  const std::string name =
      concat(printable(kernel.name.substr(0, 48)), " (", nameOf(kernel.precision), "): ");
  const std::string speed = withPrefix(point.speed, "FLOP/s");
  const std::string where = concat(" at ", formatNumber(point.intensity, 2), " FLOP/byte");
  if (!kernel.ns) return concat(name, "at most ", speed, where);
  const Figure roof = report.roof(kernel, point.intensity);
  if (!roof) return concat(name, speed, where, "; its roof is not known");
  const double share = 100 * point.speed / *roof;
  return concat(name, speed, where, ", ", formatNumber(share, 0), "% of its roof");
}

}  // namespace

std::string formatRoofline(const Report& report) {
  if (!report.ceilings) return "";
  Ceilings ceilings = *report.ceilings;
  // The high roof of 16 bits would only crowd a plot that has no use for it.
  if (std::ranges::count(report.kernels, Precision::kHalf, &Kernel::precision) == 0) {
    ceilings.fp16 = 0;
  }
  const double peak = std::max(ceilings.fp16, ceilings.fp32);
  const bool modelled = report.recording.modelled;
  std::vector<std::pair<const Kernel*, std::vector<Point>>> plotted;
  std::vector<double> intensities{0.2, ceilings.fp64 / ceilings.bandwidth,
                                  4 * peak / ceilings.bandwidth};
  std::vector<double> speeds{ceilings.bandwidth / 5, ceilings.fp64, peak * 1.2};
  for (const Kernel& kernel : report.kernels) {
    const std::vector<Point> points = pointsOf(kernel, report);
    if (points.empty() || plotted.size() == kColours.size()) continue;
    plotted.emplace_back(&kernel, points);
    for (const Point& point : points) {
      intensities.push_back(point.intensity);
      speeds.push_back(point.speed);
    }
  }
  if (plotted.empty()) return "";

  const Axis x(intensities, kLeft, kRight);
  const Axis y(speeds, kBottom, kTop);
  const double height = kLegendTop + kLineHeight * static_cast<double>(plotted.size() + 1);
  std::string svg =
      concat("<svg xmlns='http://www.w3.org/2000/svg' width='", kWidth, "' height='", height,
             "' viewBox='0 0 ", kWidth, ' ', height,
             "' font-family='sans-serif' font-size='13' fill='#222'>\n",
             "<rect width='100%' height='100%' fill='white'/>\n",
             text(kLeft, 28, "Roofline of " + report.subject, "font-size='18' font-weight='bold'"),
             text(kLeft, 50,
                  concat(modelled ? "Modelled, not timed: each point is an upper bound. " : "",
                         "Ceilings: ", ceilings.name, '.')),
             grid(x, y), roofs(ceilings, x, y));
  for (std::size_t i = 0; i < plotted.size(); ++i) {
    const auto& [kernel, points] = plotted[i];
    for (const Point& point : points) {
      svg += marker(x.at(point.intensity), y.at(point.speed), kColours[i], point.filled);
    }
    const double row = kLegendTop + kLineHeight * static_cast<double>(i + 1);
    svg += marker(kLeft + 6, row - 4, kColours[i], points.back().filled);
    svg += text(kLeft + 22, row, describe(*kernel, points.back(), report));
  }
  return concat(
      svg,
      text(kLeft, kLegendTop,
           modelled ? "Dot: with a perfect cache. Ring: with no cache. A GPU lies between them."
                    : "Dot: by the bytes of device memory. Ring: by the bytes of all requests, "
                      "cached or not.",
           "fill='#555'"),
      "</svg>\n");
}

}  // namespace hiplab::profile
