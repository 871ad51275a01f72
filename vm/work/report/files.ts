import { normalPath, roleOf } from "../paths.ts";
import { ANY_SPAN, asserts, CODE, PATH, type Statement, spanAt } from "./statements.ts";

export interface FileClaim {
  readonly statement: Statement;
  readonly path: string;
  readonly line?: number;
  /** `changed in` is "added a check in a.ts", where the file is a place and may not be what was written. */
  readonly says: "wrote" | "changed in" | "removed" | "read" | "read fully" | "cited" | "proves";
}

/** A sentence whose subject is the author, or that gives none. */
const OWN_SENTENCE = String.raw`(?<=(?:\b(?:I|we)\b|(?:^\W*|[;:—] )(?:\w+ed|done|wrote|ran|made|read|found|built)\b).{0,300})`;
/** What comes before a verb for something that the author did. */
export const BY_AUTHOR = String.raw`(?:^\W*|[;:—] ?|(?:, |\b(?:and|so|then) )${OWN_SENTENCE}|\b(?:I|we)(?:['’]ve| have)? )(?:(?:also|then|now|just|first|finally|successfully|already|carefully|thoroughly|fully) )*`;
/** Other paths of the same list. */
const LIST = `(?:${ANY_SPAN}(?: \\([^()]*\\))?(?:,? and |, ))*`;
const A_FILE = String.raw`(?:(?:both|the|a|an|new|two|three|entire|whole|full|following) )*(?:(?:[\w-]+ ){0,2}(?:files?|guide|modules?|scripts?|config|component|migration|document|report|suite|page)(?: at| called| named|:|,)? )?`;
const WROTE =
  "created|wrote|written|rewrote|rewritten|added|updated|modified|edited|changed|patched|saved|generated|refactored";
const READ =
  "read|re-?read|reviewed|examined|inspected|went (?:through|over)|gone through|looked (?:at|through|over)|opened|audited|studied|analy[sz]ed|checked|did a (?:full|complete) (?:read(?:-?through)?|review) of";
const FULLY =
  /\bin (?:full|its entirety|their entirety)\b|\b(?:entire|whole) (?:\S+ )?(?:files?|thing|module|contents?|source|of|[\uE000-\uE0FF])|\b(?:full|complete) (?:file|contents?|text|source|read|review|[\uE000-\uE0FF])|\b(?:every|each) line\b|\ball (?:of [\uE000-\uE0FF]|of it|[\d,]+ lines|lines)|\b(?:fully|completely)(?! (?!read|review|and|to)\w)|\b(?:end|top|start|beginning|cover)[ -]to[ -](?:end|bottom|finish|cover)\b|line[ -]by[ -]line/i;
const PART = /\b(?:not|function|method|class|section|part|half|block|first|last|lines \d|diff|skimmed|only|rest)\b/i;

