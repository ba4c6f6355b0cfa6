import { serveDriver } from '../host/serveDriver.ts';
import { finishWithParent, lineTo } from './lines.ts';

const driver = serveDriver(lineTo(process, 'operator'), lineTo(process, 'mission'));
finishWithParent(() => driver.dispose());
