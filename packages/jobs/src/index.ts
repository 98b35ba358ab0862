export { chooseTable } from './backup/choose-table.ts';
export {
  BACKUP_CONTENTS,
  type BackupContents,
  type BackupSegment,
  contentsOf,
  readContents,
  reseal,
} from './backup/contents.ts';
export { withInlineAsFiles } from './backup/inline-files.ts';
export { backupHistory, contentsAt, following, lastMomentOf } from './backup/past-contents.ts';
export { readSegment } from './backup/read-segment.ts';
export { restoreBackup } from './backup/restore.ts';
export { checkCluster } from './copies/check.ts';
export { cancelJob, requireJob, submitJob } from './reshape/submit.ts';
export { startUpkeep } from './upkeep.ts';
