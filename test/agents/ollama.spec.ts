import { describeContract } from './contract';
import { ollama } from './ollama-fixture';

describeContract(ollama);
