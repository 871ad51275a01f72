import { setOf } from "./tokens.ts";

export const DETERMINERS = setOf("a an the this these those another");
export const BE = setOf("be is are was were been being am");
export const HAVE = setOf("have has had having");
export const DO = setOf("do does did");
export const PAST_AUXILIARIES = setOf("was were had did been");
export const NEGATIONS = setOf("not never");
export const RELATIVES = setOf("which who whom that");
export const PRONOUNS = setOf("it he she they him them");
export const POSSESSIVE_PRONOUNS = setOf("its his her their");
export const CONJUNCTIONS = setOf("and but while whilst whereas although though yet plus");

export const PREPOSITIONS = setOf(`of in at on for to as with from by into onto within inside through across along
  above below under over near between among amongst around before after since until till during than via per without
  outside behind beside against beyond towards toward upon throughout except despite like unlike about off aboard alongside`);

/** Prepositions that tie a noun to its holder or value, and add no meaning of their own. */
export const NEUTRAL_LINKS = setOf("of in at on for to as with from within by OWNER COMPOUND");

/** Words that change nothing about whether a statement is true. */
export const FILLERS = setOf(`also too both currently presently now today still actually indeed really certainly
  additionally furthermore moreover however meanwhile incidentally interestingly itself himself herself themselves
  officially simply there here either each`);

/** Verbs that say only where something is. */
export const PLACING_VERBS = setOf("locate situate lie position sit stand");
/** Verbs that mean "be" before "as". */
export const ROLE_VERBS = setOf("serve work act function employ list class classify categorise categorize");
export const NAMING_VERBS = setOf("call name know title entitle term");
/** Verbs that mean "have" when a noun names the relation, as in "uses the currency". */
export const HOLDING_VERBS = setOf(`use hold get take make give provide include feature offer contain carry bear possess
  cover reach occupy boast receive obtain assign measure span go come spend consist share`);
export const ASPECTS = setOf("start begin commence stop cease finish");
/** Verbs that mean "be" before a figure: "a period lasting 30 days". */
export const MEASURING_VERBS = setOf("last total amount equal number run stretch extend");
/** Words that say that a relation has at least so many values. */
export const SEVERAL: ReadonlyMap<string, number> = new Map(
  Object.entries({ co: 2, joint: 2, jointly: 2, multiple: 2, various: 2, several: 3, many: 4 }),
);
/** Verbs that put a thing in a category, and the nouns for categories: "belongs to the family X". */
export const SORTING_VERBS = setOf("belong fall class classify categorize");
export const CATEGORY_NOUNS = setOf(`category class type kind genre subgenre style discipline field family order genus
  species division kingdom phylum group series course party league department sector industry region`);
/** Participles that add nothing after a relation's own noun: "an ingredient used in". */
export const EMPTY_PARTICIPLES = setOf("used found included contained needed required listed located situated");

/** Words that make a sentence something other than a plain assertion. */
export const HEDGES = setOf(`if unless whether suppose supposing assume assuming imagine may might could would
  should shall will must maybe perhaps possibly probably likely unlikely allegedly reportedly supposedly apparently
  presumably seem seems seemed according say says said claim claims claimed think thinks thought believe believes
  believed rumour rumor rumoured rumored doubt doubts doubted hope hopes wish wishes or pretend pretends`);

/** Words by which one sentence may disown another. */
export const DENIALS = setOf(
  "false untrue wrong wrongly myth incorrect incorrectly mistaken mistakenly deny denies denied",
);

export const ORDINALS: ReadonlyMap<string, string> = new Map(
  "first second third fourth fifth sixth seventh eighth ninth tenth"
    .split(" ")
    .map((word, index) => [`${index + 1}${["st", "nd", "rd"][index] ?? "th"}`, word]),
);

const IRREGULAR_VERBS = `bear:bore become:became begin:began,begun break:broke,broken bring:brought build:built
  buy:bought catch:caught choose:chose,chosen come:came deal:dealt draw:drew,drawn drink:drank,drunk drive:drove,driven
  eat:ate,eaten fall:fell,fallen feed:fed fight:fought find:found fly:flew,flown freeze:froze,frozen get:got,gotten
  give:gave,given go:went,gone grow:grew,grown hang:hung hear:heard hide:hid,hidden hold:held keep:kept know:knew,known
  lay:laid lead:led leave:left lend:lent lose:lost make:made mean:meant meet:met oversee:oversaw,overseen pay:paid
  ride:rode,ridden rise:rose,risen run:ran see:saw,seen seek:sought sell:sold send:sent shoot:shot show:shown
  sing:sang,sung sink:sank,sunk sit:sat speak:spoke,spoken spend:spent stand:stood steal:stole,stolen strike:struck
  take:took,taken teach:taught tell:told throw:threw,thrown wear:wore,worn win:won write:wrote,written
  rebuild:rebuilt undertake:undertook,undertaken withdraw:withdrew,withdrawn born:born`;

/** Past forms, with their base forms. "Born" stands as a verb of its own. */
export const IRREGULAR_PAST: ReadonlyMap<string, string> = new Map(
  [...setOf(IRREGULAR_VERBS)].flatMap((entry) => {
    const [base, forms] = entry.split(":");
    return forms.split(",").map((form): [string, string] => [form, base]);
  }),
);

/** Verbs whose past form is their base form. */
export const UNCHANGING_VERBS = setOf("broadcast cast cost cut hit put read run set split spread shut come become");

export const IRREGULAR_PLURALS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    children: "child",
    men: "man",
    women: "woman",
    people: "person",
    alumni: "alumnus",
    media: "medium",
  }),
);

export function isGrammarWord(word: string): boolean {
  return GRAMMAR_WORDS.has(word);
}

const GRAMMAR_WORDS = new Set(
  [DETERMINERS, BE, HAVE, DO, NEGATIONS, RELATIVES, PRONOUNS, POSSESSIVE_PRONOUNS, CONJUNCTIONS, PREPOSITIONS, FILLERS]
    .flatMap((set) => [...set])
    .concat("where when whose can one no nor neither or if some such namely s t".split(" ")),
);
