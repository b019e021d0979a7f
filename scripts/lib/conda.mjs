import { attempt, which } from "./shell.mjs";

/** Installs conda-forge packages into a folder. @param {string} dir @param {string[]} packages @returns {boolean} */
export function installFromConda(dir, packages) {
  const conda = ["micromamba", "mamba", "conda"].map(which).find(Boolean);
  return conda !== undefined && attempt(conda, ["create", "-y", "-q", "-p", dir, "-c", "conda-forge", ...packages]);
}
