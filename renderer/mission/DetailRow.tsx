import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { TypedField } from '../widgets/TypedField.tsx';

export const HEADING_CAPTION = (
  <span title="Counter-clockwise from east">
    Heading <span className="dim">0° E, 90° N</span>
  </span>
);

/** A field with its caption, under a waypoint or a zone. One without a unit holds text, and takes the room there is. */
export function DetailRow({
  caption,
  ...field
}: { caption: ReactNode } & ComponentProps<typeof TypedField>): ReactElement {
  return (
    <div className="heading-row" data-text={field.unit === undefined}>
      {caption}
      <TypedField {...field} />
    </div>
  );
}

/** For the details of what has just been selected, which may have been on the map. */
export function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
