import {
  COLLECTION_STYLE,
  EVENT_ID,
  getScalarValue,
  SCALAR_STYLE,
  type Event,
  type ScalarEvent,
} from 'js-yaml';
import type { Child, TextNode } from './tree';

const NO_CHILDREN: readonly Child[] = [];
const BLANK = /(?:\s+|#.*)*/y;
const BLANK_IN_BRACKETS = /(?:[\s,:]+|#.*)*/y;

/** Events give where values start. This follows them through the text to find dashes, colons and ends too. */
class TreeBuilder {
  /** The end of the last thing read. */
  private cursor = 0;

  constructor(
    private readonly text: string,
    private readonly events: readonly Event[],
    private next: number,
  ) {}

  node(): TextNode {
    const event = this.events[this.next++];
    if (event && 'tagEnd' in event) this.cursor = Math.max(this.cursor, event.tagEnd, event.anchorEnd);
    switch (event?.type) {
      case EVENT_ID.SCALAR:
        return this.scalar(event);
      case EVENT_ID.ALIAS:
        return this.leaf('alias', event.anchorStart - 1, event.anchorEnd);
      case EVENT_ID.MAPPING:
        return this.collection('map', event.start, event.style === COLLECTION_STYLE.BLOCK);
      case EVENT_ID.SEQUENCE:
        return this.collection('list', event.start, event.style === COLLECTION_STYLE.BLOCK);
      default:
        return this.leaf('scalar', this.cursor, this.cursor);
    }
  }

  private after(blank: RegExp): number {
    blank.lastIndex = this.cursor;
    blank.test(this.text);
    return blank.lastIndex;
  }

  /** Steps over a dash or colon, if that comes next. */
  private pass(indicator: string): number {
    const at = this.after(BLANK);
    if (this.text[at] === indicator) this.cursor = at + 1;
    return at;
  }

  private leaf(kind: TextNode['kind'], start: number, end: number, block = false): TextNode {
    this.cursor = end;
    return { kind, start, end, block, children: NO_CHILDREN };
  }

  private scalar({ valueStart, valueEnd, style }: ScalarEvent): TextNode {
    if (valueStart < 0) return this.leaf('scalar', this.cursor, this.cursor);
    if (style === SCALAR_STYLE.PLAIN) return this.leaf('scalar', valueStart, valueEnd);
    if (style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED)
      return this.leaf('scalar', valueStart - 1, valueEnd + 1);
    const start = this.after(BLANK);
    return this.leaf('scalar', start, start + this.text.slice(start, valueEnd).trimEnd().length, true);
  }

  private collection(kind: 'map' | 'list', start: number, block: boolean): TextNode {
    const bracketed = !block && this.text[start] === (kind === 'map' ? '{' : '[');
    this.cursor = bracketed ? start + 1 : start;
    const children: Child[] = [];
    while (this.next < this.events.length && this.events[this.next]?.type !== EVENT_ID.POP)
      children.push(kind === 'map' ? this.pair() : this.item(block));
    this.next++;
    if (bracketed) this.cursor = this.after(BLANK_IN_BRACKETS) + 1;
    return { kind, start, end: this.cursor, block, children };
  }

  private pair(): Child {
    const event = this.events[this.next];
    const { start, end } = this.node();
    this.pass(':');
    const key =
      event?.type === EVENT_ID.SCALAR ? getScalarValue(this.text, event) : this.text.slice(start, end);
    return { start, key, keyEnd: end, value: this.node() };
  }

  private item(block: boolean): Child {
    const dash = block ? this.pass('-') : undefined;
    const value = this.node();
    return { start: dash ?? value.start, value };
  }
}

/** The tree of one of the documents in a text. */
export function yamlTree(text: string, events: readonly Event[], document: number): TextNode {
  let seen = -1;
  const start = events.findIndex((event) => event.type === EVENT_ID.DOCUMENT && ++seen === document);
  return new TreeBuilder(text, events, start < 0 ? events.length : start + 1).node();
}
