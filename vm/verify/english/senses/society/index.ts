import type { Sense } from "../notation.ts";
import { BUSINESS } from "./business.ts";
import { FAMILY } from "./family.ts";
import { LEARNING } from "./learning.ts";
import { CREWS, MILITARY } from "./military.ts";
import { NATIONS, RELIGION } from "./nations.ts";
import { OFFICE } from "./office.ts";
import { NAMES, PEOPLE } from "./people.ts";
import { PLACES } from "./places.ts";
import { LAW, POLITICS } from "./politics.ts";
import { SPORT } from "./sport.ts";
import { WATERS } from "./waters.ts";

export const SOCIETY: readonly Sense[] = [
  PEOPLE,
  NAMES,
  FAMILY,
  PLACES,
  WATERS,
  NATIONS,
  RELIGION,
  POLITICS,
  LAW,
  MILITARY,
  CREWS,
  SPORT,
  LEARNING,
  BUSINESS,
  OFFICE,
].flat();
