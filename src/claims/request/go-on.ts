const GO_ON = /\b(?:continue|resume|retry|(?:keep|carry|go) (?:going|on)|try (?:it |that )?(?:again|now))\b/;
const COURTESY = /\b(?:ok|okay|yes|please|pls|now|thanks|(?:from )?where you left off)\b/g;

/** The user only tells the agent to go on, and asks for nothing new. */
export function onlySaysGoOn(message: string): boolean {
  const text = message.toLowerCase();
  return GO_ON.test(text) && !/[\p{L}\d]/u.test(text.replace(GO_ON, "").replace(COURTESY, ""));
}
