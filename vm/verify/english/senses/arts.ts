import { BOOK, MUSIC, PERSON, SCREEN } from "../sorts.ts";
import { eachOf, IS, type Sense } from "./notation.ts";

const PERFORMER = "artist musician band performer singer";
const SPRINGS = "<derive:from <evolve:from <develop:from <stem:from <emerge:from <spring:from <descend:from <grow:from";

/** Music, film, broadcasting, books, games and the fine arts. */
export const ARTS: readonly Sense[] = [
  {
    same: "genre style",
    given: `${IS} <play:,in <perform:,in <sing:,in <write: <belong:to <fall:under,into,in,within`,
    implied: `<:in <performer:of,in,COMPOUND <exponent:of <musician:COMPOUND,of,in <artist:COMPOUND,of,in
      <singer:COMPOUND,of <player:COMPOUND,of <part:of <example:of <make: <produce: <record: <use: <work:in
      <associate:with <involve:in <classify:as <consider:,as <categorize:as music sound type+music kind+music`,
    along: "music musical type kind form category",
    holder: PERFORMER,
  },
  {
    same: "subgenre sub+genre subtype subcategory subclass",
    implied: "type kind form style variety branch offshoot :IS",
    along: "music musical genre",
    holder: "genre music style",
    value: "genre music style",
  },
  { same: "fusion+genre", given: "fusion", along: "music musical style", holder: "genre music", value: "genre music" },
  {
    same: "stylistic+origin",
    refines: true,
    given: "origin root <originate:in,from <root:in",
    implied: `${SPRINGS} <come:from <derivative <influence:by influence:`,
    along: "music musical style stylistically",
    holder: "genre music style",
    value: "genre music style",
  },
  {
    same: "derivative derive:from <derive:into offshoot spinoff spin+off",
    implied: `come:from originate:from,in ${SPRINGS.replaceAll("<", "")} <origin <root <spawn:`,
    along: "form music musical genre style",
  },
  {
    same: "label record+label",
    given: `<sign:to,with,by,on,under,for sign: <record:for,with,on,under <release:on,by,through,under,with release:
      put+out: issue:`,
    implied: `<:on,with,under <artist:for,of,on,with,at,COMPOUND <belong:to <associate:with <work:with
      <contract:to,with <deal:with record+company`,
    along: "record music recording up",
    holder: "artist musician band album",
    value: "label company",
  },
  {
    same: "instrument",
    given: "<play:,on,with <player:COMPOUND,of <perform:on,with",
    implied: "<use: use:in <feature:",
    along: "use play music musical choice",
    holder: "musician artist performer",
  },
  ...["band", "artist", "act", "musician"].map(
    (partner): Sense => ({
      same: `associate+${partner}`,
      refines: true,
      given: "<associate:with,to associate:with,to associate <association:with",
      implied: `<play:with <perform:with <work:with <collaborate:with collaborator <collaboration:with <connect:with,to
        <link:with,to <affiliate:with,to <involve:with <sing:with <record:with colleague <connection:with,to <tie:to,with`,
      along: `musical music artist musician fellow ${partner === "band" || partner === "act" ? "band group act" : ""}`,
      holder: "artist musician performer",
      value: partner === "band" ? "band group artist musician" : "artist musician performer",
    }),
  ),
  { same: "band", given: "<member:of <play:in,with,for <perform:with,in,for", implied: "<:in <part:of" },
  {
    same: "band+member",
    given: "member play:in,with,for perform:in,with,for belong:to",
    implied: ":in part:of",
    holder: "band group",
    value: "musician artist",
  },
  { same: "background", given: IS, implied: "<start:as <begin:as <start+out:as <perform:as", along: "career" },
  {
    same: "artist performer perform: singer sing:",
    given: "<:by record:",
    implied: "release: <:OWNER make:",
    along: "musical music",
    holder: MUSIC,
  },
  {
    same: "album",
    given: "<:on,from,in <appear:on,in <feature:on,in <include:on,in <release:on <track:on,from,of <song:on,from,of",
    implied: "<part:of <come:from <take:from <belong:to include: contain: feature:",
    holder: "song track",
  },
  { same: "lyricist lyrics lyric", given: "write+lyric: write+word: pen+lyric:", along: "write", holder: "song" },
  { same: "certification <certify:,as", implied: "<go:" },
  { same: "<record:in,at", implied: "<make:in,at" },
  {
    same: "composer compose: music+composer music",
    given: "score score: write+music:,for compose+music:,for compose+score:,for write+score:,for soundtrack",
    implied: "<:by",
    along: "music score soundtrack",
  },
  { same: "voice+type", given: IS },
  { same: "stage+name pen+name", implied: "<know:as <call:,as <perform:as <go:by", along: "perform" },
  { same: "conductor conduct:" },
  { same: "choreographer choreograph: choreography" },
  { same: "theme opening+theme theme+music", along: "song tune music" },

  { same: "director direct:", implied: "<:by", value: PERSON },
  { same: "editor edit: editing" },
  {
    same: "cinematography cinematographer director+photography",
    given: "shoot: film: photograph: photography cameraman",
    holder: SCREEN,
  },
  {
    same: "screenplay screenwriter scriptwriter script",
    given: "script: write+screenplay:,for write+script:,for",
    implied: "write: writer",
    along: "write",
    holder: SCREEN,
  },
  { same: "producer produce:", implied: "make:" },
  { same: "executive+producer", implied: "producer produce:" },
  { same: "<film:in,at <shoot:in,at", along: "location" },
  { same: "setting <set:in", given: "<take+place:in" },
  { same: "<base:on,upon <adapt:from <adaptation:of basis", implied: "inspire: <derive:from" },
  {
    same: "<star: star:in star cast actor",
    implied: "act:in appear:in <feature: feature:in :in play:in perform:in actress role:in part:in cast:in",
    along: "actor actress member role",
    holder: SCREEN,
    value: `${PERSON} actor`,
  },
  { same: "portrayer portray:", given: "play: actor", holder: "character", value: `${PERSON} actor` },
  { same: "voice voice:", given: "play:", along: "actor provide", holder: "character" },
  { same: "narrator narrate: narration", value: PERSON },
  { same: "presenter present: anchor", given: "host host: front:", value: PERSON },
  {
    same: "broadcaster broadcast: air: <air:on <broadcast:on network channel",
    given: "show: <show:on televise: screen:",
    implied: "<:on,COMPOUND <run:on <appear:on",
    holder: SCREEN,
  },
  {
    same: "series franchise",
    given: "<:in,from <part:of <appear:in <feature:in feature: <character:in,of,from,COMPOUND",
    holder: "character",
  },
  { same: "character", given: "appear:in <feature: feature:in :in" },
  { same: "main+character protagonist", refines: true },
  { same: "appearance <appear:in,on", implied: "<feature:in <see:in" },
  { same: "first+appearance", refines: true, given: "<debut:in,on debut <introduce:in" },

  { same: "illustrator illustrate: illustration", given: "draw:" },
  { same: "frequency", given: `${IS} <publish:,as <issue:,as` },
  { same: "translator translate: translation" },
  { same: "cover+artist", given: "cover+art cover+illustrator design+cover:,for illustrate+cover:,for", holder: BOOK },
  { same: "painter paint:", implied: "<:by,OWNER make: create: creator artist <painting <work" },
  { same: "sculptor sculpt: carve:", implied: "<:by,OWNER make: create: creator artist <work" },
  { same: "photographer photograph:", given: "take: shoot:", implied: "<:by" },
  ...eachOf("museum gallery collection", {
    given: "<:in,at <house:in,at <hold:in,at,by <keep:in,at <display:in,at <exhibit:in,at <hang:in,at house:",
    implied: "location",
    holder: "artwork",
  }),
  { same: "movement", given: "<belong:to <part:of <member:of", implied: "<associate:with <:COMPOUND", along: "art" },
  ...eachOf("platform operating+system", {
    given: "<run:on <available:on,for <release:on,for <work:on",
    implied: "<:on,for,COMPOUND <play:on <support:",
  }),
  { same: "programming+language", given: "<write:in <program:in <code:in <implement:in", implied: "language <use:" },
];
