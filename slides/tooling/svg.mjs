// What the plots of the slides share.
export const WIDTH = 1120;

export const text = (x, y, words, style = "") => `<text x="${x}" y="${y}" ${style}>${words}</text>`;

export const drawing = (height, parts) =>
  `<svg viewBox="0 0 ${WIDTH} ${height}" font-size="24" fill="#1c2430">${parts.join("")}</svg>`;
