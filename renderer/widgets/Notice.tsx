import { TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface NoticeProps {
  title: string;
  message: string;
  isStale?: boolean;
  /** What the operator can do about it. */
  children?: ReactNode;
}

export function Notice({ title, message, isStale = false, children }: NoticeProps): ReactElement {
  return (
    <div className="notice floating" role="alert" aria-label={title} data-stale={isStale} inert={isStale}>
      <TriangleAlert size={16} />
      <div>
        <strong>{title}</strong>
        <p>{message}</p>
        <div className="notice-actions">{children}</div>
      </div>
    </div>
  );
}
