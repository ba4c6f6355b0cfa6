#!/usr/bin/env node
import { asBridge } from './commands/bridge.ts';
import { createProgram, runProgram } from './runProgram.ts';

await runProgram(asBridge(createProgram('footfall-bridge')));
