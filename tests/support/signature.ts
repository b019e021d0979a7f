/** Two strokes that pass for a name. */
export const STROKES = [
  [
    [60, 200],
    [140, 80],
    [220, 220],
    [300, 90],
  ],
  [
    [340, 160],
    [520, 150],
  ],
];
