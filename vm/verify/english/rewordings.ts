import { type Found, ItemText, patternOf } from "./item-pattern.ts";
import { listsIn, type MakeWord } from "./paraphrase.ts";
import type { Item, Word } from "./syntax.ts";

interface Rewording {
  /** The pattern is tried only on a claim that has one of these words. */
  readonly needs: readonly string[];
  readonly pattern: RegExp;
  /** Words, marks and groups: `$1` as it stands, `~1` as a modifier of the noun after it, `+1` in the plural. */
  readonly plain: readonly string[];
  /** The words can mean nothing else, so that the plain form may be held against them. */
  readonly certain: boolean;
  readonly applies?: (found: Found, items: readonly Item[]) => boolean;
}

function possibly(needs: string, pattern: string, plain: string): Rewording {
  return {
    needs: needs.split(/[ /]/),
    pattern: patternOf(pattern),
    plain: plain.split(" ").filter(Boolean),
    certain: false,
  };
}

function certainly(needs: string, pattern: string, plain: string, applies?: Rewording["applies"]): Rewording {
  return { ...possibly(needs, pattern, plain), certain: true, applies };
}

/** The count is only that of the different names which its sentence lists. */
function countsList({ from, groups }: Found, items: readonly Item[]): boolean {
  const [count] = groups[1];
  const start = items.findLastIndex((item, index) => index < from && item.folded === ".") + 1;
  const end = items.findIndex((item, index) => index > from && item.folded === ".");
  return listsIn(items.slice(start, end < 0 ? undefined : end), "and").some(({ members }) => {
    const names = new Set(members.map(([member]) => member.kind === "mention" && member.candidates[0]?.term));
    return count.kind === "mention" && count.quantity?.amount.equals(names.size);
  });
}

/** "4 g of protein, 14 g of fat": one amount of several, each of which has its own noun. */
function isAmountInList({ groups }: Found, items: readonly Item[]): boolean {
  const isAmount = (item: Item): boolean => item.kind === "mention" && item.quantity?.unit !== undefined;
  return isAmount(groups[1][0]) && items.filter(isAmount).length > 1;
}

const NAMED = "the? NAME";
const VALUE = "DET? MENTION";
const VALUES = `${VALUE} (?: (?: , ${VALUE} )* ,? and ${VALUE} )?`;
const MAKING =
  "(?: to make/prepare/produce/create/build | in/for making/preparing | in the making/preparation/production of )";
/** Work that goes into a thing. A graph that gives "the editing" of a film names whoever did it. */
const CRAFT =
  "music/score/soundtrack/lyrics/screenplay/script/cinematography/photography/editing/narration/voice/design/" +
  "illustration/illustrations/art/artwork/translation/choreography";
const WRITING = "music/score/soundtrack/lyrics/screenplay/script/translation";
const AT_ONCE_WORDS = "while whilst when time";
const AT_ONCE = "(?: while/whilst/when | during/at the same? time that/when/as? )";
const SERVED = "(?: BE/served in office/power | held office | served )";
const DIRECTION = "north/south/east/west/northeast/northwest/southeast/southwest";

