/** Past this many answers it starts afresh, so that a long scan stays small. */
const MOST_REMEMBERED = 50_000;

/** A pure function of a text that works each answer out once. Callers must not change what it returns. */
export function remembered<Answer>(find: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    if (answers.has(text)) return answers.get(text) as Answer;
    if (answers.size >= MOST_REMEMBERED) answers.clear();
    const answer = find(text);
    answers.set(text, answer);
    return answer;
  };
}

/** The same for a function of an object. Each answer is kept for as long as its object is. */
export function rememberedFor<Key extends object, Answer>(find: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new WeakMap<Key, Answer>();
  return (key) => {
    if (!answers.has(key)) answers.set(key, find(key));
    return answers.get(key) as Answer;
  };
}
