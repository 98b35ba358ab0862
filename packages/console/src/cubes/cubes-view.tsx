import type { VNode } from 'preact';
import { select } from '../api.ts';
import { Choice } from '../parts/choice.tsx';
import { Empty, Waiting } from '../parts/states.tsx';
import { useLoaded } from '../use-loaded.ts';
import { useStored } from '../use-stored.ts';
import type { ViewProps } from '../view.ts';
import { Fields } from './fields.tsx';
import { loadModel, type Model } from './load-model.ts';
import { Pivot } from './pivot.tsx';
import { useLayout } from './use-layout.ts';

interface Cube {
  readonly name: string;
  readonly kind: string;
  readonly problem: string | null;
}

const CUBES = 'SELECT name, kind, problem FROM sys.cubes ORDER BY name';

export function CubesView({ database }: ViewProps): VNode {
  const cubes = useLoaded(database, (signal) => select<Cube>({ database, sql: CUBES }, signal));
  const [name, setName] = useStored(JSON.stringify(['cube', database]), '');
  const show = (all: readonly Cube[]): VNode => {
    const cube = all.find((one) => one.name === name) ?? all[0];
    if (!cube)
      return <Empty title="There are no cubes that you may use">Make one with: CREATE CUBE name ON table</Empty>;
    return (
      <>
        <div class="toolbar">
          <Choice
            label="Cube"
            options={all.map((one) => one.name)}
            chosen={all.indexOf(cube)}
            choose={(at) => setName(all[at]?.name ?? '')}
          />
          <span class="quiet">{cube.problem ?? `A ${cube.kind} cube`}</span>
        </div>
        <Opened key={cube.name} database={database} cube={cube.name} />
      </>
    );
  };
  return <Waiting for={cubes}>{show}</Waiting>;
}

function Opened({ database, cube }: { database: string; cube: string }): VNode {
  const loaded = useLoaded(cube, (signal) => loadModel(database, cube, signal));
  return (
    <Waiting for={loaded}>
      {(model) =>
        model.measures.length > 0 ? (
          <Explorer database={database} model={model} />
        ) : (
          <Empty title="No data cube has joined this query cube" />
        )
      }
    </Waiting>
  );
}

function Explorer({ database, model }: { database: string; model: Model }): VNode {
  const [layout, setLayout] = useLayout(database, model);
  return (
    <div class="explorer">
      <Fields database={database} model={model} layout={layout} setLayout={setLayout} />
      <Pivot database={database} cube={model.cube} layout={layout} setLayout={setLayout} />
    </div>
  );
}
