import { appendFileSync, statSync, writeFileSync } from 'node:fs';
import { ColonnadeError } from '@colonnade/protocol';
import type { Reject } from '@colonnade/sources';
import { csvField } from '../output/csv.ts';
import { report } from '../output/streams.ts';

const BUFFER_LENGTH = 2 ** 16;

/** A CSV file of the rows that were set aside, and why. */
export class Rejects {
  readonly #path: string;
  #buffer = '';
  #count = 0;

  constructor(path: string, inputs: readonly string[]) {
    const identity = (file: string): string | undefined => {
      const status = statSync(file, { throwIfNoEntry: false });
      return status?.isFile() ? `${status.dev} ${status.ino}` : undefined;
    };
    if (identity(path) && inputs.map(identity).includes(identity(path))) {
      throw new ColonnadeError('22023', `--rejects would overwrite ${path}, which is one of the files to load`);
    }
    this.#path = path;
    writeFileSync(path, 'file,line,column,error,row\n');
  }

  add({ file, line, column, problem, text }: Reject): void {
    this.#buffer += `${csvField(file)},${line},${column ? csvField(column) : ''},${csvField(problem)},${csvField(text)}\n`;
    this.#count++;
    if (this.#buffer.length > BUFFER_LENGTH) this.#flush();
  }

  /** The rows are written before the load commits, so that none can be lost to both. */
  finish(): void {
    this.#flush();
    report(`NOTICE: set ${this.#count} bad row(s) aside in ${this.#path}`);
  }

  #flush(): void {
    appendFileSync(this.#path, this.#buffer);
    this.#buffer = '';
  }
}
