import { eachOf, IS, pairs, type Sense, whenAny } from "../notation.ts";
import { CREDITED_TO, FALLS_UNDER, ITS_KIND, KIND_OF } from "./common.ts";

const PLAYS_WITH = `<play:with,in <perform:with,in <sing:with <record:with <work:with <collaborate:with
  <associate:with <connect:with,to
  <link:with,to <affiliate:with <involve:with,in <association:with <relate:to <associate collaborator associate`;

/** Performers, genres and recordings. */
export const MUSIC: readonly Sense[] = [
  {
    same: "genre",
    given: "style <play: <perform: <:IS,COMPOUND",
    implied: `${KIND_OF} ${FALLS_UNDER} <:in <sing: <make: <produce: <record: <perform:in <play:in
      <write:in <work:in <specialize:in <exponent:of <performer:of <player:of <musician:of <artist:of
      <associate:with <involve:in <part:of music song ${ITS_KIND} category sound <blend: <mix: <combine: <represent:
      <work:with <record:in <sing:in <do: <active:in <fit:into,in <classify:as <focus:on <embrace: <practitioner:of`,
    along: "music musical musician artist performer act band style literary exponent",
  },
  ...whenAny("writer author novelist poet composer songwriter", { same: "genre", implied: "<write: <compose:" }),
  {
    same: "subgenre sub+genre music+subgenre",
    given: "substyle",
    implied: "type:of kind:of form:of style:of variety:of branch:of offshoot:of part:of <include: fall:under belong:to",
    along: "music musical genre",
    holder: "genre style",
    value: "genre style subgenre",
  },
  {
    same: "stylistic+origin",
    given: `<originate:from,in <derive:from <stem:from <evolve:from <develop:from <grow+out:of <root:in <emerge:from
      <descend:from origin root`,
    implied: `<come:from influence: inspire: <base:on <draw:on,from <arise:from lead:to source <get+style:
      <take+style: <spring:from <trace+back:to <trace:to <trace+root: <trace+origin: <come+out:of <develop+out:of
      <evolve+out:of <borrow:from <offshoot give+rise: spawn: <born:from <born+out:of`,
    along: "music musical style stylistically genre",
    holder: "genre style music",
    value: "genre style music",
  },
  {
    same: "cultural+origin",
    implied: "<originate:in,from <emerge:in <begin:in <start:in <come:from <:from origin",
    along: "culturally",
  },
  {
    same: "derivative derivative+form",
    given: "derive:from",
    implied: `originate:from,in stem:from evolve:from develop:from come:from descend:from offshoot <lead:to <spawn:
      <influence: <inspire: <give+rise: <origin base:on grow+out:of spring:from emerge:from arise:from
      develop+out:of <give+birth: <evolve:into <develop:into descendant`,
    along: "music musical form genre",
  },
  {
    same: "fusion+genre fusion",
    implied: "fuse: blend: combine: mix: draw:on incorporate: <fuse:into <part:of",
    along: "music musical genre",
    holder: "genre style music",
    value: "genre style music",
  },
  {
    same: "instrument <play+instrument:",
    given: "<play: <perform:on <play:on <play+music:",
    implied: "<use: <player <:COMPOUND <perform:with <feature: <use+instrument: <musician:on <:on <specialize:in",
    along: "musical player music choice",
    value: "instrument",
  },
  ...whenAny("album song single recording", {
    same: "studio",
    implied: "<record:in,at <make:in,at <tape:in,at <cut:in,at <lay+down:in,at recording+studio",
  }),

  { same: "background", implied: `${IS} <start+out:as <start:as <perform:as` },
  { same: "voice+type vocal+range", given: `${IS} <sing: <sing:as voice`, holder: "singer person" },
  {
    same: "record+label label record+company",
    given: "<sign:to,with,on <sign+up:to,with sign: <record:for <release:on,through,under release:",
    implied: `<:on,with,under <record:with,on,under <release:with <come+out:on <issue:on put+out: issue: <work:with
      <perform:for,under <associate:with <belong:to <contract:with,to <deal:with <artist:of,on,for,with,at
      represent: <record+deal:with <publish:through,on publish: <put+out:on,through <bring+out:on
      <issue:through,under <appear:on <home:at home:to,of,for roster:>on <release+music: <release+record:
      <release+album: <:at`,
    along: "record music recording company",
  },
  { same: "record+label", value: "label company" },
  { same: "distributing+label distributing+company", given: "distribute: distributor", along: "record label" },
  {
    same: "associated+band associated+act associated+musical+artist associated+artist",
    implied: `${PLAYS_WITH} associate:with collaborate:with work:with play:with perform:with <team+up:with
      team+up:with <appear:with <connection:to,with <tie:to,with <collaboration:with <make+music: <affiliation:with`,
    along: "band musical artist musician act group musically fellow",
    holder: "artist musician performer act",
    value: "artist act performer",
  },
  {
    same: "band+member",
    given: "member play:in,with,for perform:in,with belong:to part:of",
    implied: `:in,with,of <include: <feature: <consist:of join: lineup line+up <count: <make+up:of <compose:of
      <comprise: musician:in,of,with`,
    holder: "band group act",
    value: "musician member person artist",
  },
  {
    same: "band",
    given: "<member:of,in <play:in,with,for <perform:in,with <belong:to",
    implied: "<:in,with,of <part:of group",
  },
  {
    same: "artist",
    given: "<:by",
    implied: `${CREDITED_TO} make: create: creator record: perform: release: sing: paint: draw: performer <work:of,by
      <creation:of,by put+out: bring+out: issue: <credit:to :behind cut:`,
    holder: "work",
    value: "artist",
  },
  {
    same: "performer perform: musical+artist recording+artist music+artist",
    given: "artist <:by record:",
    implied: `${CREDITED_TO} play: sing: release: make: musician put+out: bring+out: <credit:to :behind
      <recording:by,of <performance:by`,
    holder: "work",
    value: "performer artist act",
  },
  ...whenAny("song single album work", {
    same: "band musical+band",
    implied: `${CREDITED_TO} perform: play: sing: record: release: make: artist performer put+out: bring+out:`,
  }),
  { same: "featured+artist guest+artist", given: "<feature: feature:on,in guest:on", implied: "appear:on perform:on" },
  {
    same: "singer sing: vocalist vocal",
    given: "sing:in,for,with,on provide+vocal:",
    implied: "perform: perform:on,in,with performer voice",
    value: "singer vocalist musician person artist",
  },
  { same: "frontman frontwoman front:", implied: "lead: member singer sing:in,for", holder: "band group" },
  ...[
    ["guitarist", "guitar"],
    ["drummer", "drum"],
    ["bassist", "bass"],
    ["keyboardist", "keyboard"],
    ["pianist", "piano"],
    ["violinist", "violin"],
  ].map(([player, instrument]) => ({
    same: `${player} ${instrument}+player`,
    given: `play+${instrument}:`,
    implied: "play:in,for,with,on perform:in,with,on",
    value: `${player} musician person`,
  })),
  {
    same: "composer compose: music+composer music+director compose+music: compose+score: compose+soundtrack:",
    given: `write+music: create+music: make+music: provide+music: music score score: soundtrack do+music:
      write+score: write+soundtrack: responsible+music:for`,
    implied: `work:on <music:by <score:by <soundtrack:by ${pairs("write compose", "tune: melody:")}`,
    along: "music musical",
    holder: "work",
    value: "composer musician",
  },
  { same: "composer", implied: `write: writer create: ${CREDITED_TO}`, when: "song" },
  {
    same: "music score soundtrack <music:by <score:by <soundtrack:by",
    given: "composer write+music: compose+music: create+music: compose+score: write+score: score: compose:for",
    holder: "work",
  },
  {
    same: "lyricist lyric <lyric:by",
    given: "write+lyric: write+word: pen+lyric: word",
    holder: "work",
    value: "lyricist writer",
    implied: "<word:by",
  },
  {
    same: "songwriter song+writer",
    given: "write: writer pen: compose: composer",
    implied: "author",
    holder: "work",
    value: "songwriter writer",
  },
  { same: "librettist libretto", given: "write+libretto:", holder: "work", value: "librettist writer" },
  { same: "arranger arrange: arrangement", holder: "work" },
  { same: "conductor conduct:", implied: "lead: direct:", value: "conductor musician person" },
  { same: "mixer mix:", implied: "work:on" },
  { same: "choreographer choreograph: choreography", holder: "work", value: "choreographer person" },
  {
    same: "album",
    given: "<appear:on <include:on,in <feature:on <track:on,from,of <song:on,from <take:from <release:on",
    implied: "<:on,from,in,off <part:of <come:from <belong:to include: contain: feature: <lift:from <cut:from,on",
    value: "album record",
  },
  ...eachOf("track song single", { given: "<include: <contain: appear:on", implied: "<feature: :on,from,in,OWNER" }),
  { same: "discography", implied: "<release: <record: album :by" },
  {
    same: "<record:in,at recording+location recording+studio recording+place recording+venue",
    implied: "<make:in,at <tape:in,at <cut:in,at <produce:in,at <recording:in,at <lay+down:in,at <session:in,at",
    holder: "recording work",
  },
  { same: "tonality musical+key", given: "key <:in <write:in <compose:in" },
  { same: "instrumentation", given: "<score:for <write:for <compose:for", implied: "<:for <use: <feature:" },
  { same: "b+side flip+side", implied: "<back:with", holder: "single record song" },
];
