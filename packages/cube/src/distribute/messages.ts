// What another server sends is checked here.
import { COLUMN_AGGREGATES, type CubeDescription, DATE_PARTS, modelColumnRecord } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { z } from 'zod';
import { CUBE_LIMITS } from '../limits.ts';
import type { Question } from '../question.ts';

const text = z.string();
const count = z.int().nonnegative();
const level = z.object({ name: text, source: modelColumnRecord, part: z.enum(DATE_PARTS).optional(), type: text });
const hierarchy = z.object({ dimension: text, name: text, levels: z.array(level) });
const tuples = z.array(z.array(z.array(text.nullable())));
const baseMeasure = z.object({
  name: text,
  aggregate: z.enum([...COLUMN_AGGREGATES, 'count', 'timestamp']),
  type: text,
  source: modelColumnRecord.optional(),
  application: text.optional(),
});

const DESCRIPTION: z.ZodType<CubeDescription> = z.object({
  model: z.object({
    hierarchies: z.array(hierarchy),
    measures: z.array(z.union([baseMeasure, z.object({ name: text, formula: text })])),
  }),
  holdings: tuples.max(CUBE_LIMITS.holdings.most).optional(),
});

const QUESTION: z.ZodType<Question> = z.object({
  hierarchies: z.array(hierarchy),
  grains: z.array(z.array(count)).max(CUBE_LIMITS.grains.most),
  filters: z.array(z.object({ hierarchies: z.array(count), tuples, except: z.boolean().optional() })),
  measures: z.array(baseMeasure),
  formulas: z.array(text),
  search: z.array(text.nullable()).optional(),
});

function read<Message>(schema: z.ZodType<Message>, json: string): Message {
  try {
    return schema.parse(JSON.parse(json));
  } catch (cause) {
    throw new ColonnadeError('08P01', 'a message between cubes is malformed', { cause });
  }
}

export const readDescription = (json: string): CubeDescription => read(DESCRIPTION, json);
export const readQuestion = (json: string): Question => read(QUESTION, json);
