/** Random choices that are the same for the same seed. */
export function randomFrom(seed) {
  let state = Math.imul(seed, 2654435761);
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 2246822519) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + Math.floor(random() * (high - low + 1));
  return { random, between, oneOf: (list) => list[between(0, list.length - 1)] };
}
