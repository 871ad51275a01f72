import { isLiteral } from "../../knowledge/terms.ts";
import { HEDGES, isGrammarWord } from "../english/grammar-words.ts";
import { itemsOf, mentionOf, valuesIn } from "../english/items.ts";
import { INSTITUTIONS } from "../english/name-words.ts";
import { SORTS } from "../english/sorts.ts";
import type { Candidate, Choose, Item, Mention, Word } from "../english/syntax.ts";
import { isAbbreviation, isCapitalised, type Span, type Token, wordsOf } from "../english/tokens.ts";
import { rangesIn, ranksIn } from "./figures.ts";
import type { Sighting } from "./names.ts";
import type { Scene } from "./scene.ts";
import type { Wording } from "./wording.ts";

interface Option {
  readonly mention: Mention;
  /** Whether it is more likely a name than plain words. Undefined if there is no doubt. */
  readonly likely?: boolean;
}

function overlap(first: Span, second: Span): boolean {
  return first.start < second.end && second.start < first.end;
}

function crossesSentences(written: string, candidates: readonly Candidate[]): boolean {
  const stop = /([\p{L}\p{N}]+)[.!?;](?: |(?=\p{Lu}\p{Ll}))/u.exec(written);
  return (
    stop !== null &&
    !isAbbreviation(stop[1]) &&
    !/^\d$|^(?:Intl|Natl|Utd|Assn|Inst|Govt)$/.test(stop[1]) &&
    !candidates.some(({ label }) => /[.!?;]/.test(label))
  );
}

/** The wordings that use a word, among the relations that the things in a scene take part in. */
function wordingsWith(lemmas: readonly string[], scene: Scene): Wording[] {
  return scene.relationsWordedBy(lemmas).flatMap((property) => scene.glossary.wordings(property));
}

/** A short name after a longer one of the same thing, as "Tarn" after "Tarn, Ossery", means that thing. */
function narrowed(mentions: readonly Mention[]): Mention[] {
  return mentions.map((mention) => {
    const fuller =
      mention.candidates.length > 1 &&
      mentions.find((other) => other.start < mention.start && other.text.startsWith(`${mention.text},`));
    const meant = fuller
      ? mention.candidates.filter(({ term }) => fuller.candidates.some((each) => each.term === term))
      : [];
    return meant.length > 0 ? { ...mention, candidates: meant } : mention;
  });
}

