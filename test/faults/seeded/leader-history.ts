/** A node answered as the leader, at some moment between two times. */
export interface LeaderAnswer {
  name: string;
  epoch: number;
  head: number;
  askedAt: number;
  answeredAt: number;
}

/** An epoch has one leader, and none answers once a later one has. Nor does the head ever go back. */
export function leaderViolations(answers: LeaderAnswer[]) {
  const found = new Set<string>();
  const leaders = new Map<number, string>();
  const byAnswer = answers.toSorted((a, b) => a.answeredAt - b.answeredAt);
  const known = { epoch: 0, head: 0, answers: 0 };
  for (const { name, epoch, head, askedAt } of answers.toSorted((a, b) => a.askedAt - b.askedAt)) {
    for (; (byAnswer[known.answers]?.answeredAt ?? Infinity) < askedAt; known.answers++) {
      known.epoch = Math.max(known.epoch, byAnswer[known.answers]!.epoch);
      known.head = Math.max(known.head, byAnswer[known.answers]!.head);
    }
    if (!leaders.has(epoch)) leaders.set(epoch, name);
    if (leaders.get(epoch) !== name) found.add(`two leaders: ${leaders.get(epoch)} and ${name} in epoch ${epoch}`);
    if (epoch < known.epoch) found.add(`two leaders: ${name} served epoch ${epoch} after epoch ${known.epoch} began`);
    if (head < known.head) found.add(`stale head: ${name} gave version ${head} after ${known.head}`);
  }
  return [...found];
}