const REWORDINGS: readonly Rewording[] = [
  // Emphasis.
  certainly("only", "not only ( PLAIN/has/have{1,12} ) ,? but also?", "$1 and"),
  certainly("one", "is/was the one who/that", ""),
  possibly("it", "START it is/was ( the? PROPER ) who/that/which", "$1"),
  possibly("when", "START ( DATE ) is/was when ( PLAIN{2,8} ) END", "$2 in $1"),
  possibly("who what", "START ( PLAIN{1,4} ) is/was who/what ( PLAIN{2,8} PREP ) END", "$2 $1"),
  possibly("it", "START it is/was ( PREP the? MENTION ) that", "$1 ,"),
  certainly("all", `( NAME ,? and ${NAMED} BE? ) all (?! the/of )`, "$1"),

  // Ways to bring in a list.
  certainly("following", "the following :", ""),
  certainly("following", "the following ( WORD? PLURAL ) :/,?", "the $1 ,"),
  certainly("follows", "as follows :/,?", ""),
  certainly("are were", "(?<= START/are/were/,/and ) ( COUNT ) of (?= DET/NAME )", "among", countsList),
  certainly(
    "are were",
    "(?<= START/are/were ) ( COUNT ) (?= WORD? PLURAL of/in/that/which/who/PARTICIPLE )",
    "among the",
    countsList,
  ),
  possibly("like", `( PLURAL ) ,? like (?= ${NAMED} )`, "$1 such as"),

  possibly("both each", "(?<= and the? NAME (?: OPEN NAME CLOSE )? ) , both/each with", ", which have"),
  possibly("both", "(?<= and PLAIN{1,4} ) , both in/of", ", which are in"),
  possibly("both each", "(?<= and the? NAME ) , both/each (?= PARTICIPLE | from )", ", which are"),

  // Clauses that leave out what the one before has said.
  possibly(
    "and while",
    `START ( ${NAMED} ) ( BE? WORD{0,2} ( PREP ) ) ( ${VALUE} (?: , NAME )? ) ,? and/while ( the? PROPER ) ,? \\3`,
    "$1 $2 $4 . $5 $2",
  ),
  possibly(
    "and",
    `( ( BE ) ${VALUE} ) ,? and ( DET NOUN/WORD{1,3} (?: of ${NAMED} )? ) ,? (?= ${VALUE} END )`,
    "$1 and $3 $2",
  ),
  possibly("and", `( ( the WORD{1,3} ) of ${NAMED} BE ${VALUE} ) ,? and that? of (?= ${NAMED} BE )`, "$1 and $2 of"),
  possibly(
    "so as",
    `START ( ${NAMED} ( PLAIN{1,12} ) ) ,? (?: and so | as ) BE/does/do/did ( ${NAMED} ) END`,
    "$1 . $3 $2",
  ),
  possibly("along", `START ( ${NAMED} ( BE PLAIN{1,14} ) ) ,? along with ( the? PROPER ) END`, "$1 . $3 $2"),
  possibly(
    "besides addition along well apart",
    `START (?: besides | in addition to | along with | as well as | apart from ) ( ${VALUES} ) ,? ( PLAIN/has/also{2,12} ) END`,
    "$2 and $1",
  ),
  possibly("as", `( ( has/have/with ) ${VALUE} as DET WORD{1,3} ,? and ) (?= ${VALUE} as )`, "$1 $2"),
  possibly("and", "( NAME ( BE ) DET WORD{1,3} ,? and the? PROPER ) ,? (?= DET WORD{1,3} END/of/in )", "$1 $2"),
  possibly("and", "( ( BE ) the WORD{1,3} of the? NAME ,? and the? PROPER ) ,? (?= the WORD{1,3} END )", "$1 $2"),
  possibly("like", `START ( ${NAMED} ) , like ( ${NAMED} ) , ( PLAIN/has/also{2,12} ) END`, "$1 $3 . $2 $3"),
  possibly("whose", `( whose WORD{1,3} BE ${VALUE} ,? and ) (?= WORD{1,3} BE )`, "$1 whose"),
  possibly("comes come", `START from ( PLAIN{1,6} ) ( comes/come ) ( ${NAMED} ) END`, "$3 $2 from $1"),
  possibly("latter", ",? the latter of (?= which/whom )", ","),
  possibly("call calls", "call/calls ( its/his/her/their WORD{1,3} ) ( the? PROPER )", "has $2 as $1"),
  possibly(".", ". (?= with PLAIN{1,8} END | PROPER END )", ","),
  possibly("latter", "( PROPER ) ( ./,/; and? ) the latter (?! NOUN )", "$1 $2 $1"),

  // Noun phrases.
  possibly("and", "START the/a/an ( COMMON{1,2} ) and ( COMMON{1,2} ) ,? ( PROPER )", "$3 , a $1 and a $2 ,"),
  possibly("a an the", "( a/an/the ) ( COUNT ) ( NOUN ) ( NOUN/NAME{1,3} )", "$1 $4 with $2 +3"),
  possibly("used needed required", `( NOUN ) (?: that/which BE )? ( used/needed/required ) ${MAKING}`, "~2 $1 for"),
  possibly(
    "is are was were",
    "( NOUN ) (?: that/which BE )? ( PARTICIPLE ) (?= in/at/on/within/there/BE/,/and/END )",
    "~2 $1",
  ),
  certainly("of", "( MENTION ) of ( NOUN ) (?= ,/and/END )", "$1 $2", isAmountInList),
  possibly("as", `( has/have/had ) as ( (?: one of )? DET WORD{1,3} ) ,? ( ${VALUE} )`, "$1 $3 as $2"),
  possibly(
    "as among",
    `has/have/had/uses/use/includes/contains/counts ( ${VALUES} ) as/among ( DET? WORD{0,2} PLURAL ) (?! NOUN )`,
    "has $2 , $1",
  ),
  possibly("other", "(?<= ./,/and some? ) other (?= WORD? PLURAL )", ""),
  possibly("or", "( PROPER ) , or ( the? PROPER , )", "$1 , known as $2"),
  // If both are so, then one or the other is.
  possibly("or", "( MENTION ,? ) or (?= DET? MENTION )", "$1 and"),
  possibly("or", "( NAME OPEN ) or (?= NAME CLOSE )", "$1 known as"),
  possibly("being", `with ( ${VALUE} ) being`, "with $1 as"),

  // How many of a model there are.
  possibly(
    "were been",
    `(?: a total of )? ( COUNT ) units/examples? (?: of the )? ( NAME ) PLURAL? (?: were | have been ) ( PARTICIPLE )`,
    "$2 was $3 $1",
  ),
  possibly("which", "of which ( COUNT ) were ( PARTICIPLE )", "which was $2 $1"),

  // Relative clauses with no "that".
  possibly("year date", "( the year/date ) (?= the? PROPER BE? WORD{1,2} BE/END )", "$1 in which"),
  possibly(
    "the",
    "( START/BE the (?: NOUN of )? WORD? NOUN ) (?= the? PROPER (?: BE WORD? PREP | WORD{1,2} PREP? ) BE/END )",
    "$1 that",
  ),

  // Who did a part of the work.
  possibly(
    CRAFT,
    `(?: did/provided/provides/supplied/created/handled | BE responsible for ) ( the NOUN? ${CRAFT} ) of/for/on/in`,
    "is $1 of",
  ),
  possibly(WRITING, `wrote/writes/composed/composes ( the ${WRITING} ) of/for/to/on`, "is $1 of"),
  possibly(CRAFT, `( ${CRAFT} (?: of/for/on/in PLAIN{1,5} )? BE ) done/provided/supplied/created/handled? by`, "$1"),
  possibly(WRITING, `( ${WRITING} (?: of/for/on/to PLAIN{1,5} )? BE ) written/composed by`, "$1"),
  possibly(CRAFT, `( has/with ) ( NOUN? ${CRAFT} ) by ( ${NAMED} )`, "$1 $3 as its $2"),

  // Where one place lies from another.
  possibly(
    DIRECTION,
    `(?: BE located/situated/found? | lies/lie/sits ) (?: to the )? ( ${DIRECTION} ) of`,
    "is the $1 of",
  ),
  possibly(DIRECTION, `(?<= has/with/,/and ) ( ${NAMED} ) to its/the ( ${DIRECTION} ) (?! of )`, "$1 as its $2"),
  possibly(
    DIRECTION,
    `( ${NAMED} ) (?: BE located/situated? | lies/lie ) to its/the ( ${DIRECTION} ) (?! of )`,
    "$1 is its $2",
  ),
  possibly(DIRECTION, `to its ( ${DIRECTION} ) ,? is/lies/are`, "its $1 is"),
  possibly(DIRECTION, `START to the ( ${DIRECTION} of ${NAMED} ) ,? is/lies`, "the $1 is"),

  // Spans of time.
  possibly(
    "( )",
    "(?<! of/is/was/as/became ) ( PROPER ) OPEN ( DATE ) DASH ( DATE ) CLOSE",
    "$1 , born on $2 and died on $3 ,",
  ),
  possibly("between", "between ( DATE ) and ( DATE )", "from $1 to $2"),
  possibly(
    AT_ONCE_WORDS,
    `( the? PROPER ) BE the? ( WORD{1,2} ) ${AT_ONCE} ( the? PROPER/he/she ) ${SERVED}`,
    "$3 served under $2 $1",
  ),
  possibly(AT_ONCE_WORDS, `${SERVED} ${AT_ONCE} ( the? PROPER ) BE the? ( WORD{1,2} )`, "served under $2 $1"),
  possibly(AT_ONCE_WORDS, `${SERVED} ${AT_ONCE} the? ( WORD{1,2} ) BE ( the? PROPER )`, "served under $1 $2"),
  possibly("office", `${SERVED} (?= under/during/with/from/until )`, "served"),
  possibly("takes took", "it takes/took ( PLAIN{1,5} ) ( MENTION ) to ( PLAIN{1,6} ) (?= END/,/and )", "$1 $3 in $2"),
  possibly("every", "once? every (?= MENTION )", "in"),
  possibly("as", "( PARTICIPLE ) as of (?= DATE )", "$1 on"),

  // Set phrases.
  possibly("should", "should be (?= served/eaten/drunk/stored/kept/taken )", "is"),
  possibly("made composed consists", "(?: BE made up of | BE composed of | consists of ) (?= COUNT )", "has"),
  possibly("just", "just (?= MENTION )", ""),
  certainly("remotely", "does not work remotely", "is not remote"),
  certainly("remotely", "works remotely", "is remote"),
  possibly("prior", "prior to", "before"),
  possibly("subsequent", "subsequent to", "after"),
  possibly("school college", "went to school/college at", "studied at"),
  possibly("across", "( MENTION ) across (?= END/,/and )", "$1 wide"),
  possibly("for", `( has/have/had ${VALUE} ) for (?= a/an/its NOUN END/,/and )`, "$1 as"),
  possibly("find", "where you/one can? find", "the place of"),
  possibly("there", "there BE ( COUNT WORD{1,2} ) and ( COUNT WORD{1,2} ) in/at ( the? PROPER )", "$3 has $1 and $2"),
  possibly("out", "( based/operates/operated/works ) out of", "$1 in"),
  possibly("responsible", "BE responsible for (?= GERUND )", "did"),
  possibly("total all", "(?<! and PLAIN{1,8} ) (?<= PLURAL ) in total/all (?! of/NOUN/, )", ""),
  possibly(
    "formerly previously originally",
    "( OPEN/, formerly/previously/originally ) (?= the? NAME CLOSE/, )",
    "$1 known as",
  ),
  possibly("by", "START by profession/occupation/trade ,?", ""),
  certainly("when", "( the year/date/day ) when", "$1 in which"),
  possibly("using", "( PARTICIPLE ) using", "$1 with"),
  possibly("used", `( BE used ) ${MAKING}`, "$1 in"),
  possibly("by", "( BE a/an COMMON{1,3} ) by profession/occupation/trade", "$1"),
  possibly("that", "( occupation/profession/job/role BE ) that of", "$1"),
  possibly("otherwise alternatively", "otherwise/alternatively (?= known/called/named/referred )", ""),
  possibly("known", "BE also? known by/under ( DET WORD name/title | DET nickname/abbreviation )", "has $1"),
  certainly("find", `you/one can/will find ( DET? (?: NOUN of? )? NAME )`, "$1 is found"),
  possibly("name", "known by/under the name of?", "known as"),
  possibly("name", "goes/go by/under the name of?", "is known as"),
  possibly("name", "( NOUN ) by the name of", "$1 called"),
  possibly("holds", "holds (?: the position/post/office/role of | office as )", "is the"),
  possibly("held", "held office as", "served as"),
  possibly("besides apart aside", "(?: besides | apart/aside from ) (?= being/having )", ""),

  // Contractions and slips of the pen.
  possibly("he she it", "START ( the? PROPER ) , he/she/it", "$1"),
  possibly("he she it they", "( MENTION ) (?= he/she/it/they BE/has/have/WORD )", "$1 ."),
  possibly("'s", "( NAME/that/which/who/he/she ) 's (?= PREP/DET/COUNT | PARTICIPLE PREP )", "$1 is"),
  possibly("'s whos which", "(?<! PREP ) (?: who 's | whos | which ) (?= WORD{0,2} NOUN BE )", "whose"),
  possibly("is was the", "( is/was/the/a/in/of/and ) \\1", "$1"),
];

