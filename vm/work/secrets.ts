export const MASK = "[masked]";

const NAME =
  "(?:password|passwd|passphrase|secret|token|credentials?|(?:api|access|secret|private|account|signing)[_-]?key)";
const SECRET_NAME = new RegExp(`${NAME}$|_pwd$|_pass$|_key$`, "i");

/** Keys whose issuers give them a shape of their own. */
const SHAPED = new RegExp(
  [
    "sk-[\\w-]{20,}",
    "[sr]k_(?:live|test)_\\w{10,}",
    "whsec_\\w{16,}",
    "gh[pousr]_\\w{20,}",
    "github_pat_\\w{20,}",
    "glpat-[\\w-]{16,}",
    "xox[abeprs]-[\\w-]{10,}",
    "(?:AKIA|ASIA)[A-Z0-9]{16}",
    "AIza[\\w-]{30,}",
    "ya29\\.[\\w-]{20,}",
    "(?:npm|hf)_[A-Za-z0-9]{30,}",
    "pypi-[\\w-]{40,}",
    "SG\\.[\\w-]{16,64}\\.[\\w-]{16,}",
    "eyJ[\\w-]{8,}(?:\\.[\\w-]+){0,4}",
  ]
    .map((shape) => `\\b${shape}`)
    .join("|"),
  "g",
);

/** A quoted or bare value. Inside JSON text its quotes are escaped. */
const VALUE = String.raw`(?:\\?"[^"\\\n]{1,512}|'[^'\n]{1,512}|[^\s"'\\,;&(){}\[\]<>]+)`;

/** Each keeps its first group and masks the rest. */
const LABELLED = [
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)(?:[^-]|-(?!----))*/g,
  /(:\/\/[^\s:/@"]{0,128}:)[^\s/"]{1,256}(?=@)/g,
  /((?:authorization|cookie)\\?["']?[:=] ?\\?["']?(?:(?:bearer|basic|token) )?|bearer (?=[\w.~+/-]{16}))[^\s"'\\]{6,}/gi,
  /(\bcurl\b[^\n|]{0,200}? (?:-u|--user) ?["']?[^\s:]{1,64}:|\bmysql\w*\b[^\n|]{0,200}? -p|\bsshpass -p ?)[^\s"']+/g,
];
const ASSIGNED = new RegExp(
  String.raw`((?:${NAME}|_pwd|_pass|_key)\\?["']? ?(?::=|[:=]) ?|--(?:[a-z]+-)?${NAME} )(${VALUE})`,
  "gi",
);
/** What stands after `token:` in code and in usage figures. */
const HARMLESS = /^(?:\$.*|=.*|ok|string|str|number|int|bool|boolean|true|false|null|none|undefined|\[masked\])$/i;

/** The values of variables that are named as secrets, which may be printed with no label. */
export function secretsIn(environment: Readonly<Record<string, string | undefined>>): string[] {
  return Object.entries(environment).flatMap(([name, value]) =>
    value && value.length >= 8 && SECRET_NAME.test(name) ? [value] : [],
  );
}

export function mask(text: string, known: readonly string[] = []): string {
  let masked = text;
  for (const secret of known) masked = masked.replaceAll(secret, MASK);
  for (const pattern of LABELLED) masked = masked.replace(pattern, `$1${MASK}`);
  return masked.replace(SHAPED, MASK).replace(ASSIGNED, (whole: string, label: string, value: string) => {
    const quote = /^\\?["']/.exec(value)?.[0] ?? "";
    return HARMLESS.test(value.slice(quote.length)) ? whole : label + quote + MASK;
  });
}
