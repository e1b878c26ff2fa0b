#!/usr/bin/env node
import { makeReady } from './make-ready.js';

makeReady();
await import(new URL('../../dist/cli/main.js', import.meta.url).href);
