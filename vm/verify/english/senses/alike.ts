/** Words that stand for each other before the head of a relation's name: a top speed is a maximum one. */
export const ALIKE: readonly (readonly string[])[] = ["maximum max top"].map((group) => group.split(" "));
