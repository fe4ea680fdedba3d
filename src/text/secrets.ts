import { remembered } from "./remembered.js";
import { secretPlaces } from "./secret-places.js";
import { keyShapes, type Range } from "./secret-shapes.js";

/** Where a credential stands in a text. `sure` is false for what is worth hiding and too doubtful to report. */
export interface SecretMatch {
  kind: string;
  start: number;
  end: number;
  sure: boolean;
  /** A provider's own format, as opposed to a value that is known only by its name or place. */
  issued: boolean;
}

/** Each pattern's last group is the secret. Every repeat is bounded or ends the match, so that time is linear. */
const ISSUED: [kind: string, pattern: RegExp][] = [
  ["AWS access key", /\b((?:AKIA|ASIA)[A-Z0-9]{16})\b/g],
  ["GitHub token", /\b(gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})/g],
  ["GitLab token", /\b(glpat-[\w-]{20,})/g],
  ["Slack token", /\b((?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{18,})/g],
  ["Slack webhook", /hooks\.slack\.com\/services\/(T\w{6,14}\/B\w{6,14}\/\w{20,})/g],
  ["Stripe key", /\b([sr]k_live_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9]{28,})/g],
  ["Stripe test key", /\b([sr]k_test_[A-Za-z0-9]{16,})/g],
  ["Anthropic key", /\b(sk-ant-[\w-]{24,})/g],
  ["API key", /(?<![\w-])(sk-(?:proj|svcacct|admin|or-v1)-[\w-]{24,}|sk-[A-Za-z0-9]{32,})/g],
  ["Google key", /\b(AIza[\w-]{35}|GOCSPX-[\w-]{24,}|ya29\.[\w-]{40,})/g],
  ["npm token", /\b(npm_[A-Za-z0-9]{36,})/g],
  ["PyPI token", /\b(pypi-AgE[\w-]{50,})/g],
  ["Hugging Face token", /\b(hf_[A-Za-z0-9]{34,})/g],
  ["SendGrid key", /\b(SG\.[\w-]{22}\.[\w-]{43})/g],
  ["access token", /\b((?:do[opr]_v1|shp(?:at|ss|ca)|lin_api|sbp|gsk|dckr_pat|glsa)_[A-Za-z0-9]{27,})/g],
  ["JSON web token", /(?<![\w-])(eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{16,})/g],
];

const SECRET_NAME =
  "(?:pass(?:word|wd|phrase)|[_.-]pass|[_-]pwd|secret|token|(?:api|access|secret|private|signing|encryption|account|auth|master)[_.-]?key(?:_base)?)";
const VALUE = String.raw`(?:\\?"([^"\\\n]{4,512})\\?"|'([^'\n]{4,512})'|([^\s"'\x60,;&\\|<>(){}[\]=][^\s"'\x60,;&\\|<>(){}[\]]{3,}[([]?))`;