/** Returns a function that lays the text out as items, settling each doubtful name by `choose`. */
export function layOut(
  text: string,
  tokens: readonly Token[],
  sightings: readonly Sighting[],
  scene: Scene,
): (choose: Choose) => Item[] {
  const { dictionary } = scene.glossary;

  const values = valuesIn(text, tokens);

  const options: Option[] = [];

  const isJoined = (sighting: Sighting): boolean =>
    sightings.some(
      (other) =>
        !overlap(sighting, other) &&
        sighting.candidates.some((a) => other.candidates.some((b) => scene.joined(a.term, b.term))),
    );
  // It is a value of a relation that something else in the claim has.
  const isFitting = ({ candidates }: Sighting): boolean =>
    candidates.some(
      ({ term, fit }) =>
        fit === "exact" &&
        scene.things
          .get(term)
          ?.links.some(
            (link) =>
              link.incoming &&
              [...scene.things.keys()].some((other) => other !== term && scene.values(other, link.property).length > 0),
          ),
    );
  const isCue = (word: string): boolean => {
    const { lemmas } = dictionary.analyse(word);
    return wordingsWith(lemmas, scene).some(({ cues }) => lemmas.some((lemma) => cues.has(lemma)));
  };
  // In "approved by Volta in 1990", the name may be a part of the relation's own name.
  const isInRelationName = (words: string[]): boolean =>
    wordingsWith(words.slice(-1), scene).some(
      ({ name, cues }) =>
        ` ${name} `.includes(` ${words.join(" ")} `) &&
        (words.length > 2 ||
          tokens.some(
            ({ folded }) =>
              folded && !words.includes(folded) && dictionary.analyse(folded).lemmas.some((lemma) => cues.has(lemma)),
          )),
    );

  for (const sighting of sightings) {
    const written = text.slice(sighting.start, sighting.end);
    const words = wordsOf(written);
    if (crossesSentences(written, sighting.candidates)) continue;
    const opens = /(^|[.!?]\s+)["“]?$/.test(text.slice(Math.max(0, sighting.start - 4), sighting.start));
    const plain = written === written.toLowerCase() || (opens && written.slice(1) === written.slice(1).toLowerCase());
    const isQuoted =
      /["“‘']/.test(text[sighting.start - 1] ?? "") && /^[.,]?["”’']/.test(text.slice(sighting.end, sighting.end + 2));
    const isGrammar = words.every((word) => isGrammarWord(word) || HEDGES.has(word));
    if (isGrammar && !isQuoted && (plain || (opens && words.length === 1))) continue;
    // A name must not swallow the article or verb beside it, as "a land" would be "Aland".
    const swallows = words.length > 1 && isGrammarWord(words[0]) && !isCapitalised(written);
    const fitting = sighting.candidates.filter(({ label }) => !swallows || wordsOf(label)[0] === words[0]);
    const isProper = fitting.some(({ fit, term }) => fit === "exact" && !isLiteral(term));
    const candidates = fitting.filter(
      ({ fit, term }) =>
        !isProper ||
        fit !== "loose" ||
        sightings.some((other) => other.candidates.some((each) => scene.joined(term, each.term))),
    );
    if (candidates.length === 0) continue;
    const value = values.find(({ start, end }) => start === sighting.start && end === sighting.end);
    const common = plain && !value && !isQuoted && words.every((word) => dictionary.analyse(word).known);
    const last = dictionary.analyse(words.at(-1) as string);
    const adjectival = candidates.some(({ fit }) => fit === "adjective") || (words.length === 1 && last.adjective > 0);
    const mention = mentionOf(text, sighting.start, sighting.end, {
      candidates,
      adjectival,
      crowded: sighting.crowded,
      quantity: value?.quantity,
      when: value?.when,
    });
    const isWording = common && words.length === 1 && isCue(words[0]);
    const standsOut =
      isCapitalised(written) || text === text.toLowerCase() || (!/\s\p{Lu}/u.test(text) && words.length > 1);
    // "The president of Orm" may be a relation and a name, though the graph has a thing of that name too.
    const isPhrase = (): boolean =>
      words.length > 1 &&
      !isQuoted &&
      sightings.some((other) => other !== sighting && sighting.start <= other.start && other.end <= sighting.end) &&
      (written.match(/(?<![\p{L}'’])\p{Ll}{3,}/gu) ?? []).some((word) => !isGrammarWord(word) && isCue(word));
    if (isInRelationName(words)) options.push({ mention, likely: false });
    else if (!common && isPhrase()) options.push({ mention, likely: !sighting.rephrased });
    else if (common)
      options.push({
        mention,
        likely: isWording ? isCapitalised(written) : standsOut || isJoined(sighting) || isFitting(sighting),
      });
    else options.push({ mention, likely: sighting.rephrased || /,| in /.test(written) ? true : undefined });
  }
  for (const mention of ranksIn(text, scene))
    options.push({
      mention,
      likely: wordingsWith(dictionary.analyse(mention.text.toLowerCase()).lemmas, scene).length === 0,
    });
  for (const range of rangesIn(text, tokens, scene)) {
    // A name or a text that is the whole range, such as a season, comes first.
    const rival = options.findIndex(({ mention }) => mention.start === range.start && mention.end === range.end);
    if (rival >= 0) options[rival] = { ...options[rival], likely: true };
    options.push({ mention: range });
  }
  for (const mention of values)
    if (
      !options.some(
        (option) =>
          !option.mention.span && option.mention.start === mention.start && option.mention.end === mention.end,
      )
    )
      options.push({ mention });
  options.sort(
    (a, b) => b.mention.end - b.mention.start - (a.mention.end - a.mention.start) || a.mention.start - b.mention.start,
  );

  // "The Institute", after "the Orm Institute of Design".
  const recallsName = ({ start, text: written, noun }: Word): boolean =>
    noun > 0 &&
    /\bthe $/i.test(text.slice(Math.max(0, start - 5), start)) &&
    sightings.some((each) => each.end < start && text.slice(each.start, each.end).split(" ").includes(written));
  // "Velm Airport" and "the University of Velm" are not Velm.
  const namesBody = ({ start, end, nounLemma }: Word): boolean =>
    INSTITUTIONS.has(nounLemma) &&
    sightings.some(
      (each) =>
        (each.end + 1 === start || text.slice(end, each.start) === " of ") &&
        !each.candidates.some(({ term, label }) => {
          const thing = scene.things.get(term);
          return wordsOf(label).includes(nounLemma) || (thing && scene.glossary.kindsOf(thing).has(nounLemma));
        }),
    );
  const isCommon = (word: Word): boolean =>
    recallsName(word) ||
    wordingsWith(word.lemmas, scene).length > 0 ||
    (SORTS.has(word.nounLemma) && !namesBody(word)) ||
    scene.glossary.classesNamed([word.folded]).length > 0;
  return (choose) => {
    const taken: Mention[] = [];
    const released: Mention[] = [];
    for (const { mention, likely } of options) {
      if (taken.some((other) => overlap(other, mention)) || released.some((other) => overlap(other, mention))) continue;
      if (likely === undefined || choose(likely, mention.start)) taken.push(mention);
      else if (
        !likely &&
        mention.text.includes(" ") &&
        isInRelationName(wordsOf(mention.text)) &&
        isCapitalised(mention.text)
      )
        released.push(mention);
    }
    return itemsOf(text, tokens, narrowed(taken.sort((a, b) => a.start - b.start)), dictionary, isCommon, choose);
  };
}
