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
