import type { VNode } from 'preact';
import { counted, size } from '../format.ts';
import { Badge } from '../parts/marks.tsx';
import { Panel } from '../parts/panel.tsx';
import { type Copy, type Node, toneOf } from './load-cluster.ts';

const ROLES: Readonly<Record<string, string>> = { both: 'data and coordinator' };

export function NodeCard({ node, copies }: { node: Node; copies: readonly Copy[] }): VNode {
  const { name, role, address, keeper, up, status } = node;
  const badges = (
    <span>
      {keeper && <Badge tone="busy">leader</Badge>}
      {['joined', 'filling', 'leaving'].includes(status) && <Badge tone="warning">{status}</Badge>}
      <Badge tone={up ? 'good' : 'bad'}>{status === 'lost' ? 'lost' : up ? 'up' : 'down'}</Badge>
    </span>
  );
  return (
    <Panel title={name} aside={badges}>
      <p class="notice">
        {ROLES[role] ?? role} · {address}
      </p>
      <ul class="copies">
        {copies.map((copy) => (
          <li key={copy.shard ?? 0} class={toneOf(copy)}>
            <strong>{copy.shard === null ? 'Mirrors' : `Shard ${copy.shard}`}</strong>
            <span>{copy.state}</span>
            {copy.missing_segments > 0 && (
              <small title={counted(copy.missing_segments, 'segment')}>
                lacks {size(copy.missing_bytes).replace(' ', '\u00a0')}
              </small>
            )}
          </li>
        ))}
        {copies.length === 0 && <li class="plain none">Holds no rows</li>}
      </ul>
    </Panel>
  );
}
