import { escapeUTF8 } from 'entities/escape';

/** XML cannot hold these at all, even escaped. */
const UNWRITABLE = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** Text that is markup already. Only the tag below makes any, so a user's text can never pass for it. */
export interface Markup {
  readonly source: string;
}

type Content = Markup | string | number | false | undefined | Content[];

function sourceOf(content: Content): string {
  if (content === false || content === undefined) return '';
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  return typeof content === 'object' ? content.source : escapeUTF8(String(content).replace(UNWRITABLE, ''));
}

/** A template of XML, SVG or HTML. All that is put into it is escaped, except other such templates. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return { source: parts.map((part, index) => part + sourceOf(contents.at(index))).join('') };
}
