import type { VNode } from 'preact';
import { Check } from '../parts/check.tsx';
import { Choice } from '../parts/choice.tsx';
import { Panel } from '../parts/panel.tsx';
import type { Measure, Model } from './load-model.ts';
import { AREAS, type Layout, type Placed } from './mdx.ts';
import { type FieldProps, MemberChoice } from './member-choice.tsx';

interface FieldsProps {
  readonly database: string;
  readonly model: Model;
  readonly layout: Layout;
  setLayout(layout: Layout): void;
}

/** Hierarchies nest, and measures follow one another, in the order in which they were chosen. */
export function Fields({ database, model, layout, setLayout }: FieldsProps): VNode {
  const { placed, measures } = layout;
  const place = (before: Placed, after: Placed): void => {
    const stays = before.area === after.area;
    const others = placed.filter((item) => item !== before);
    setLayout({
      ...layout,
      placed: stays ? placed.map((item) => (item === before ? after : item)) : [...others, after],
    });
  };
  const toggle = (measure: Measure): void =>
    setLayout({
      ...layout,
      measures: measures.includes(measure) ? measures.filter((other) => other !== measure) : [...measures, measure],
    });
  const fields = model.hierarchies.map(
    (hierarchy): Placed =>
      placed.find((item) => item.hierarchy === hierarchy) ?? { hierarchy, area: 'Unused', depth: 1 },
  );
  return (
    <div class="stack">
      <Panel title="Hierarchies">
        {[...Map.groupBy(fields, ({ hierarchy }) => hierarchy.dimension)].map(([dimension, own]) => (
          <fieldset key={dimension}>
            <legend>{dimension}</legend>
            {own.map((field) => (
              <Field
                key={field.hierarchy.id}
                {...{ database, field }}
                cube={model.cube}
                change={(to) => place(field, to)}
              />
            ))}
          </fieldset>
        ))}
      </Panel>
      <Panel title="Measures">
        <div class="measures">
          {model.measures.map((measure) => (
            <Check key={measure.id} label={measure.name} on={measures.includes(measure)} set={() => toggle(measure)} />
          ))}
        </div>
      </Panel>
    </div>
  );
}

function Field(props: FieldProps): VNode {
  const { field, change } = props;
  const { hierarchy, area, depth } = field;
  return (
    <div class={area === 'Unused' ? 'field' : 'field used'}>
      <Choice
        label={hierarchy.name}
        options={AREAS}
        chosen={AREAS.indexOf(area)}
        choose={(at) => change({ hierarchy, depth, area: AREAS[at] ?? 'Unused' })}
      />
      {area !== 'Unused' && hierarchy.levels.length > 1 && (
        <Choice
          label="Level"
          options={hierarchy.levels.map(({ name }) => name)}
          chosen={depth - 1}
          choose={(at) => change({ hierarchy, area, depth: at + 1 })}
        />
      )}
      {area === 'Filter' && <MemberChoice {...props} />}
    </div>
  );
}
