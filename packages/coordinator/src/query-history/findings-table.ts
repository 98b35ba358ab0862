import { TEXT } from '@colonnade/catalog';
import { type SystemTable, systemTable } from '../statements/system-table.ts';
import { health } from '../system/operation-tables.ts';
import { advise } from './advice/advise.ts';

export const FINDINGS: SystemTable = systemTable(
  'findings',
  { severity: TEXT, problem: TEXT, remedy: TEXT },
  async (context) => {
    const [{ findings }, advice] = await Promise.all([health(context), advise(context)]);
    return [...findings, ...advice.map((one) => ({ severity: 'advice', ...one }))];
  },
);