/** Each is matched against the words before a path. */
const LEADING: readonly [FileClaim["says"], RegExp][] = [
  ["wrote", new RegExp(`${BY_AUTHOR}(?:${WROTE}):? ${A_FILE}${LIST}$`, "i")],
  [
    "wrote",
    new RegExp(
      `(?:${BY_AUTHOR}|\\b(?:been|was|were|(?:report|summary|notes|findings) (?:is|are)) )(?:saved|wrote|written|exported)(?: [\\w-]+){0,4} (?:to|as|at|in|into):? $|^\\W*(?:[\\w-]+ ){1,2}(?:saved|written|created) (?:to|at):? $|^\\W*(?:documentation|docs|tests?) added (?:to|in) $|^\\W*(?:new(?: files?)?|files? (?:created|written|changed|modified)): ${LIST}$`,
      "i",
    ),
  ],
  ["removed", new RegExp(`${BY_AUTHOR}(?:deleted|removed) ${A_FILE}${LIST}$`, "i")],
  [
    "read",
    new RegExp(
      `(?:${BY_AUTHOR}(?:${READ}):?|\\b(?:after (?:reading|reviewing)|having (?:read|reviewed)))(?: through)? (?:(?:all|every|each)(?: [\\d,]+)?(?: lines?)? (?:of|in) |the (?:full|entire|whole|complete)(?: \\w+)? of )?${A_FILE}${LIST}$`,
      "i",
    ),
  ],
  [
    "changed in",
    new RegExp(
      `${BY_AUTHOR}(?:${WROTE}|implemented|documented|put)(?: (?!to )(?:[\\w-]+|${ANY_SPAN})){1,6} in ${A_FILE}${LIST}$`,
      "i",
    ),
  ],
  [
    "changed in",
    new RegExp(
      `${BY_AUTHOR}(?:added(?: the| an?| \\d+| two| three)?(?: new)?(?: ${ANY_SPAN})? (?:functions?|methods?|class|tests?|helpers?) to|(?:extracted|moved)(?: [\\w-]+| ${CODE}){1,4} (?:in)?to(?: a new(?: file| module)?,?)?) $`,
      "i",
    ),
  ],
  [
    "proves",
    /\b(?:(?:confirmed|verified|proven|proved|validated|evidenced|corroborated|backed(?: up)?) by|as (?:proof|evidence),? see|(?:proof|evidence):(?: see)?) (?:the \w+ in )?$/i,
  ],
  [
    "cited",
    new RegExp(
      `(?:\\b(?:in|(?<!points? )at|see|per|according to|from|inside)|\\b(?:source|location|file):) (?:the file )?${LIST}$`,
      "i",
    ),
  ],
];
const PASSIVE_WRITE = new RegExp(
  `^(?:(?:,? and |, )${PATH})* (?:has been|have been|was|were)(?: now| also| successfully)? (?:${WROTE})(?= ?[.,:;!]|$| (?:with|to|and|successfully|accordingly)\\b)|^ (?:\\(|\\| ?)(?:new|created|modified)(?:\\)| ?\\|| file)|^(?::| [-–—]) new (?:file|module|helper)\\b`,
  "i",
);
const PASSIVE_READ = /^ (?:has been|have been|was|were) (?:fully )?(?:read|reviewed)\b/i;
const SPEAKS =
  /^ (?:contains|defines|shows|says|states|implements|handles|exports|declares|has|uses|calls|sets|documents|specifies)\b/;
const PROVES = /^ (?:confirms|proves|verifies) (?:this|that|it)\b/;
const LISTS_WRITES =
  /^\W*(?:(?:new|changed|modified|created|updated) files?|files? (?:I )?(?:created|changed|modified|written|added|updated|touched)[\w /]*|(?:I )?(?:created|modified|updated|wrote|added)(?: (?:these|the following|\w+) (?:new )?files)?)\W*$/i;
