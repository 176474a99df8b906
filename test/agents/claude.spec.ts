import { claude } from './claude-fixture';
import { describeContract } from './contract';

describeContract(claude);
