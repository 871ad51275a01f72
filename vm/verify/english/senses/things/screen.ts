import { eachOf, IS, type Sense, whenAny } from "../notation.ts";
import { CREDITED_TO, doing, MADE_BY } from "./common.ts";

const ACTS_IN = "act:in appear:in,on play:in perform:in feature:in <feature: cast:in role:in part:in";

/** Film, television, games and fine art. */
export const SCREEN: readonly Sense[] = [
  {
    same: "director direct:",
    given: `helm: <direction:of filmmaker direction:>under ${doing("direction directing")}`,

    implied: "head head: head+up: charge:of <helm:>at",
    value: "director person",
  },
  ...whenAny("work film movie", {
    same: "director",
    implied: "make: <:by,OWNER,COMPOUND,from <work:of,by work:on :behind",
  }),
  {
    same: "producer produce:",
    given: "<production:of,by,from",
    implied: `work:on oversee+production: <production:from ${doing("production")}`,
    holder: "work",
    value: "producer",
  },
  { same: "executive+producer executive+produce:", implied: "work:on", holder: "work", value: "producer" },
  {
    same: "production+company production+studio studio film+studio production+house",
    given: "produce: make: <production:of,by,from",
    implied: "producer create: <:from,OWNER,COMPOUND <come:from :behind <production",
    value: "company studio",
  },
  {
    same: "starring <star: star:in star",
    given: "<lead+role: lead+actor headline:",
    implied: `${ACTS_IN} actor actress cast cast+member member+cast :in <:with <include: performer lead see:in
      play+role: play+part: take+role: appearance:in act:on work:on <cast:>in <showcase:`,
    along: "role actor actress",
  },
  { same: "<star: starring", holder: "work production", value: "actor star performer person" },
  {
    same: "cast cast+member actor actress act:in",
    given: `${ACTS_IN} member+cast`,
    implied: `star:in <star: star :in <:with <include: performer play+role: play+part: appearance:in work:on
      <cast:>in see:in`,
    holder: "work",
    value: "actor performer person",
  },
  { same: "guest+star guest", given: "guest:on,in", implied: "appear:in,on <feature:" },
  {
    same: "voice voice+actor voice: voice+cast",
    given: "provide+voice: lend+voice: do+voice: voice:for,behind",
    implied: "play: actor perform: <feature:",
    value: "actor performer person",
  },
  {
    same: "portrayer portray:",
    given: "play: actor actress play+role: play+part: take+role:",
    implied: "act:as star:as appear:as <role:of",
    holder: "character",
    value: "actor person",
  },
  { same: "narrator narrate: narration", implied: "voice: tell: read:", holder: "work", value: "narrator" },
  {
    same: "presenter present:",
    given: "host host: front: anchor anchor:",
    implied: "appear:on present:on,for,at host:on",
    value: "presenter host",
  },
  { same: "host host:", when: "work", implied: "present: presenter front:" },
  {
    same: "screenwriter screenplay scriptwriter script: <screenplay:by",
    given: "write+screenplay: write+script: write: writer",
    implied: "pen: author work:on pen+script: pen+screenplay: <screenplay:by <script:by",
    holder: "work",
    value: "screenwriter writer person",
  },
  { same: "script", when: "work", implied: "screenplay screenwriter write+script: write:" },
  ...whenAny("film movie production series show episode", {
    same: "writer",
    implied: `write+script: write+screenplay: screenwriter script: work:on pen+script: pen+screenplay:
      <screenplay:by <script:by`,
  }),
  { same: "story story+writer <story:by", given: "write+story: create+story:", holder: "work" },
  { same: "showrunner", implied: "run: lead:", holder: "series show program work", value: "person" },
  {
    same: "cinematography cinematographer director+photography <cinematography:by",
    given: `shoot: photograph: film: photography cameraman lens: handle+camera: camera+work <photography:by
      ${doing("photography filming camerawork")}`,
    implied: "work:on",
    holder: "film movie work picture",
    value: "cinematographer person",
  },
  {
    same: "editing film+editor",
    given: "editor edit: cut:",
    implied: "work:on",
    holder: "film movie work picture",
    value: "editor person",
  },
  { same: "costume+designer costume+design costume", given: "design+costume: create+costume: make+costume:" },
  { same: "production+designer production+design set+designer", given: "design+set:" },
  { same: "animator animate: animation animation+studio", implied: "work:on", holder: "work" },
  {
    same: "distributor distribute: distribution+company",
    given: `<distribute:through ${doing("distribution")}`,
    implied: `release: <release:through put+out: bring+out: <release:by,via <distribution:by,through,with
      handle+release:`,
    value: "distributor company",
  },
  {
    same: "network channel broadcaster broadcast: air: original+network original+channel tv+channel television+network",
    given: "<air:on <broadcast:on <show:on <run:on <televise:on televise: show:",
    implied: `<:on,COMPOUND,OWNER <appear:on <screen:on <see:on <watch:on <play:on screen: carry: transmit: station
      <go+out:on <view:on <transmit:on <available:on <come:on home home:to,of`,
    along: "originally television tv",
  },
  ...eachOf("broadcaster original+network original+channel tv+channel", { holder: "series show program work" }),
  {
    same: "streaming+service streaming+platform <stream:on",
    given: "stream: <available:on",
    implied: "<:on <watch:on",
  },
  {
    same: "filming+location shooting+location <film:in,at <shoot:in,at",
    given: "<filming:in,at <shooting:in,at",
    implied: "<make:in,at",
    along: "location",
    holder: "work production",
  },
  {
    same: "<premiere:at,in premiere+venue premiere+location",
    given: "<debut:at,in",
    implied: "<show:at <screen:at <perform:at <open:at,in",
  },
  { same: "opening+theme theme+song theme+music theme+tune", implied: "<open:with theme" },
  { same: "episode", implied: "<include: :in,from part:of" },
  { same: "spinoff spin+off", given: "spin+off:from", implied: "<spawn: derive:from" },
  { same: "remake", given: "<remake:as remake:", implied: "base:on version" },
  { same: "content+rating age+rating mpaa+rating esrb+rating pegi+rating", given: "rating <rate:as", implied: IS },
  {
    same: "platform computing+platform console",
    given: "<available:on,for <release:on,for <run:on <play:on <playable:on",
    implied: `<:on,for,COMPOUND <come+out:on,for <launch:on,for <publish:on,for <develop:for <make:for <design:for
      <work:on <support: <compatible:with system <appear:on <come:to <port:to`,
  },
  { same: "engine", when: "work", implied: "<build:on,with,in <make:with,in <develop:with,in,on" },
  {
    same: "game+engine",
    given: "engine <build:on,with,in <run:on <use: power:",
    implied: "<make:with,in <develop:with,in,on",
    holder: "game",
  },
  { same: "game+mode mode", implied: `${IS} <support: <offer: <feature: :OWNER <play:in` },
  { same: "programmer program:", given: "code:", implied: "write: develop: work:on", value: "programmer" },
  {
    same: "painter paint:",
    given: "artist <:by",
    implied: `${MADE_BY} ${CREDITED_TO}`,
    holder: "painting work artwork picture",
    value: "painter artist person",
  },
  {
    same: "sculptor sculpt:",
    given: "artist <:by carve:",
    implied: `${MADE_BY} ${CREDITED_TO} design:`,
    holder: "sculpture work artwork",
    value: "sculptor artist person",
  },
  { same: "photographer photograph:", given: "take: shoot:", implied: CREDITED_TO, value: "photographer person" },
  { same: "engraver engrave:", implied: `artist make: ${CREDITED_TO}`, holder: "work" },
  {
    same: "medium technique",
    given: "<paint:in,with,on <execute:in <do:in <make:with,in <done:in",
    implied: `${IS} <:in <use: <create:in,with <make:of,from <draw:in,with`,
  },
  {
    same: "<depict: <portray: depiction+subject",
    given: "<show: <represent: <picture: <depiction:of <picture:of <image:of <portrait:of",
    implied: "<feature: subject appear:in <:about <view:of <scene:of <capture: <illustrate:",
  },
  ...eachOf("museum collection gallery", {
    given: "<house:in,at <hold:in,at <keep:in,at house: hold:",
    implied: `<:in,at,OWNER <display:in,at <exhibit:in,at <hang:in,at <show:in,at <see:in,at <part:of <belong:to
      display: exhibit: keep: home:to,of collection:>in <preserve:in,at <store:in,at <view:at,in`,
    along: "display show view",
  }),
  { same: "location", when: "work", implied: "<house:in,at <keep:in,at <hold:in,at <display:in,at <hang:in,at house:" },
  { same: "exhibition <exhibit:at,in <display:at,in", given: "<show:at,in", implied: "<appear:at,in <feature:in" },
  {
    same: "movement art+movement artistic+movement",
    given: "<belong:to <part:of <associate:with",
    implied: `${IS} <:in <member:of <example:of <exponent:of <represent: style school`,
  },
  { same: "inscription <inscribe:with", implied: "<read: <bear: <engrave:with" },
];
