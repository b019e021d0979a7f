// The manual is whole: both languages have the same guide, and nothing that a page points to is missing.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const PAGES = ["README.md", "CHANGELOG.md", ...filesIn("docs").filter((path) => path.endsWith(".md"))];

const withoutCodeBlocks = (page) => readFileSync(page, "utf8").replaceAll(/^```.*?^```/gms, "");
const headingsOf = (page) => [...withoutCodeBlocks(page).matchAll(/^(#+) (.*)$/gm)];

/** A heading's anchor, as GitHub makes it. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/** The files of this repository that a page links to or shows. */
function linksOf(page) {
  const text = withoutCodeBlocks(page).replaceAll(/`.*?`/g, "");
  return [...text.matchAll(/(?:\]\(|<img src=")([^)"]+)/g)]
    .map((match) => match[1])
    .filter((address) => !address.includes("://"))
    .map((address) => {
      const [path, anchor] = address.split("#");
      return { page, file: path ? join(dirname(page), path) : page, anchor };
    });
}

function resolves({ file, anchor }) {
  if (!existsSync(file)) return false;
  return !anchor || headingsOf(file).some((heading) => anchorOf(heading[2]) === anchor);
}

test("the Chinese guide has the pages of the English one, with the same sections", () => {
  const outline = (folder) =>
    readdirSync(folder)
      .filter((name) => name !== "README.md")
      .map((name) => ({ name, levels: headingsOf(join(folder, name)).map((heading) => heading[1]) }));
  expect(outline("docs/zh")).toEqual(outline("docs/guide"));
});

test("every link, anchor and picture resolves", () => {
  expect(PAGES.flatMap(linksOf).filter((link) => !resolves(link))).toEqual([]);
});

test("every page and picture is linked to", () => {
  const linked = new Set(PAGES.flatMap(linksOf).map((link) => link.file));
  const files = filesIn("docs").filter((path) => /\.(md|png)$/.test(path));
  expect(files.filter((path) => !linked.has(path))).toEqual([]);
});
