import { crc32 } from 'node:zlib';
import { type ClusterState, type Segment, tailSize } from '@colonnade/catalog';
import { fileOfInline } from '@colonnade/storage';

/** A backup has only files. Gives the state as if its inline segments were, and the bytes of each by its id. */
export async function withInlineAsFiles(
  state: ClusterState,
): Promise<{ state: ClusterState; files: Map<string, Uint8Array> }> {
  const files = new Map<string, Uint8Array>();
  const asFile = async <S extends Segment>(segment: S): Promise<S> => {
    const { inline } = segment;
    if (!inline) return segment;
    const file = await fileOfInline(inline);
    files.set(segment.id, file);
    return { ...segment, inline: undefined, bytes: file.length, checksum: crc32(file) };
  };
  const data = new Map(state.data);
  for (const [table, own] of state.data) {
    if (tailSize(own.segments).segments === 0) continue;
    data.set(table, { ...own, segments: await Promise.all(own.segments.map(asFile)) });
  }
  const eras = await Promise.all(
    state.history.eras.map(async (era) => ({ ...era, segments: await Promise.all(era.segments.map(asFile)) })),
  );
  return { state: { ...state, data, history: { ...state.history, eras } }, files };
}
