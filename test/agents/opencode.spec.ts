import { describeContract } from './contract';
import { opencode } from './opencode-fixture';

describeContract(opencode);
