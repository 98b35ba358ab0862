// Every test may bind and plan, as a daemon does. The addon is loaded only when it is first asked something.
import { useEvaluator } from '../../packages/catalog/src/evaluator.ts';
import { EVALUATOR } from '../../packages/kernel/src/evaluator.ts';

useEvaluator(EVALUATOR);
