import { test as teardown } from '@playwright/test';
import { rmSync } from 'node:fs';
import { FOLDER } from './apps';

teardown('remove the apps', () => rmSync(FOLDER, { recursive: true, force: true }));
