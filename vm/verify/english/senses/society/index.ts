import type { Sense } from "../notation.ts";
import { ATHLETES } from "./athletes.ts";
import { BUSINESS } from "./business.ts";
import { EVENTS } from "./events.ts";
import { FAMILY } from "./family.ts";
import { HEALTH } from "./health.ts";
import { LEARNING } from "./learning.ts";
import { CREWS, MILITARY } from "./military.ts";
import { NATIONS, RELIGION } from "./nations.ts";
import { OFFICE } from "./office.ts";
import { PARTIES } from "./parties.ts";
import { NAMES, PEOPLE } from "./people.ts";
import { PLACES } from "./places.ts";
import { LAW, POLITICS } from "./politics.ts";
import { PREMISES } from "./premises.ts";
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
  PARTIES,
  ATHLETES,
  EVENTS,
  HEALTH,
  PREMISES,
].flat();
