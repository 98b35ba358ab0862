import type { VNode } from 'preact';
import { LEADERLESS } from '../api.ts';
import { count, total } from '../format.ts';
import { Listing, type ListingColumn } from '../parts/listing.tsx';
import { Badge, Bar, type Tone } from '../parts/marks.tsx';
import { Panel } from '../parts/panel.tsx';
import { Empty, Waiting } from '../parts/states.tsx';
import { useLoaded } from '../use-loaded.ts';
import type { ViewProps } from '../view.ts';
import { LoadCharts } from './load-charts.tsx';
import { type Cluster, type Finding, leaderless, loadCluster, type Shard, toneOf } from './load-cluster.ts';
import { NodeCard } from './node-card.tsx';

const SEVERITIES: Readonly<Record<string, Tone>> = { failing: 'bad', 'at risk': 'warning' };

const ABOUT_FINDINGS: readonly ListingColumn<Finding>[] = [
  { title: 'Severity', cell: ({ severity }) => <Badge tone={SEVERITIES[severity]}>{severity}</Badge> },
  {
    title: 'What is wrong, and what to do',
    class: 'wide',
    cell: ({ problem, remedy }) => (
      <>
        {problem} <span class="quiet">{remedy}</span>
      </>
    ),
  },
];

export function ClusterView({ me, database }: ViewProps): VNode {
  if (me.admin) return <Overview database={database} />;
  return <Empty title="Only an admin sees the nodes and shards">The other views show what you may use.</Empty>;
}

function Overview({ database }: { database: string }): VNode {
  const loaded = useLoaded(database, (signal) => loadCluster(database, signal), 3000);
  const { value: cluster, error } = loaded;
  const noLeader = error === LEADERLESS;
  const findings = noLeader ? [leaderless(cluster)] : error ? undefined : cluster?.findings;
  return (
    <>
      {(cluster || noLeader) && <Figures findings={findings} cluster={error ? undefined : cluster} />}
      {findings && findings.length > 0 && (
        <Panel title="Findings">
          <Listing rows={findings} columns={ABOUT_FINDINGS} keyOf={({ problem }) => problem} />
        </Panel>
      )}
      {!noLeader && (
        <Waiting for={loaded}>
          {(known) => (
            <>
              <div class="nodes">
                {known.nodes.map((node) => (
                  <NodeCard
                    key={node.name}
                    node={node}
                    copies={known.copies.filter((copy) => copy.node === node.name)}
                  />
                ))}
              </div>
              <LoadCharts database={database} nodes={known.nodes.map(({ name }) => name)} />
              <Shards {...known} />
            </>
          )}
        </Waiting>
      )}
    </>
  );
}

function figuresOf({ nodes, shards, copies }: Cluster): Record<string, string> {
  const ofShards = copies.filter(({ shard }) => shard !== null);
  return {
    'Nodes up': `${nodes.filter(({ up }) => up).length} of ${nodes.length}`,
    Shards: count(shards.length),
    'Copies serving': `${ofShards.filter(({ state }) => state === 'serving').length} of ${ofShards.length}`,
    'Sharded rows': count(total(shards, ({ rows }) => rows)),
  };
}

function verdictOf(findings: readonly Finding[] | undefined): readonly [string, Tone] {
  if (!findings) return ['unknown', 'plain'];
  const worst = Object.entries(SEVERITIES).find(([name]) => findings.some(({ severity }) => severity === name));
  return worst ?? ['healthy', 'good'];
}

/** It is given only what is known now. */
function Figures({ findings, cluster }: Partial<Pick<Cluster, 'findings'>> & { cluster: Cluster | undefined }): VNode {
  const [verdict, tone] = verdictOf(findings);
  return (
    <dl class="figures">
      <div class={`panel ${tone}`}>
        <dt>Cluster</dt>
        <dd>{verdict}</dd>
      </div>
      {Object.entries(cluster ? figuresOf(cluster) : {}).map(([name, figure]) => (
        <div key={name} class="panel">
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

function Shards({ shards, copies }: Cluster): VNode {
  const fullest = Math.max(...shards.map(({ rows }) => rows));
  const copiesOf = ({ id }: Shard): VNode[] =>
    copies
      .filter(({ shard }) => shard === id)
      .map((copy) => (
        <Badge key={copy.node} tone={toneOf(copy)}>
          {copy.state === 'serving' ? copy.node : `${copy.node}: ${copy.state}`}
        </Badge>
      ));
  const columns: ListingColumn<Shard>[] = [
    { title: 'Shard', cell: ({ id }) => id },
    { title: 'Copies', cell: copiesOf },
    { title: 'Rows', class: 'number', cell: ({ rows }) => count(rows) },
    { title: 'Against the fullest', class: 'wide', cell: ({ rows }) => <Bar value={rows} of={fullest} /> },
  ];
  return (
    <Panel title="Shards">
      <Listing rows={shards} columns={columns} keyOf={({ id }) => id} />
    </Panel>
  );
}
