import { serveLink } from '#robot-link/serveLink.ts';
import { finishWithParent, lineTo } from './lines.ts';

const link = serveLink(lineTo(process, 'operator'), lineTo(process, 'mission'));
lineTo(process, 'host').on(() => link.replacePlanner());
finishWithParent(() => link.close());
