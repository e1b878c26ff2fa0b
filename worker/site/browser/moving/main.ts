import './no-eval.ts';
import { offerBackup } from './backup.ts';
import { offerImport } from './import.ts';

const backupControls = document.querySelector<HTMLFieldSetElement>('#backup');
const importControls = document.querySelector<HTMLFieldSetElement>('#import');

if (backupControls) offerBackup(backupControls);
if (importControls) offerImport(importControls);
