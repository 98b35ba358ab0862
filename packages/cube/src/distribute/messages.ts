// What another server sends is checked here.
import {
  baseMeasureRecord,
  type CubeDescription,
  cubeDescriptionRecord,
  hierarchyRecord,
  memberPathRecord,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { z } from 'zod';
import { CUBE_LIMITS } from '../limits.ts';
import type { Question } from '../question.ts';

const text = z.string();
const count = z.int().nonnegative();
const tuples = z.array(z.array(memberPathRecord));

const DESCRIPTION: z.ZodType<CubeDescription> = cubeDescriptionRecord.extend({
  holdings: tuples.max(CUBE_LIMITS.holdings.most).optional(),
});

const QUESTION: z.ZodType<Question> = z.object({
  hierarchies: z.array(hierarchyRecord),
  grains: z.array(z.array(count)).max(CUBE_LIMITS.grains.most),
  filters: z.array(z.object({ hierarchies: z.array(count), tuples, except: z.boolean().optional() })),
  measures: z.array(baseMeasureRecord),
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
