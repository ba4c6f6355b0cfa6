import { servePlanner } from '../host/servePlanner.ts';
import { finishWithParent, lineTo } from './lines.ts';

const planner = servePlanner(lineTo(process, 'operator'), lineTo(process, 'mission'));
finishWithParent(() => planner.dispose());
