// Draws recorded profiles large enough for a slide. The figures are those of `hiplab profile`.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { drawing, text } from "./svg.mjs";
import { findHiplab, readText } from "./tools.mjs";

const [BLUE, ORANGE, GREEN, GREY] = ["#1f62b3", "#c4570f", "#2a7d4f", "#566070"];

function summaryOf(file) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "profile-"));
  try {
    const words = ["profile", "--from", file, "-o", scratch, "--json"];
    return JSON.parse(execFileSync(findHiplab(), words));
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

const line = (points, style) => `<path d="M${points.join("L")}" fill="none" ${style}/>`;

export function roofline(file) {
  const { kernels, ceilings } = summaryOf(file);
  const [bandwidth, peak] = [ceilings.bytes_per_second, ceilings.fp32_per_second];
  const x = (intensity) => 130 + 240 * (Math.log10(intensity) + 1);
  const y = (rate) => 400 - 120 * (Math.log10(rate) - 11 + 0.6) / 1.2;
  const grid = 'stroke="#d5dae1"';
  const parts = [
    ...[0.1, 1, 10, 100, 1000].flatMap((at) => [
      line([[x(at), 20], [x(at), 400]], grid),
      text(x(at), 428, at, 'text-anchor="middle"'),
    ]),
    ...[0.1, 1, 10, 100].flatMap((at) => [
      line([[130, y(at * 1e12)], [1090, y(at * 1e12)]], grid),
      text(120, y(at * 1e12) + 8, at, 'text-anchor="end"'),
    ]),
    text(610, 462, "operations for each byte of memory", 'text-anchor="middle"'),
    text(0, 100, "TFLOP/s"),
    line(
      [0.1, peak / bandwidth, 1000].map((at) => [x(at), y(Math.min(peak, at * bandwidth))]),
      'stroke="#1c2430" stroke-width="4"',
    ),
  ];
  kernels.forEach(({ name, flops, calls, total_ns: ns, memory_bytes: bytes }, i) => {
    const [rate, colour] = [(1e9 * flops * calls) / ns, [ORANGE, GREEN, BLUE][i % 3]];
    const [across, up] = [x(flops / bytes), y(rate)];
    const share = Math.round((100 * rate) / Math.min(peak, (bandwidth * flops) / bytes));
    parts.push(
      `<circle cx="${across}" cy="${up}" r="10" fill="${colour}"/>`,
      text(across + 16, up + (rate > peak / 2 ? 32 : 12), `${name}: ${share}% of its roof`, `fill="${colour}"`),
    );
  });
  return drawing(470, parts);
}

/** The host's calls above the GPU's work, from one copy to the device until the next. */
export function trace(file) {
  const events = JSON.parse(readText(file)).traceEvents.filter(({ ph }) => ph === "X");
  const [, from, to] = events.filter(({ name }) => name.includes("HtoD")).map(({ ts }) => ts - 20);
  const x = (time) => 130 + (980 * (time - from)) / (to - from);
  const rows = { cuda_runtime: ["host", GREY], gpu_memcpy: ["copies", ORANGE], kernel: ["kernels", BLUE] };
  const parts = Object.entries(rows).flatMap(([category, [title, colour]], row) => {
    const top = 10 + 80 * row;
    const own = events.filter(({ cat, ts }) => cat === category && from <= ts && ts < to);
    const bars = own.map(({ name, ts, dur }) => {
      const width = Math.max(2, x(ts + dur) - x(ts) - 1);
      const label = name.replace(/ ?\(.*/, "");
      const bar = `<rect x="${x(ts)}" y="${top}" width="${width}" height="56" fill="${colour}"/>`;
      if (width > 14 * label.length) return bar + text(x(ts) + 8, top + 36, label, 'fill="#fff"');
      if (category !== "kernel") return bar;
      return bar + text(x(ts) + width / 2, top + 84, label, 'text-anchor="middle"');
    });
    return [text(115, top + 36, title, 'text-anchor="end"'), ...bars];
  });
  parts.push(line([[130, 280], [1110, 280]], `stroke="${GREY}" stroke-width="2"`));
  for (let ms = 0; 1000 * ms < to - from - 500; ms += 2) {
    parts.push(text(x(from + 1000 * ms), 310, `${ms} ms`, 'text-anchor="middle" font-size="20"'));
  }
  return drawing(320, parts);
}
