import { Component, type ReactNode } from 'react';
import { errorMessage } from '#app/refusal.ts';
import { Notice } from '../widgets/Notice.tsx';

/** Keeps a fault in drawing, such as a lack of WebGL, from taking down the page and the unsaved mission in it. */
export class DrawingBoundary extends Component<{ children: ReactNode }, { fault: string | null }> {
  override state = { fault: null as string | null };

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: errorMessage(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === null) return this.props.children;
    return (
      <div className="empty">
        <Notice
          title="This view cannot be drawn"
          message={`${this.state.fault} Your mission is intact, and can be saved.`}
        />
      </div>
    );
  }
}
