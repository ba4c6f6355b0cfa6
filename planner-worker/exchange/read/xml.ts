import { DOMParser, type Element } from '@xmldom/xmldom';
import { errorMessage } from '#app/refusal.ts';
import { refusePlaces } from './features.ts';

/** A document takes some twenty times its size in memory. */
export const MAX_XML_BYTES = 10e6;

/** The root element, which must have this name. */
export function parseXml(path: string, text: string, root: 'gpx' | 'kml'): Element {
  const format = root.toUpperCase();
  let element: Element | null;
  try {
    const parser = new DOMParser({ onError: () => undefined });
    element = parser.parseFromString(text.trimStart(), 'text/xml').documentElement;
  } catch (error) {
    const [fault] = errorMessage(error).split('\n');
    throw refusePlaces(path, `is not valid ${format} in UTF-8: ${fault.slice(0, 200)}.`);
  }
  if (element?.localName !== root)
    throw refusePlaces(path, `is not ${format}: it has no <${root}> at its top.`);
  return element;
}

/** By name, whatever the prefix or the version of the namespace. */
export function descendants(element: Element, name: string): Element[] {
  return Array.from(element.getElementsByTagNameNS('*', name));
}

export function childrenOf(element: Element, name?: string): Element[] {
  return Array.from(element.childNodes).filter(
    (node): node is Element =>
      node.nodeType === node.ELEMENT_NODE && (name === undefined || node.localName === name),
  );
}

export function textOf(element: Element | undefined): string | undefined {
  return element?.textContent?.trim();
}

export function childText(element: Element, name: string): string | undefined {
  return textOf(childrenOf(element, name).at(0));
}
