/** What each framework's assertions check. Names are compared in lower case, without `assert`, `to`, `be` and the like. */

/**
 * `near`: equal within a tolerance. `part`: contains or matches. `some`: there at all, or of some type.
 * `holds`: its argument is a condition. `none`: it cannot fail. `unknown`: no table has it.
 */
export type Strictness = "exact" | "near" | "above" | "below" | "part" | "throws" | "some" | "none" | "unknown";

interface Matcher {
  strictness: Strictness | "holds";
  /** The value that its name stands for, as in `assertNull`. */
  implies?: string;
  /** What it looks at in its subject, as in `toHaveLength`. */
  aspect?: string;
}

const TABLE: [Matcher, names: string][] = [
  [
    { strictness: "exact" },
    `be is eq eql equal equals equalto same sameas strictequal strictequals deepequal deepequals deepstrictequal
     equalvalues exactly equivalent equivalentto arrayequals iterableequals contentequals listequal dictequal setequal
     tupleequal sequenceequal multilineequal countequal containsexactly containexactly containsexactlyinanyorder
     matcharray elementsmatch jsoneq streq floateq doubleeq equalerror erroris
     status statuscode httpstatus exactjson text value message url title attribute`,
  ],
  [{ strictness: "exact", aspect: "length" }, "length lengthof len size count"],
  [{ strictness: "exact", aspect: "length", implies: "0" }, "empty"],
  [{ strictness: "exact", aspect: "snapshot" }, "matchinlinesnapshot matchsnapshot snapshot"],
  [{ strictness: "exact", implies: "0" }, "zero"],
  [{ strictness: "exact", implies: "null" }, "null nil none undefined"],
  [
    { strictness: "exact", aspect: "calls" },
    `calledwith calledoncewith calledexactlyoncewith lastcalledwith nthcalledwith calledtimes calledonce`,
  ],
  [{ strictness: "some", aspect: "calls" }, "called"],
  [
    { strictness: "near" },
    `closeto almostequal almostequals indelta inepsilon within approx approximately near allclose relativeeq absdiffeq
     approxeq equalswithdelta plusorminus`,
  ],
  [
    { strictness: "above" },
    "greater greaterthan greaterequal greaterorequal greaterthanorequal greaterthanorequalto greaterorequalto above least atleast gt gte ge",
  ],
  [
    { strictness: "below" },
    "less lessthan lessequal lessorequal lessthanorequal lessthanorequalto lessorequalto below most atmost lt lte le",
  ],
  [
    { strictness: "part" },
    `contain contains containequal containtext containsstring containsubstring containskey containsall containsanyof
     stringcontains stringcontainsstring include includes in match matches matchobject regex regexp matchesregex
     matchesregularexpression startwith startswith endwith endswith stringstartswith stringendswith subset property key
     arrayhaskey item items oneof anyof between inrange errorcontains messagecontaining jsonfragment see like`,
  ],
  [
    { strictness: "throws" },
    `throw throws throwerror throwsasync throwsexactly throwsexception throwsexceptionasync throwexception throwsany
     raise raises raisesregex raiseerror raiseexception rejects failswith panics exception exceptionmessage`,
  ],
  [
    { strictness: "some" },
    `defined truthy falsy falsey exist exists present instance instanceof instancetype aninstanceof kindof akindof a an
     type typeof oftype assignablefrom array string int float numeric object respondto positive negative anything some
     error successful visible attached inthedocument notnullvalue`,
  ],
  [{ strictness: "holds", implies: "true" }, "true ok assert that check require"],
  [{ strictness: "holds", implies: "false" }, "false refute"],
  [{ strictness: "none" }, "pass succeed performassertions"],
];

const MATCHERS = new Map(TABLE.flatMap(([matcher, names]) => names.split(/\s+/).map((name) => [name, matcher])));

/** Words that lead up to a matcher. */
const FILLER = /^(?:xct|assert|expect|should|must|to|be|been|is|are|has|have|does|do|deep|and|resolves|which)$/;
const NEGATION = /^(?:not|no|never|refute|wont|doesnt)$/;

export interface NamedMatcher extends Matcher {
  name: string;
  negated: boolean;
}

/** Looks up a name in any style: `toBeGreaterThan`, `assert_not_nil`, `EXPECT_NE`, `not.to.equal`. */
export function matcherNamed(written: string): NamedMatcher {
  const words = (written.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).flatMap((word) =>
    /^ne$/i.test(word) ? ["not", "eq"] : word.toLowerCase(),
  );
  const negated = words.filter((word) => NEGATION.test(word)).length % 2 === 1;
  const plain = words.filter((word) => !NEGATION.test(word));
  const start = plain.findIndex((word) => !FILLER.test(word));
  const name = start < 0 ? (plain.at(-1) ?? "assert") : plain.slice(start).join("");
  return { ...(MATCHERS.get(name) ?? { strictness: "unknown" }), name, negated };
}

/** A word in a chain that only leads on to the matcher: `to`, `not_to`, `Is`, `resolves`. */
export function leadsOn(word: string): boolean {
  return word.split(/_|(?<=[a-z])(?=[A-Z])/).every((part) => FILLER.test(part.toLowerCase()) || /^not$/i.test(part));
}

/** Stands for any value, or for any that has some part. */
export const WILDCARD =
  /\bexpect\.(?:any|anything|\w+Containing|stringMatching)\(|\bANY\b|\.Anything|\bIt\.IsAny|\bAtMost|\batMost|\bArg\.Any|\bany\w*\(\)|\banything\b|\b(?:an_instance_of|kind_of|hash_including)\(/g;
/** Every error is one of these. */
export const ANY_ERROR = /^\\?(?:Base|Standard|Runtime)?(?:Exception|Error|Throwable)(?:(?:\.|::)class)?$/;
/** Where a tolerance is given as a number of decimal places, so that fewer is laxer. */
export const COUNTS_PLACES = /\btoBeCloseTo\b|AlmostEquals?\b(?!.*delta ?=)|precision:|\bAssert\.Equal\(.*, ?\d+\)/;
