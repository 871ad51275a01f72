import type { Sense } from "../notation.ts";
import { CODES } from "./codes.ts";
import { COMMERCE } from "./commerce.ts";
import { FOOD } from "./food.ts";
import { GENERAL } from "./general.ts";
import { MAKING } from "./making.ts";
import { MEDIA } from "./media.ts";
import { MUSIC } from "./music.ts";
import { NATURE } from "./nature.ts";
import { PRINT } from "./print.ts";
import { SCIENCE } from "./science.ts";
import { SCREEN } from "./screen.ts";
import { STRUCTURES } from "./structures.ts";
import { TRANSPORT } from "./transport.ts";
import { WAYS } from "./ways.ts";

export const THINGS: readonly Sense[] = [
  ...GENERAL,
  ...CODES,
  ...MAKING,
  ...PRINT,
  ...MUSIC,
  ...SCREEN,
  ...NATURE,
  ...WAYS,
  ...MEDIA,
  ...STRUCTURES,
  ...TRANSPORT,
  ...FOOD,
  ...SCIENCE,
  ...COMMERCE,
];
