import { measureController } from '#models/training/controller/card.ts';
import { serveJobs } from '#simulator/node/workerPool.ts';

serveJobs((nameOrFolder: string) => measureController(nameOrFolder));
