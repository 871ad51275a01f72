import type { Dictionary } from "../english/dictionary.ts";
import { SORTS } from "../english/sorts.ts";
import type { Fit } from "../english/syntax.ts";
import { squash } from "../english/tokens.ts";
import { Memo } from "../memo.ts";

export interface Variant {
  readonly squashed: string;
  readonly fit: Fit;
  /** It counts only when written in capitals, as "US" does. */
  readonly capitals?: boolean;
}

const LEGAL_FORM = "(?:[AFSC]\\.? ?){1,2}[CFK]\\.?|Inc\\.?|Ltd\\.?|LLC|plc|GmbH|AG|Corp\\.?|Co\\.|Jr\\.?|Sr\\.?";
const TRAILING_FORM = new RegExp(`,? (?:${LEGAL_FORM})$`);
const LEADING_FORM = /^(?:\d\. )?(?:(?:[A-Z]\.?){2,3} )?(?=\p{Lu}\p{Ll})/u;
const TRAILING_KIND = / (?:language|people|music|cuisine|architecture)$/;
const SHORT_FORMS = Object.entries({ Saint: "St", Mount: "Mt", Fort: "Ft" });
const cache = new Memo<string, readonly Variant[]>();

/** The ways in which people write a name. None of them changes a letter: a near miss is another name. */
export function variantsOf(name: string, dictionary: Dictionary): readonly Variant[] {
  const cached = cache.get(name);
  if (cached) return cached;
  const variants = new Map<string, Variant>();
  const add = (text: string, fit: Fit, capitals = false): void => {
    const squashed = squash(text);
    if (squashed && !variants.has(squashed)) variants.set(squashed, { squashed, fit, capitals });
  };
  add(name, "exact");
  if (name.length <= 200) {
    const unbracketed = name.replace(/ ?\([^)]*\)/g, "");
    const parts = unbracketed.split(", ");
    add(name.replaceAll("&", "and"), "exact");
    add(name.replace(/ and /g, " "), "exact");
    add(name.replace(/, (?=[^,]*$)/, " and "), "short");
    add(name.replace(/^the /i, ""), "exact");
    add(unbracketed, "short");
    for (const [full, short] of SHORT_FORMS) {
      if (name.includes(`${full} `)) add(unbracketed.replace(`${full} `, `${short} `), "short");
      else if (name.includes(short)) add(unbracketed.replace(new RegExp(`\\b${short}\\.? `), `${full} `), "short");
    }
    if (!/\d/.test(parts.at(-1) as string)) {
      for (let kept = parts.length - 1; kept > 0; kept--) add(parts.slice(0, kept).join(), "short");
      if (parts.length > 1) add(`${parts[0]} in ${parts.slice(1).join()}`, "short");
      if (parts.length > 2) add(parts[0] + parts.at(-1), "short");
    }
    const core = parts[0].replace(/^the /i, "");
    add(core.replace(/(?<=\p{Ll} )(?:\p{Lu}\.? )+(?=\p{Lu}\p{Ll})/u, ""), "short");
    add(core.replace(/^\d\. /, ""), "short");
    add(core.replace(TRAILING_KIND, ""), "short");
    if (core.split(" ").length > 2) add(core.replace(/^(Dr|Mrs?|Ms|Prof|Sir|Dame)\.? /, ""), "loose");
    add(
      core.replace(/^United States\b/, "US").replace(/^United Kingdom\b/, "UK"),
      "loose",
      core.split(" ").length === 2,
    );
    add(name.replace(/^(.*) \((.*)\)$/, "$2 $1"), "short");
    add(core.replace(/ F\.?C\.?$/, " Football Club"), "short");
    add(core.replace(TRAILING_FORM, ""), "loose");
    const [group, within] = core.split(" in ");
    if (within && !/\d/.test(within)) for (const text of [group, group.replace(TRAILING_KIND, "")]) add(text, "loose");
    if (SORTS.has(core.slice(core.lastIndexOf(" ") + 1).toLowerCase())) add(core.replace(/ \S+$/, ""), "loose");
    if (/^(\d\. |(\p{Lu}\.?){2,3} )/u.test(core)) add(core.replace(LEADING_FORM, ""), "loose");
    const initials = core.match(/(?<![\p{L}.])\p{Lu}(?=\p{Ll})/gu) ?? [];
    if (initials.length > 2) add(initials.join(""), "loose", true);
    const place = /^\p{Lu}/u.test(core) ? dictionary.place(squash(core)) : undefined;
    for (const alias of place?.aliases ?? []) add(alias, "loose", alias.length <= 3);
    for (const adjective of place?.adjectives ?? []) add(adjective, "adjective");
    const last = /\p{L}{3,}$/u.exec(core)?.[0].toLowerCase();
    const { plural = false, nounLemma = "", noun = 0 } = last ? dictionary.analyse(last) : {};
    if (last && plural) add(core.slice(0, -last.length) + nounLemma, /ans?$|ese$/.test(last) ? "adjective" : "loose");
    else if (last && (noun > 0 || /an$/.test(last)))
      add(
        core
          .replace(/(?<=[^aeiou])y$/, "ie")
          .replace(/(?<=ch|sh|[sx]|[ta]o)$/, "e")
          .concat("s"),
        "loose",
      );
  }
  cache.set(name, [...variants.values()]);
  return [...variants.values()];
}
