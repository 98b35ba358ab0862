// A commit is on a majority of etcd's members, of which one may have forgotten it. So the best of enough logs has every
// commit, and no leader lacks one as long as the members that are behind the best cannot elect it among themselves.
import type { steward } from '@colonnade/protocol';
import type { RaftPosition } from './wal.ts';

export type Turn = 'starts' | 'too few answer' | 'others go first';

const byAdvance = (a: RaftPosition, b: RaftPosition): number => b.term - a.term || b.index - a.index;

export function turnOf(own: steward.MemberLog, answers: readonly steward.MemberLog[]): Turn {
  const ranked = [own, ...answers.filter(({ ensemble }) => ensemble === own.ensemble)].sort(
    (a, b) => byAdvance(a, b) || a.url.localeCompare(b.url),
  );
  const [best = own] = ranked;
  const heard = ranked.filter((member) => member === own || best.urls.includes(member.url));
  const absent = best.urls.filter((url) => ![own, ...answers].some((member) => member.url === url)).length;
  const majority = Math.floor((heard.length + absent) / 2) + 1;
  if (absent > Math.max(0, majority - 2)) return 'too few answer';
  const behind = heard.filter((member) => byAdvance(member, best) > 0);
  if (!behind.includes(own)) return 'starts';
  const before = behind.filter((member, at) => member !== own && (member.votes || at < behind.indexOf(own)));
  return absent + before.length + 1 < majority ? 'starts' : 'others go first';
}
