import type { Command } from 'commander';
import { report } from '../output/streams.ts';
import type { TargetOptions } from '../target/connect.ts';
import { clusterCommand, withConnection } from '../target/options.ts';

export function addMemberCommands(program: Command): void {
  const add = (name: string, action: 'ADD' | 'DROP', description: string): Command =>
    clusterCommand(program, `${name} <parent> <member>`, description).action(
      async (parent: string, member: string, options: TargetOptions) => {
        const { quoteTableName } = await import('../sql/names.ts');
        const sql = `ALTER TABLE ${await quoteTableName(parent)} ${action} TABLE ${await quoteTableName(member)}`;
        await withConnection(options, async ({ db }) => report((await db.execute(sql)).tag));
      },
    );

  add('add-table', 'ADD', 'make a table a member of a merge or replica table');
  add('drop-table', 'DROP', 'take a member out of a merge or replica table, and keep its rows');
}
