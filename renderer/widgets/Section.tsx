import { ChevronDown, ChevronRight } from 'lucide-react';
import { createContext, use, type ReactElement, type ReactNode } from 'react';
import { toggleSection, useLayout } from '../state/layout.ts';

/** Whether the sections within can be folded down to their titles. */
export const CanFold = createContext(false);

interface SectionProps {
  title: string;
  /** Shown at the right of the title. */
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Section({ title, aside, className = '', children }: SectionProps): ReactElement {
  const canFold = use(CanFold);
  const isFolded = useLayout(({ folded }) => canFold && folded.includes(title));
  const Chevron = isFolded ? ChevronRight : ChevronDown;
  return (
    <section className={`section ${className}`} aria-label={title} data-folded={isFolded}>
      <header>
        <h2>
          {canFold ? (
            <button
              type="button"
              className="fold"
              aria-label={`${title} section`}
              aria-expanded={!isFolded}
              onClick={() => toggleSection(title)}
            >
              {title} <Chevron size={12} />
            </button>
          ) : (
            title
          )}
        </h2>
        {!isFolded && aside}
      </header>
      {!isFolded && children}
    </section>
  );
}
