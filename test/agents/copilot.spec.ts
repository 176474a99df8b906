import { describeContract } from './contract';
import { copilot } from './copilot-fixture';

describeContract(copilot);
