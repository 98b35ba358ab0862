import type { SqlResult, StatementOutcome } from '@colonnade/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted, duration } from '../format.ts';
import { Listing, type ListingColumn } from '../parts/listing.tsx';
import { Badge, type Tone } from '../parts/marks.tsx';
import { Panel } from '../parts/panel.tsx';
import { Empty } from '../parts/states.tsx';
import { Rows } from './rows.tsx';

const TONES: Readonly<Record<StatementOutcome['outcome'], Tone>> = {
  done: 'good',
  'rolled back': 'warning',
  'in doubt': 'warning',
  failed: 'bad',
  skipped: 'plain',
};

interface ResultsProps {
  readonly results: readonly SqlResult[];
  /** The first of them have the results. */
  readonly statements: readonly StatementOutcome[];
}

/** What came of each statement of a script, and the rows of one: at first, the last that has some. */
export function Results({ results, statements }: ResultsProps): VNode {
  const [chosen, choose] = useState(results.findLastIndex(({ columns }) => columns.length > 0));
  const [result, [first]] = [results[chosen], results];
  const isScript = statements.length > 1 || statements[0]?.outcome === 'rolled back';
  const notices = results.flatMap((one) => one.notices);
  return (
    <>
      {isScript && <Statements {...{ results, statements, chosen, choose }} />}
      {notices.length > 0 && <pre class="panel notice">{notices.join('\n')}</pre>}
      {result && <Rows key={chosen} result={result} />}
      {!result && !isScript && first && (
        <Panel title="Result" aside={<span class="quiet">{duration(first.milliseconds)}</span>}>
          <div role="status">
            <Empty title={first.tag}>The statement returns no rows.</Empty>
          </div>
        </Panel>
      )}
    </>
  );
}

function Statements(props: ResultsProps & { chosen: number; choose(at: number): void }): VNode {
  const { results, statements, chosen, choose } = props;
  const rows = statements.map((statement, at) => ({ ...statement, at, result: results[at] }));
  const resultOf = ({ at, result, outcome }: (typeof rows)[number]): VNode | undefined => {
    if (!result?.columns.length)
      return result && (outcome === 'rolled back' ? <s>{result.tag}</s> : <span>{result.tag}</span>);
    return (
      <button type="button" class="link" aria-current={at === chosen} onClick={() => choose(at)}>
        {counted(result.rows.length, 'row')}
      </button>
    );
  };
  const columns: ListingColumn<(typeof rows)[number]>[] = [
    { title: 'Outcome', cell: ({ outcome }) => <Badge tone={TONES[outcome]}>{outcome}</Badge> },
    { title: 'Statement', class: 'wide', cell: ({ text }) => <code class="one-line">{text}</code> },
    { title: 'Result', cell: resultOf },
    { title: 'Time', class: 'number', cell: ({ result }) => result && duration(result.milliseconds) },
  ];
  const tally = [...Map.groupBy(statements, ({ outcome }) => outcome)].map(([name, own]) => `${own.length} ${name}`);
  const summary = (
    <span class="quiet" role="status">
      {tally.join(', ')}
    </span>
  );
  return (
    <Panel title="Statements" aside={summary}>
      <div class="bounded">
        <Listing rows={rows} columns={columns} keyOf={({ at }) => at} />
      </div>
    </Panel>
  );
}
