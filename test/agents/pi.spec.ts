import { describeContract } from './contract';
import { pi } from './pi-fixture';

describeContract(pi);