const PLACED: [kind: string, pattern: RegExp][] = [
  ["authorization header", /\b(?:Bearer|Authorization["']?: ?["']?(?:Basic|Token)) {1,4}([\w.~+/=-]{8,})/gi],
  ["password in a URL", /:\/\/[^\s:/@"']{0,128}:([^\s/@"']{3,256})@(?=[\w[])/g],
  [
    "password or key",
    new RegExp(
      String.raw`${SECRET_NAME}\\?["']?\]?(?:: ?(?:&?str|[sS]tring))?[ \t]{0,24}(?::=|=>|=|:(?!:))[ \t]{0,8}${VALUE}`,
      "gi",
    ),
  ],
  ["password or key", new RegExp(`--(?:[a-z]{1,16}-){0,3}${SECRET_NAME} ${VALUE}`, "gi")],
  ["password or key", /\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?[^\s:]{1,64}:([^\s"']{4,})/g],
  ["password or key", /\bmysql\w{0,8} [^\n]{0,200}?(?<= )-p["']?([^\s"']{4,})/g],
];

const KEY_HEADER = /-----BEGIN [A-Z ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g;
/** A row of a key's body, after the line break, quotes, indent or diff marker that leads up to it. */
const KEY_ROW =
  /(?:[\s"',+]|\\[rn]|-(?!-)|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{1,80}(?=[\n\\])){0,40}?([A-Za-z0-9/][A-Za-z0-9+/=]{15,}|[A-Za-z0-9+/=]{1,15}(?=(?:\s|\\n){1,40}-----END))/y;

/** One quick test that nearly every ordinary string fails. */
const HINT =
  /pass|pwd|secret|token|key|bearer|authorization|:\/\/|curl|mysql|AKIA|ASIA|gh[pousr]_|_pat_|glpat|xox|xapp|slack|k_live|k_test|whsec|sk-|AIza|GOCSPX|ya29|npm_|pypi-|hf_|SG\.|_v1_|shp|lin_api|sbp_|gsk_|glsa_|eyJ/i;

const PLACEHOLDER =
  /example|sample|dummy|fake|mock|placeholder|change.?(?:me|this|it)|replace|redacted|your|not.?(?:a.?)?real|xxxx|\*\*\*|\.\.\.|…|(.)\1{5}|123456|abcdef|qwerty|deadbeef/i;
const REFERENCE = /^[$%<{@#*~]|^\.{0,2}\/[\w.-]{1,40}(?:\/[a-z.]|$)|\$[{(]|\{\{|[#%]\{|%s|[([]$|^\w{2,12}:\/\//;
const USUAL_WORD = /pass|secret|token|test|admin|demo|local|hunter2|invalid|wrong/i;

export function matchSecrets(text: string): SecretMatch[] {
  if (!HINT.test(text)) return [];
  const matches = privateKeys(text);
  for (const [patterns, issued] of [
    [ISSUED, true],
    [PLACED, false],
  ] as const) {
    for (const [kind, pattern] of patterns) {
      for (const match of text.matchAll(pattern)) {
        const value = match.findLast((group) => group !== undefined) ?? "";
        const start = match.index + match[0].lastIndexOf(value);
        const lead = text.slice(match.index, start);
        if (!issued && !couldBeSecret(value, lead)) continue;
        const sure = !PLACEHOLDER.test(value) && (issued ? looksIssued(kind, value) : looksRandom(value));
        matches.push({ kind, start, end: start + value.length, sure, issued });
      }
    }
  }
  return matches;
}

/**
 * Hides what is or may be a credential: known forms, values in the places where one would stand, and long random
 * tokens. The length stays, so that spans into the text still hold.
 */
export function maskSecrets(text: string): string {
  if (text.length <= LONGEST_REMEMBERED) return maskShortText(text);
  if (latest.text !== text) latest = { text, masked: mask(text) };
  return latest.masked;
}

/** A report repeats its short texts many times, and several claims in a row cite one output. */
const LONGEST_REMEMBERED = 300;
const maskShortText = remembered(mask);
let latest = { text: "", masked: "" };

function mask(text: string): string {
  const known = matchSecrets(text).map(({ start, end }): Range => [start, end]);
  let masked = "";
  for (const [start, end] of [...known, ...secretPlaces(text), ...keyShapes(text)].sort((a, b) => a[0] - b[0])) {
    if (end > masked.length) masked = (masked + text.slice(masked.length, start)).padEnd(end, "*");
  }
  return masked + text.slice(masked.length);
}

function privateKeys(text: string): SecretMatch[] {
  const rows: SecretMatch[] = [];
  for (const header of text.matchAll(KEY_HEADER)) {
    KEY_ROW.lastIndex = header.index + header[0].length;
    let first = true;
    for (let row = KEY_ROW.exec(text); row; row = KEY_ROW.exec(text), first = false) {
      const [body = "", end] = [row[1], KEY_ROW.lastIndex];
      // Runs of one letter are usual at the start of a real key.
      const sure = first && body.length >= 40 && new Set(body).size > 16 && !/example|fake|dummy/i.test(body);
      rows.push({ kind: "private key", start: end - body.length, end, sure, issued: true });
    }
  }
  return rows;
}

/** False for a variable, a path, a number, or the next word of a sentence. `lead` is the match up to the value. */
function couldBeSecret(value: string, lead: string): boolean {
  if (
    REFERENCE.test(value) ||
    /^(?:true|false|null|none|undefined|string|(?:u?int|float|bytes)\d+\w*|urn:.*)$/i.test(value)
  )
    return false;
  if (lead.startsWith("://")) return true;
  const isPassword = /^[_.-]{0,2}(?:pass|pwd)|^curl|^mysql/i.test(lead);
  if (/^[\d.]+$/.test(value)) return isPassword && lead.endsWith("=");
  if (/^[\w./-]{1,200}\.[a-z]{1,5}(?::\d+)?$/.test(value) || /^[A-Z]+(?:_[A-Z0-9]+)+$/.test(value)) return false;
  if (/["']$/.test(lead)) return isPassword || !/ |^[a-z]{1,7}(?:-[a-z]+)?$/.test(value);
  if (/^[a-z_]+\d?(?:\??\.[a-z_]\w*)+[.!]?$/i.test(value)) return false;
  if (/\S=$|-p$/.test(lead) || lead.startsWith("curl")) return true;
  return /\d/.test(value) ? value.length >= 6 && /[a-z]/i.test(value) : looksRandom(value);
}

function looksIssued(kind: string, value: string): boolean {
  if (kind === "Stripe test key") return false;
  if (kind === "JSON web token") {
    return !PLACEHOLDER.test(Buffer.from(value.split(".")[1] ?? "", "base64url").toString());
  }
  return (
    new Set(value).size >= 10 &&
    !/[_-]test[_-]|TEST/.test(value) &&
    !/^(?:[a-z]+\d{0,2}[_-])+[a-z]+\d{0,3}$/.test(value)
  );
}

/** Names and phrases keep to one class of character for a word at a time. Generated values do not. */
function looksRandom(value: string): boolean {
  if (value.length < 10 || /[^!-~]/.test(value) || USUAL_WORD.test(value) || new Set(value).size < 8) return false;
  if (/^(?:sha\d+[-:]|pk_|phc_|0x|pbkdf2)/.test(value)) return false;
  if (/^[0-9a-f-]{24,}$/i.test(value)) return /\d/.test(value) && /[a-f]/i.test(value);
  if (/^[a-z\d]+(?:[_.:-][a-z\d]+)+$/.test(value) && /[a-z]{4}/.test(value)) return false;
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const meanLength = pieces.join("").length / pieces.length;
  return /\d/.test(value) ? pieces.length >= 5 && meanLength < 3.2 : value.length >= 20 && meanLength < 2.6;
}