function fill({ plain }: Rewording, { groups }: Found, word: MakeWord): Item[] {
  const items: Item[] = [];
  for (const part of plain) {
    const at = items.at(-1) ?? groups[0][0];
    const group = groups[Number(part[1])];
    // Items are copied, as each is a need of its own.
    if (part[0] === "$") items.push(...group.map((item) => ({ ...item })));
    else if (part[0] === "+") items.push({ ...(group[0] as Word), plural: true });
    else if (part[0] === "~") items.push({ ...(group[0] as Word), form: undefined, noun: 0, adverb: 0, adjective: 1 });
    else if (/^[.,]$/.test(part)) items.push({ kind: "mark", folded: part, start: at.end, end: at.end });
    else items.push(word(part, at));
  }
  return items;
}

export interface Reworded {
  readonly items: readonly Item[];
  readonly certain: boolean;
}

/** The claim in plainer words, if a turn of phrase that has a plainer form takes in an item that starts at one of `starts`. */
export function reworded(items: readonly Item[], starts: ReadonlySet<number>, word: MakeWord): Reworded | undefined {
  const present = new Set(items.map((item) => item.folded));
  const worthTrying = REWORDINGS.filter(
    (each) => (each.certain || starts.size > 0) && each.needs.some((needed) => present.has(needed)),
  );
  if (worthTrying.length === 0) return undefined;
  let text = new ItemText(items);
  let certain = true;
  for (const rewording of worthTrying) {
    let changed = text.items;
    for (const found of text.find(rewording.pattern).reverse()) {
      const isWanted =
        rewording.certain || text.items.slice(found.from, found.to + 2).some((item) => starts.has(item.start));
      if (!isWanted || rewording.applies?.(found, text.items) === false) continue;
      changed = changed.toSpliced(found.from, found.to - found.from, ...fill(rewording, found, word));
      certain &&= rewording.certain;
    }
    if (changed !== text.items) text = new ItemText(changed);
  }
  return text.items === items ? undefined : { items: text.items, certain };
}
