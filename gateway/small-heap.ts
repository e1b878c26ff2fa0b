import { favourMemoryUntilCrowded } from './v8-tuning.ts';

// A module of its own, so that this runs before the others have loaded and made the heap grow.
favourMemoryUntilCrowded();
