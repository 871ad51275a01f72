/** Adjectives of comparison: the measures that each may mean, and whether it says "more". */
export const COMPARATIVES: ReadonlyMap<string, { readonly measures: readonly string[]; readonly more: boolean }> =
  new Map(
    [
      ["more larger bigger greater", "less fewer smaller", ""],
      ["higher", "lower", "high"],
      ["longer", "shorter", "long"],
      ["taller", "", "tall"],
      ["wider", "narrower", "wide"],
      ["deeper", "shallower", "deep"],
      ["heavier", "lighter", "heavy"],
      ["faster", "slower", "fast"],
      ["dearer pricier costlier", "cheaper", "price"],
      ["hotter warmer", "colder cooler", "hot"],
      ["later after", "earlier before", ""],
      ["older", "younger", "age"],
    ].flatMap(([up, down, measure]) =>
      [up, down].flatMap((words) =>
        words
          .split(" ")
          .filter(Boolean)
          .map((word) => [word, { measures: measure ? [measure] : [], more: words === up }] as const),
      ),
    ),
  );