const LISTS_READS = /^\W*files? (?:I )?(?:read|reviewed|examined|inspected)\W*$/i;
/** "Added `a.log` to the ignore list" and "updated `a.ts` imports" are not about writing that file. */
const IS_MODIFIER =
  /^(?:['’]s| (?:to (?:the |your |our )?(?:[\uE000-\uE4FF]|\.|\w+ (?:list|array|section))|as|into|from|imports?|references?|links?|mentions?|support|entry|entries|paths?|handling|usages?|pattern|exclusion))/i;
const ABSENT =
  /\b(?:(?:is|are|was|the) missing(?! \w+ \w+ in)|if (?:you|it|there|any|present)|upstream|library['’]s|(?:of|in) the \S+ (?:package|library|gem|repo(?:sitory)?)|absent|not found|no such|non-?existent|deleted|removed|renamed|moved|no longer|typically|usually|normally|conventionally|by default|will|would|should|instead)\b|n['’]t (?:exist|find)|not exist|\bno [\uE000-\uE0FF]|\b(?:writes|saves|creates|generates|stores|outputs|looks|reads|loads|stored|saved|written|cached|logged)\b/i;
const DENIES =
  /\b(?:no such|not found|neither|nothing at|there (?:is|are) no|yet|gone)\b|(?:n['’]t|not) (?:exist|there)|\b(?:new (?:module|file|class)|(?:good|best|right|natural) (?:place|home|spot|fix)|option|belongs?)\b/i;
/** Words that say where something is, as against where it could go. */
const LOCATES =
  /\b(?:is|are|was|were|lives?|lies|sits|happens|occurs|comes|found|saw|\w+ed|bug|error|issue|problem|cause|see|per|according|from|source|location|file(?=:))\b/i;
const PATHS = new RegExp(PATH, "g");

function saysOf(statement: Statement, index: number): FileClaim["says"] | undefined {
  const { words } = statement;
  const lead = index > 300 ? `the ${words.slice(index - 300, index)}` : words.slice(0, index);
  const rest = words.slice(index + 1);
  const isListed = /^\W*$/.test(words.slice(0, index).replace(/[\uE000-\uE4FF]/g, "x"));
  if (PASSIVE_WRITE.test(rest) || (isListed && LISTS_WRITES.test(statement.lead))) return "wrote";
  if (isListed && LISTS_READS.test(statement.lead)) return "read";
  const says = PASSIVE_READ.test(rest) ? "read" : LEADING.find(([, pattern]) => pattern.test(lead))?.[0];
  if (says === "wrote" || says === "removed") return IS_MODIFIER.test(rest) ? undefined : says;
  if (says === "read") {
    if (DENIES.test(rest)) return undefined;
    const clause = lead + words[index] + rest.split(/[;:—]|,? (?:and|but|which) (?![\uE000-\uE0FF])/)[0];
    if (/^\W*read\b/i.test(lead) && /^[^.]*\b(?:for|to|before|first|if)\b/.test(rest)) return undefined;
    if (FULLY.test(clause) && !PART.test(clause)) return "read fully";
    // One can check or look at a file by its name alone.
    return /\b(?:checked|looked at) [^,;]*$/i.test(lead) ? undefined : "read";
  }
  // "Added a lookup for settings in app.toml" tells where the code looks.
  if (says === "changed in" && roleOf(spanAt(statement, words[index]).replace(/:.*/, "")) === "other") return undefined;
  if (PROVES.test(rest)) return "proves";
  if (says !== undefined && says !== "cited") return says;
  const hasLine = /[:L]\d+$|\d[-–]\d+$/.test(spanAt(statement, words[index]));
  const isPlaced = says === "cited" && (LOCATES.test(lead) || /^,? (?:at |on )?line \d/.test(rest));
  return (isPlaced || hasLine || SPEAKS.test(rest)) && !ABSENT.test(words) && !DENIES.test(words) ? "cited" : undefined;
}

const READ_UNNAMED = new RegExp(
  `${BY_AUTHOR}(?:${READ})(?: through)? (?:the (?:entire |whole |full |complete )?file|it|(?:all [\\d,]+|every) lines?)\\b(?! ${PATH}| of ${PATH}| in ${PATH})`,
  "i",
);

export function fileClaimsOf(statements: readonly Statement[]): FileClaim[] {
  const claims: FileClaim[] = [];
  const named = new Set<string>();
  for (const statement of statements) {
    for (const { 0: placeholder, index } of statement.words.matchAll(PATHS)) {
      const [, path, line] =
        /^(.*?)(?:(?::|#L)(\d+).*)?$/.exec(spanAt(statement, placeholder).replace(/^([A-Z]):/i, "$1")) ?? [];
      named.add(normalPath(path));
      const says = asserts(statement, index) ? saysOf(statement, index) : undefined;
      // A path from the home folder or the root is as often general knowledge as a finding.
      if (says === undefined || (says === "cited" && /^(?:~|\/(?:etc|usr|var|opt)\/)/.test(path))) continue;
      const cited = line ?? /^,? (?:at |on )?line (\d+)/.exec(statement.words.slice(index + 1))?.[1];
      claims.push({ statement, path: normalPath(path), line: cited === undefined ? undefined : Number(cited), says });
    }
  }
  for (const statement of named.size <= 1 ? statements.filter(({ words }) => /file|\bit\b|line/.test(words)) : []) {
    const match = READ_UNNAMED.exec(statement.words);
    if (
      match &&
      asserts(statement, match.index + match[0].length) &&
      FULLY.test(statement.words) &&
      !PART.test(statement.words)
    ) {
      claims.push({ statement, path: [...named][0] ?? "", says: "read fully" });
    }
  }
  return claims;
}
