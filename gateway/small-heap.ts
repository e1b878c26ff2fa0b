import { setFlagsFromString } from 'node:v8';

// A gateway makes much short-lived garbage and keeps little. Left alone, V8 answers that by growing its
// young generation to 32 MB or more, which is a lot for a Raspberry Pi and gains the gateway nothing.
setFlagsFromString('--semi-space-growth-factor=1');
setFlagsFromString('--heap-growing-percent=10');
setFlagsFromString('--optimize-for-size');
