// Reads the exercises' manifests, in the order of the course.
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";

import { readText } from "./tools.mjs";

export const partTitles = {
  1: "First kernels",
  2: "Porting",
  3: "Debugging",
  4: "Speed",
  5: "Clusters and profiling",
  6: "PyTorch",
  7: "Working alone",
};

function readExercise(folder) {
  const name = path.basename(folder);
  const file = path.join(folder, "exercise.json");
  try {
    const manifest = JSON.parse(readText(file));
    const number = Number(name.split("-")[0]);
    return { order: Number.isNaN(number) ? Infinity : number, ...manifest, name, folder };
  } catch (error) {
    throw new Error(`${file}: ${error.message}`);
  }
}

export function readCourse(folder) {
  return readdirSync(folder)
    .sort()
    .map((name) => path.join(folder, name))
    .filter((own) => existsSync(path.join(own, "exercise.json")))
    .map(readExercise)
    .sort((a, b) => a.order - b.order);
}
