/** The places in a command or URL where a credential may stand, whatever it looks like. */
import { isCommitId, looksGenerated, type Range } from "./secret-shapes.js";

const SECRET_WORD =
  /(?:^|[^a-z])(?:\w*(?:password|passwd|secret|token|apikey)|key|pass|pwd|pw|pin|auth|authorization|cookie|session|sessionid|sid|credentials?|sig|signature|salt|otp)$/i;
const NAMES_A_COMMIT = /sha|commit|rev|ref|head|base|hash|digest|oid/i;
const REFERENCE = /^(?:\$[A-Z_][A-Z_\d]*|\$[a-z_]*|\$[{(].*|%\w+%|<.*|\{.*|\*+|[Tt]rue|[Ff]alse|null|[Nn]one|\d{1,3})$/;
const PATH_OR_URL = /^(?:~|\.{1,2})?\/[\w.-]+(?:\/[a-z.]|\.\w+$)|^\/[a-z]*$|^\w+:\/\/|^[\w./-]+\.[a-z]{1,5}$/;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

const VALUE = String.raw`(?:\\?"([^"\n]{1,2000}?)\\?"|'([^'\n]{1,2000})'|([^\s"'\x60;&|<>()=][^\s"'\x60;&|<>()]{0,2000}))`;
const PASSWORD_OPTIONS = [
  "sshpass -p ?",
  String.raw`(?:login|mongo\w*)\b[^\n|;&]{0,200}? -p[ =]?`,
  String.raw`redis-cli\b[^\n|;&]{0,200}? -a `,
  String.raw`sqlcmd\b[^\n|;&]{0,200}? -P ?`,
];

/** A value that is not a word, a number, a path or a commit id. */
function isOdd(value: string, name: string): boolean {
  if (PATH_OR_URL.test(value) || (isCommitId(value) && (value.length <= 12 || NAMES_A_COMMIT.test(name)))) return false;
  if (UUID.test(value)) return !/id$/i.test(name);
  return looksGenerated(value, 8) || /^\d{16,}$/.test(value);
}

function isSecret(value: string, name: string): boolean {
  if (!SECRET_WORD.test(name.replace(/([a-z])([A-Z])/g, "$1_$2"))) return isOdd(value, name);
  // In code, `key=name` and `auth=self.auth` are ordinary arguments.
  const isArgument = name === name.toLowerCase() && /^[a-z_.[\]]+,?$/i.test(value) && !isOdd(value, name);
  return !isArgument && !PATH_OR_URL.test(value);
}

/** In each pattern the first group is the value's name, and the last one that matched is the value. */
const PLACES: [pattern: RegExp, isHidden: (value: string, name: string) => boolean][] = [
  // Variables, options, connection strings and a URL's query.
  [new RegExp(String.raw`(?<![\w.])([A-Za-z_][\w.]{0,80})=(?=${VALUE})`, "dg"), isSecret],
  [
    /(:\/\/)([^\s:/@"']{1,512})(?::[^\s/@"']{0,512})?@/dg,
    (user) => !/^[a-z_.-]{1,20}\d{0,2}$/.test(user) || isOdd(user, ""),
  ],
  [/(:\/\/)[^\s:/@"']{0,128}:([^\s/"']{1,256})@(?=[\w[])/dg, () => true],
  [/\b((?:Set-)?Cookie)["']?: ?["']?([\w.-]{1,80}=[^\n"'`]+)/dgi, () => true],
  [/(?:-H|--header)[ =]?["']([\w-]{1,80}): ?(?:Bearer |Basic |token )?([^\n"']+)/dgi, isSecret],
  [new RegExp(String.raw`\b(${PASSWORD_OPTIONS.join("|")})${VALUE}`, "dg"), () => true],
  // A setting's name and then its value, as in `config set api_key VALUE`.
  [
    new RegExp(String.raw`(?<![\w.])([\w.]{0,60}(?:key|secret|token|password|auth))["']?:? (?=${VALUE})`, "dgi"),
    (value, name) => !value.includes(" ") && value.length >= 10 && isOdd(value, name),
  ],
];

export function secretPlaces(text: string): Range[] {
  if (!/[=:]| -|key|secret|token|password|auth/i.test(text)) return [];
  const found: Range[] = [];
  for (const [pattern, isHidden] of PLACES) {
    for (const match of text.matchAll(pattern)) {
      const range = match.indices?.findLast((group) => group !== undefined);
      const value = range ? text.slice(...range) : "";
      if (range && !REFERENCE.test(value) && isHidden(value, match[1] ?? "")) found.push(range);
    }
  }
  return found;
}
