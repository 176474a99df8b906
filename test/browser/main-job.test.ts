import { test } from '../harness/fixtures';
import { doMainJob, MAIN_JOB_FILES } from '../harness/main-job';

test('the model reads a real diagnostic and the selection, and its fix is written only after Accept', async ({ ide }) => {
    await ide.start({ plugins: true, files: MAIN_JOB_FILES });
    await doMainJob(ide);
});
