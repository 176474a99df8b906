import { codex } from './codex-fixture';
import { describeContract } from './contract';

describeContract(codex);
