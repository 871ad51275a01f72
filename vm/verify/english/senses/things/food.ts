import { eachOf, IS, type Sense } from "../notation.ts";
import { FALLS_UNDER, HAS, KIND_OF } from "./common.ts";

const MADE_WITH = `<contain: <include: <make:with,from,of <make+out:of <make+up:of <prepare:with,from <cook:with <use:
  use:in,for go:in,into`;
const IN_RECIPE = `${MADE_WITH} :in,OWNER <:with,COMPOUND <require: <need: <call:for <feature: <consist:of <compose:of
  <comprise: <incorporate: <involve: <take: <base:on <bake:with <create:with,from <flavor:with <mix:
  <combine: add:to
  put:in include:in contain:in need:for,in require:for,in part:of component element constituent present:in
  feature:in appear:in`;

/** Food and drink. */
export const FOOD: readonly Sense[] = [
  {
    same: "ingredient",
    given: MADE_WITH,
    implied: `${IN_RECIPE} <rely:on <depend:on <blend:`,
    along: "recipe preparation thing cooking making",
    holder: "recipe",
    value: "ingredient",
  },
  {
    same: "main+ingredient key+ingredient primary+ingredient principal+ingredient chief+ingredient",
    refines: true,
    implied: `${IN_RECIPE} base basis form+base: form+basis:`,
    along: "mainly mostly primarily chiefly largely important essential core basic",
  },
  ...eachOf("country region origin country+origin place+origin location", {
    when: "recipe",
    implied: `<come:from <originate:in,from <hail:from <:from,in,of,COMPOUND <eat:in <serve:in <make:in <cook:in
      <prepare:in <enjoy:in <consume:in <traditional:in,to,of <typical:of,in <native:to
      <specialty:of,in,from <speciality:of,in,from <delicacy:of,in,from <associate:with <belong:to <know:in
      <local:to eat: enjoy: home:to,of origin country+origin <root:in <invent:in <create:in birthplace`,
    along: "traditional traditionally typically originally cuisine local people regional",
  }),
  {
    same: "course meal+course meal+type dish+type",
    given: `${IS} <serve:for,at <eat:as,for`,
    implied: `${KIND_OF} ${FALLS_UNDER} <enjoy:as,for <consume:as <make:as,for <:for <eat:at <serve:during
      <offer:as,for <take:as,for <present:as <suitable:as,for <suit:for <good:for,as`,
    along: "meal dish usually typically",
  },
  {
    same: "cuisine",
    given: `${IS} <belong:to <part:of`,
    implied: "<serve: <offer: <specialize:in <:from,in <come:from food cooking <cook: <prepare: <dish:of,in",
    along: "food cooking dish fare",
  },
  {
    same: "variation dish+variation",
    given: "variant version variety",
    implied: "form:of type:of kind:of alternative <vary:with take:on twist:on spin:on adaptation",
    along: "recipe",
  },
  { same: "dish+variation", holder: "dish food recipe" },
  {
    same: "variation",
    when: "recipe",
    implied: "<make:with <use: <include: <contain: use:in <vary:with,by <vary+use:",
    along: "sometimes",
  },
  {
    same: "serving+temperature",
    given: "<serve:as,at <eat:as,at",
    implied: `${IS} <enjoy:as temperature`,
    along: "usually typically best",
    holder: "dish food",
  },
  {
    same: "<serve:with accompaniment side+dish",
    given: "<serve:alongside accompany: <eat:with <accompany:with",
    implied: "<come:with <go:with <pair:with <enjoy:with",
  },
  {
    same: "<pair:with pairing",
    given: "<go:with <match:",
    implied: "<serve:with complement: <complement:",
    along: "well",
  },
  { same: "garnish <garnish:with", given: "<decorate:with", implied: "<top:with <serve:with <finish:with" },
  { same: "topping <top:with", implied: `${HAS} <cover:with,in :on` },
  { same: "filling <fill:with stuffing <stuff:with", implied: `${HAS} <contain: :in,inside` },
  { same: "seasoning spice <season:with <spice:with", given: "<flavor:with", implied: `${HAS} <contain: <use:` },
  { same: "flavor flavour taste", given: "<taste:of,like,as <taste: <flavor:with", implied: `${IS} <come:in :OWNER` },
  { same: "aroma scent smell fragrance", given: "<smell:of,like", implied: ":OWNER" },
  { same: "texture", implied: IS },
  {
    same: "cooking+method preparation+method preparation",
    given: "<cook:by,as <prepare:by,as cook: prepare:",
    implied: `${IS} make:`,
  },
  { same: "allergen", given: "<contain:", implied: `${HAS} :in` },
  {
    same: "suitable+diet dietary+restriction <suitable:for",
    given: "<suit: <suit:to,for <appropriate:for",
    implied: `<good:for <:for`,
  },
  {
    same: "chef",
    implied: "cook:at,for cook work:at run+kitchen: head+kitchen: lead+kitchen:",
    value: "chef cook person",
  },
  {
    same: "brewery brewer brew:",
    given: "make: produce: maker producer",
    implied: "<:from,by,OWNER <come:from <brew:at",
    holder: "drink beverage",
    value: "brewery brewer",
  },
  { same: "manufacturer maker producer", when: "drink", implied: "brew: bottle:" },
  {
    same: "winery winemaker vintner",
    given: "make: produce: maker producer",
    implied: "<:from,by,OWNER <come:from bottle:",
    holder: "wine drink",
  },
  {
    same: "distillery distiller distill:",
    given: "make: produce: <distill:at",
    implied: "<:from,by,OWNER <come:from",
    holder: "drink spirit",
  },
  {
    same: "grape grape+variety varietal",
    given: "<make:from,with,of",
    implied: `${IS} <use: <contain: <produce:from use:in`,
    value: "grape",
  },
  {
    same: "appellation wine+region",
    implied: "<come:from <:from,COMPOUND <produce:in <make:in region",
    holder: "wine",
  },
  {
    same: "milk+source source+milk milk milk+type",
    given: "<make:from,with",
    implied: "<come:from <use: <:COMPOUND",
    along: "milk",
  },
  { same: "base+spirit primary+alcohol", implied: `${MADE_WITH} <base:on base` },
  { same: "drinkware glassware <serve:in", implied: "<come:in <pour:into <drink:from,in" },
];
