// A seeded source of chance, for tests of random play.

/** Gives whole numbers below a bound. */
export function generator(seed) {
  let state = seed * 7919;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}
