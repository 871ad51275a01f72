import { eachOf, type Sense, whenAny } from "../notation.ts";

const KIN = { holder: "person", value: "person" };
const RELATED = "relative <relative <relate:to relate:to";
const MARRIED = "<marry:,to marry:,to <wed:,to wed:,to <marriage:to,with";

/** Kinship. Only marriage and the ties of equals hold both ways. */
export const FAMILY: readonly Sense[] = [
  {
    same: "spouse <spouse <marry:,to",
    given: `${MARRIED} <spouse:to spouse:to`,
    implied: "wife husband <wife <husband partner <partner <tie+knot: tie+knot:",
    ...KIN,
  },
  { same: "wife", implied: `${MARRIED} spouse <spouse <husband partner`, holder: "person", value: "person woman" },
  { same: "husband", implied: `${MARRIED} spouse <spouse <wife partner`, holder: "person", value: "person man" },
  { same: "consort", implied: `${MARRIED} spouse <spouse`, ...KIN },
  { same: "widow", ...KIN, earlier: `${MARRIED} wife spouse` },
  {
    same: "partner <partner <partner:with,to",
    given: "partner:with,to <partnership:with partnership:with <team+up:with team+up:with",
    implied: "<work:with work:with <collaborate:with collaborate:with <cooperate:with",
  },
  { same: "domestic+partner unmarried+partner life+partner", implied: "partner <partner <relationship:with", ...KIN },
  { same: "fiance fiancee <engage:to", given: "engage:to", ...KIN },
  { same: "<divorce:,from", given: "divorce:,from", ...KIN, earlier: `${MARRIED} spouse <spouse` },
  { same: "child offspring kid", given: "<parent", implied: `${RELATED} descendant <ancestor :OWNER` },
  { same: "son", implied: `child <parent ${RELATED} descendant`, holder: "person parent", value: "person man child" },
  {
    same: "daughter",
    implied: `child <parent ${RELATED} descendant`,
    holder: "person parent",
    value: "person woman child",
  },
  { same: "parent", given: "<child", implied: "<born:to <offspring <subsidiary <descend:from" },
  ...whenAny("person", { same: "parent", implied: `<son <daughter ${RELATED}` }),
  ...whenAny("person", { same: "child", implied: "son daughter <father <mother <father:" }),
  {
    same: "father dad",
    given: "father:",
    implied: `parent <child <son <daughter <born:to ${RELATED} <descend:from <descendant`,
    holder: "person",
    value: "person man parent",
  },
  {
    same: "mother mom mum",
    given: "give+birth:to give+birth:",
    implied: `parent <child <son <daughter <born:to ${RELATED} <descend:from <descendant`,
    holder: "person",
    value: "person woman parent",
  },
  { same: "sibling <sibling", implied: `brother sister <brother <sister ${RELATED}`, ...KIN },
  { same: "brother", implied: `sibling <sibling ${RELATED}` },
  { same: "sister", implied: "sibling <sibling" },
  { same: "twin <twin", implied: "sibling <sibling" },
  { same: "grandparent", given: "<grandchild", implied: `<grandson <granddaughter ancestor ${RELATED}`, ...KIN },
  ...eachOf("grandfather grandmother", {
    implied: `grandparent <grandchild <grandson <granddaughter ancestor <descend:from ${RELATED}`,
    ...KIN,
  }),
  { same: "grandchild grandchildren", given: "<grandparent", implied: `descendant ${RELATED}`, ...KIN },
  ...eachOf("grandson granddaughter", { implied: `grandchild <grandparent descendant ${RELATED}`, ...KIN }),
  ...eachOf("uncle aunt", { implied: `<nephew <niece ${RELATED}`, ...KIN }),
  ...eachOf("nephew niece", { implied: `<uncle <aunt ${RELATED}`, ...KIN }),
  { same: "cousin <cousin", implied: RELATED, ...KIN },
  ...eachOf("stepfather stepmother", { implied: "stepparent <stepchild <stepson <stepdaughter", ...KIN }),
  ...eachOf("godfather godmother godparent", { implied: "godparent <godchild <godson <goddaughter", ...KIN }),
  { same: "ancestor forebear <descend:from", given: "<descendant descendant:from" },
  { same: "descendant", given: "<ancestor descend:from" },
  { same: "relative <relative kin family+member", given: "<relate:to relate:to", implied: "relation <relation family" },
  { same: "heir", given: "heir:to" },
];
