import { describeContract } from './contract';
import { grok } from './grok-fixture';

describeContract(grok);
