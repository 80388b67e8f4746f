// Bar charts of the figures that bench/kernels/speed.py measured.
import { drawing, text, WIDTH } from "./svg.mjs";

const LEFT = 250;
const LONGEST = 640;

function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const grouped = (value) => Math.round(value).toLocaleString("en-US");

/** `bars` maps a label to a program and a kernel of the results. */
function chart(json, bars, sizeOf) {
  const results = JSON.parse(json);
  const rows = Object.entries(bars).map(([label, [program, kernel = program]]) => {
    const row = results.rows.find(
      (r) => r.program === program && r.kernel === kernel && r.source === "hip",
    );
    if (!row) throw new Error(`it has no rate for ${program}`);
    return { label, rate: median(row.rates), peak: row.peak, unit: row.unit };
  });
  const { peak, unit } = rows[0];
  const scale = LONGEST / Math.max(peak, ...rows.map((row) => row.rate));
  const bottom = 50 + 80 * rows.length;
  const peakX = LEFT + scale * peak;
  const drawn = rows.map(({ label, rate }, i) => {
    const y = 56 + 80 * i;
    return (
      text(LEFT - 16, y + 36, label, 'text-anchor="end"') +
      `<rect x="${LEFT}" y="${y}" width="${scale * rate}" height="56" fill="#1f62b3"/>` +
      text(WIDTH - 4, y + 36, `${grouped(rate)} ${unit}`, 'text-anchor="end" font-weight="700"')
    );
  });
  const device = results.device.split(",")[0];
  const caption = `Measured on an ${device}: HIP sources, ${sizeOf(results.sizes)}.`;
  const peakLabel = `${unit === "GB/s" ? "peak" : "vector peak"}: ${grouped(peak)}`;
  return drawing(bottom + 50, [
    ...drawn,
    `<path d="M${peakX} 40V${bottom}" stroke="#c4570f" stroke-width="3" stroke-dasharray="8 6"/>`,
    text(peakX, 28, peakLabel, 'text-anchor="middle" fill="#b04c0a"'),
    text(LEFT, bottom + 36, caption, 'font-size="18" fill="#566070"'),
  ]);
}

const each = (names, bar) => Object.fromEntries(names.map((name) => [name, bar(name)]));

export const plots = {
  stream: (json) =>
    chart(
      json,
      each(["Copy", "Scale", "Add", "Triad"], (kernel) => ["stream", kernel]),
      (sizes) => `arrays of ${grouped(sizes.doubles)} doubles`,
    ),
  nbody: (json) =>
    chart(
      json,
      {
        "array of structs": ["nbody_naive", "nbody"],
        "struct of arrays": ["nbody_soa", "nbody"],
        tiled: ["nbody_tiled", "nbody"],
        tuned: ["nbody_tuned", "nbody"],
      },
      (sizes) => `${grouped(sizes.bodies)} bodies`,
    ),
  dgemm: (json) =>
    chart(
      json,
      {
        naive: ["dgemm_naive"],
        "shared tiles": ["dgemm_tiled"],
        "register tiles": ["dgemm_tuned"],
        "vendor's BLAS": ["dgemm_blas"],
      },
      (sizes) => `matrices of ${sizes.matrix} by ${sizes.matrix}`,
    ),
};
